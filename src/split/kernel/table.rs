//! Bit-sliced placements.

use crate::{Result, memory};

/// The column sets that one block serves.
pub(crate) const LANES: usize = 64;
/// The placements of each lane that one layer holds.
pub(crate) const SLOTS: usize = 8;

/// A byte for each lane: eight slots of a table, or a counter.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u8; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);
}

/// Layers of `width` entries. An entry stands for a diagonal or a square, and has a bit for each
/// slot whose placement does not attack it. An empty slot has no bit in any entry.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) depth: usize,
    pub(crate) width: usize,
    pub(crate) blocks: Vec<Block>,
}

impl Table {
    /// Sets the shape and leaves the content unspecified.
    #[inline]
    pub(crate) fn reshape(&mut self, depth: usize, width: usize) -> Result<()> {
        (self.depth, self.width) = (depth, width);
        memory::grow(&mut self.blocks, depth * width, Block::ZERO)
    }

    #[inline]
    pub(crate) fn layer(&self, layer: usize) -> &[Block] {
        &self.blocks[layer * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn layer_mut(&mut self, layer: usize) -> &mut [Block] {
        &mut self.blocks[layer * self.width..][..self.width]
    }
}
