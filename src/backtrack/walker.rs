//! What the two searches, [`Sweep`] and [`Tree`], have in common.

use super::grid::{Grid, Node};
use super::sweep::Sweep;
use super::tree::{Order, Tree};
use crate::{Kernel, Result, memory};

/// The work between two looks at the clock. Costs are rough nanoseconds, counted and never timed.
pub(super) const SLICE_COST: u64 = 400_000;

/// The work that a call does alone before it starts threads, which take about a tenth of this.
pub(super) const SOLO_COST: u64 = 600_000;

/// What one call of [`Walker::advance`] did.
#[derive(Default)]
pub(super) struct Slice {
    pub(super) solutions: u64,
    pub(super) cost: u64,
    pub(super) finished: bool,
}

/// Searches below one node, a slice at a time.
pub(super) trait Walker: Send {
    fn start(&mut self, grid: &Grid, node: &Node);

    /// Goes on until the search ends, the slice's cost is spent or `out` is full.
    fn advance(&mut self, grid: &Grid, out: Option<&mut Solutions>) -> Result<Slice>;
}

/// Which search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Sweep,
    Tree(Order),
}

impl Engine {
    /// The memory of one walker.
    pub(super) fn bytes(self, grid: &Grid) -> usize {
        match self {
            Self::Sweep if grid.size <= 16 => Sweep::<u16>::bytes(grid),
            Self::Sweep => Sweep::<u32>::bytes(grid),
            Self::Tree(_) => Tree::<u128>::bytes(grid),
        }
    }

    pub(super) fn walker(self, grid: &Grid, kernel: Kernel) -> Result<Box<dyn Walker>> {
        Ok(match self {
            Self::Sweep if grid.size <= 16 => Box::new(Sweep::<u16>::new(grid, kernel)?),
            Self::Sweep => Box::new(Sweep::<u32>::new(grid, kernel)?),
            Self::Tree(order) if grid.rows.len() <= 64 => Box::new(Tree::<u64>::new(grid, order, kernel)?),
            Self::Tree(order) => Box::new(Tree::<u128>::new(grid, order, kernel)?),
        })
    }
}

/// Solutions end to end, each the bit of each free column's row, padded to [`Grid::stride`].
pub(super) struct Solutions {
    pub(super) bytes: Vec<u8>,
    pub(super) stride: usize,
}

impl Solutions {
    /// A walker adds no more once this many bytes wait.
    const FULL: usize = 192 << 10;

    /// A bound on the memory of one buffer. It may take a full one just before it is full itself, a
    /// sweep adds up to 64 KiB at once, and a vector grows by doubling.
    pub(super) fn max_bytes(grid: &Grid) -> usize {
        let permutations = (1..=grid.columns.len()).fold(1, usize::saturating_mul);
        2 * permutations.saturating_mul(grid.stride()).min(2 * Self::FULL + (64 << 10))
    }

    pub(super) fn new(grid: &Grid) -> Self {
        Self { bytes: Vec::new(), stride: grid.stride() }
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
