//! Bit-sliced placements.

use crate::split::kernel::Block;
use crate::{Result, memory};

/// The bits of a placement.
const DIAGONALS: usize = 64;
/// The placements of each lane that one layer holds.
pub(crate) const SLOTS: usize = 8;

/// An **entry** for each diagonal, with a bit for each slot whose placement leaves it free. An empty slot has
/// no bit in any entry.
pub(crate) type Layer = [Block; DIAGONALS + 1];

/// The entry of a diagonal that no placement takes.
pub(crate) const IN_USE: u8 = DIAGONALS as u8;

/// The placements of 64 lanes, or those that some key queens spare.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) depth: usize,
    /// It may have more than `depth`, which are kept for later use.
    pub(super) layers: Vec<Layer>,
}

impl Table {
    /// Leaves the content of new layers unspecified.
    #[inline]
    pub(super) fn set_depth(&mut self, depth: usize) -> Result<()> {
        self.depth = depth;
        memory::grow(&mut self.layers, depth, [Block::ZERO; DIAGONALS + 1])
    }
}
