//! The byte counters that the hot loops add to.

use super::table::Block;
use crate::runtime::Poll;
use crate::{Result, memory};

/// What the sweeps have found.
#[derive(Default)]
pub(crate) struct Counters {
    /// Each byte is below 128.
    pub(crate) blocks: Vec<Block>,
    /// The block that queries call 0.
    pub(crate) first: usize,
    /// What was taken out of `blocks` to keep it so.
    pub(crate) spilled: Vec<(usize, Block)>,
}

impl Counters {
    pub(crate) fn make_room(&mut self, blocks: usize, poll: Poll<'_>) -> Result<()> {
        if self.blocks.capacity() < blocks {
            // They are all zero, and may be too many to hold twice.
            self.blocks = Vec::new();
            self.blocks = memory::reserved(blocks)?;
        }
        while self.blocks.len() < blocks {
            poll.check()?;
            self.blocks.resize(blocks.min(self.blocks.len() + (1 << 18)), Block::ZERO);
        }
        Ok(())
    }
}
