//! Searches that visit solutions: listing, and counting by backtracking.

mod count;
mod grid;
mod kernel;
mod list;
mod split;
mod sweep;
mod tree;
mod walker;

pub(crate) use count::{count, count_turns, estimate_nanos};
pub use list::Listing;
pub(crate) use list::{Tuned, is_least};
