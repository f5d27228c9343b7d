//! Boards and solutions as text.

pub use crate::formats::*;
