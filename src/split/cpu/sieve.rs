//! Filters the lanes' lists by the queens that some passes in a row have in common.
//!
//! On a large board the lists are far larger than the cache, and a pass needs only a few placements in a hundred.

use super::lanes::{LaneBlock, Lanes};
use crate::runtime::{Instructions, Poll};
use crate::split::kernel::{Filter, run};
use crate::{Result, memory};

#[derive(Default)]
pub(super) struct Sieve {
    /// The serial number of the lanes, and the diagonals that its placements leave free.
    content: Option<(usize, u64)>,
    placements: Vec<u64>,
    /// Where each lane's placements start and end. Those of the last lanes may not have fitted.
    bounds: Vec<usize>,
}

impl Sieve {
    /// Makes it hold the placements that leave `diagonals` free, as far as `most_bytes` allow.
    pub(super) fn fill(
        &mut self,
        (lanes, diagonals): (&Lanes, u64),
        most_bytes: f64,
        instructions: Instructions,
        poll: Poll<'_>,
    ) -> Result<()> {
        if self.content == Some((lanes.serial, diagonals)) {
            return Ok(());
        }
        self.content = None;
        self.bounds.clear();
        let (most, mut length) = (most_bytes as usize / size_of::<u64>(), 0);
        memory::push(&mut self.bounds, length)?;
        for list in lanes.blocks.iter().flat_map(|block| &block.lists) {
            let room = length + list.len();
            if diagonals == 0 || room > most {
                break;
            }
            poll.check()?;
            if self.placements.len() < room {
                memory::grow(&mut self.placements, most.min(2 * room), 0)?;
            }
            length += run(
                instructions,
                Filter { lists: [list], diagonals, kept: [&mut self.placements[length..]] },
            );
            memory::push(&mut self.bounds, length)?;
        }
        self.content = Some((lanes.serial, diagonals));
        Ok(())
    }

    /// For each of a block's lanes, its filtered list, or else its whole one.
    pub(super) fn lists<'a>(&'a self, block: &'a LaneBlock) -> impl Iterator<Item = &'a [u64]> {
        block.lists.iter().zip(block.first_lane..).map(|(whole, lane)| {
            match self.bounds.get(lane..lane + 2) {
                Some(&[start, end]) => &self.placements[start..end],
                _ => &whole[..],
            }
        })
    }
}
