//! The byte counters that the hot loops add to.

use super::table::Block;

/// What the sweeps have found.
#[derive(Default)]
pub(crate) struct Counters {
    /// Each byte is below 128.
    pub(crate) blocks: Vec<Block>,
    /// What was taken out of `blocks` to keep it so.
    pub(crate) spilled: Vec<(usize, Block)>,
}
