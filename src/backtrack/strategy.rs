//! The choice between the block search and the tree search.

use super::bitboard::Bitboard;
use super::blocks::BlockSearch;
use super::tree::{Order, Tree};
use super::walker::Walker;
use crate::Result;
use crate::runtime::Instructions;

/// Which search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    Blocks,
    Tree(Order),
}

impl Strategy {
    /// The memory of one walker.
    pub(super) fn bytes(self, bitboard: &Bitboard) -> usize {
        match self {
            Self::Blocks if bitboard.size <= 16 => BlockSearch::<u16>::bytes(bitboard),
            Self::Blocks => BlockSearch::<u32>::bytes(bitboard),
            Self::Tree(_) => Tree::<u128>::bytes(bitboard),
        }
    }

    pub(super) fn walker(self, bitboard: &Bitboard, kernel: Instructions) -> Result<Box<dyn Walker>> {
        Ok(match self {
            Self::Blocks if bitboard.size <= 16 => Box::new(BlockSearch::<u16>::new(bitboard, kernel)?),
            Self::Blocks => Box::new(BlockSearch::<u32>::new(bitboard, kernel)?),
            Self::Tree(order) if bitboard.rows.len() <= 64 => {
                Box::new(Tree::<u64>::new(bitboard, order, kernel)?)
            }
            Self::Tree(order) => Box::new(Tree::<u128>::new(bitboard, order, kernel)?),
        })
    }
}
