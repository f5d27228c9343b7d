//! What the block search and the tree search have in common.

use super::bitboard::{Bitboard, Subproblem};
use crate::{Result, memory};

/// The work between two looks at the clock. Costs are rough nanoseconds, counted and never timed.
pub(super) const STINT_COST: u64 = 400_000;

/// The work that a call does alone before it starts threads, which take about a tenth of this.
pub(super) const SOLO_COST: u64 = 600_000;

/// What one call of [`Walker::advance`] did.
#[derive(Default)]
pub(super) struct Stint {
    pub(super) solutions: u64,
    pub(super) cost: u64,
    pub(super) finished: bool,
}

/// Searches below one node, a stint at a time.
pub(super) trait Walker: Send {
    fn start(&mut self, bitboard: &Bitboard, node: &Subproblem);

    /// Goes on until the search ends, the stint's cost is spent or `out` is full.
    fn advance(&mut self, bitboard: &Bitboard, out: Option<&mut SolutionBuffer>) -> Result<Stint>;
}

/// Solutions end to end, each the bit of each free column's row, padded to [`Bitboard::stride`].
pub(super) struct SolutionBuffer {
    pub(super) bytes: Vec<u8>,
    pub(super) stride: usize,
}

impl SolutionBuffer {
    /// A walker adds no more once this many bytes wait.
    const FULL: usize = 192 << 10;

    /// A bound on the memory of one buffer. It may take a full one just before it is full itself, a
    /// block search adds up to 64 KiB at once, and a vector grows by doubling.
    pub(super) fn max_bytes(bitboard: &Bitboard) -> usize {
        let permutations = (1..=bitboard.columns.len()).fold(1, usize::saturating_mul);
        2 * permutations.saturating_mul(bitboard.stride()).min(2 * Self::FULL + (64 << 10))
    }

    pub(super) fn new(bitboard: &Bitboard) -> Self {
        Self { bytes: Vec::new(), stride: bitboard.stride() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= Self::FULL
    }

    /// Adds `count` solutions, for the caller to write.
    pub(super) fn append(&mut self, count: usize) -> Result<&mut [u8]> {
        let start = self.bytes.len();
        memory::reserve(&mut self.bytes, count * self.stride)?;
        self.bytes.resize(start + count * self.stride, 0);
        Ok(&mut self.bytes[start..])
    }

    /// Moves all of `other` to the end of this.
    pub(super) fn take_from(&mut self, other: &mut Self) -> Result<()> {
        if self.bytes.is_empty() {
            std::mem::swap(self, other);
        } else {
            memory::reserve(&mut self.bytes, other.bytes.len())?;
            self.bytes.append(&mut other.bytes);
        }
        Ok(())
    }
}
