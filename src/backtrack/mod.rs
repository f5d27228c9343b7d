//! Searches that visit solutions: listing, and counting by backtracking.

mod bitboard;
mod blocks;
mod count;
mod cutter;
mod judge;
mod kernel;
mod list;
mod random;
pub(crate) mod small;
mod strategy;
mod tree;
mod walker;

pub(crate) use bitboard::{MAX_FREE_ROWS, MAX_SHIFTED_SIZE};
pub(crate) use count::{
    FreeCounts, Prover, count, count_squares, count_turns, count_turns_of, estimate_nanos,
};
pub(crate) use judge::Verdict;
pub use list::Listing;
pub(crate) use list::{DefaultListing, Reach, is_least};
pub(crate) use random::Random;
