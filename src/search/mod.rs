//! Searches that visit solutions: listing, finding one, and counting by backtracking.

mod count;
mod find;
mod grid;
mod kernel;
mod list;
mod split;
mod sweep;
mod tree;
mod walker;

pub(crate) use count::{count, count_turns, estimate_nanos};
pub use find::find;
pub use list::{Cursor, Listing, list};
