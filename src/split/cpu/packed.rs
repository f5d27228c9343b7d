//! Joins a stream with all lanes at once, through tables that have no empty slot.
//!
//! In a lopsided term most lanes keep few placements or none, so a byte for each lane would be mostly empty.
//! Here the placements of all lanes lie in one list, which each key queen filters.

use super::lanes::LaneBlock;
use super::stream::{Leaf, Stream};
use crate::runtime::{Instructions, Poll};
use crate::split::batch::MIN_TAIL;
use crate::split::frame::MAX_REACH;
use crate::split::kernel::{Counters, LANES, Pack, Pick, Squares, Table, prefetch, run};
use crate::{Result, memory};

/// The placements that the key queens down to some node spare.
#[derive(Default)]
struct Survivors {
    placements: Vec<u64>,
    /// Rising: where each one's lane has its first counter, in bytes.
    owners: Vec<u32>,
    length: usize,
}

impl Survivors {
    /// Adds those that leave `diagonals` free. Whether one does cannot be predicted, so this has no branch.
    #[inline]
    fn add(&mut self, placements: &[u64], owners: impl Iterator<Item = u32>, diagonals: u64) -> Result<()> {
        let room = self.length + placements.len();
        if self.owners.len() < room {
            memory::grow(&mut self.placements, room + room / 4, 0)?;
            memory::grow(&mut self.owners, room + room / 4, 0)?;
        }
        let (kept, kept_owners, mut length) =
            (&mut self.placements[..room], &mut self.owners[..room], self.length);
        for (&placement, owner) in placements.iter().zip(owners) {
            (kept[length], kept_owners[length]) = (placement, owner);
            length += usize::from(placement & diagonals == 0);
        }
        self.length = length;
        Ok(())
    }
}

/// A thread's buffers.
#[derive(Default)]
pub(super) struct PackedScratch {
    /// Along the path from the stream's root to its current node.
    levels: [Survivors; 16],
    table: Table,
    hits: Vec<usize>,
}

pub(super) struct PackedJoin<'a> {
    pub(super) stream: &'a Stream,
    pub(super) instructions: Instructions,
    pub(super) scratch: &'a mut PackedScratch,
    pub(super) squares: &'a mut Squares,
    pub(super) counters: &'a mut Counters,
}

impl PackedJoin<'_> {
    /// Takes each block with its first counters, and the diagonals of the pass. A list that grows past
    /// `most_placements` is taken in pieces.
    pub(super) fn run<'b>(
        mut self,
        blocks: impl Iterator<Item = (&'b LaneBlock, usize)> + Clone,
        diagonals: u64,
        most_placements: usize,
        poll: Poll<'_>,
    ) -> Result<()> {
        // The labels of a rank have no counters from the first block of a lower rank on.
        let ends = std::array::from_fn(|rank| {
            blocks.clone().find(|block| block.0.rank < rank).map_or(usize::MAX, |block| block.1 * LANES)
        });
        self.scratch.levels[0].length = 0;
        for (block, first) in blocks {
            poll.check()?;
            for (list, owner) in block.lists.iter().zip((first * LANES) as u32..) {
                for part in list.chunks(128) {
                    (0..16).for_each(|line| prefetch(part.as_ptr().wrapping_add(256 + 8 * line)));
                    self.scratch.levels[0].add(part, std::iter::repeat(owner), diagonals)?;
                    if self.scratch.levels[0].length >= most_placements {
                        self.walk(ends, poll)?;
                    }
                }
            }
        }
        self.walk(ends, poll)?;
        self.counters.add_hits(&mut self.scratch.hits)
    }

    /// Filters the root's placements down the tree, and leaves it none.
    fn walk(&mut self, ends: [usize; MAX_REACH + 1], poll: Poll<'_>) -> Result<()> {
        let mut next = 0;
        while let Some(node) = self.stream.tree.nodes.get(next) {
            let index = std::mem::replace(&mut next, node.after);
            if let [.., parent, child] = &mut self.scratch.levels[..=node.level] {
                let length = parent.owners[..parent.length]
                    .partition_point(|&owner| (owner as usize) < ends[node.rank]);
                child.length = 0;
                child.add(&parent.placements[..length], parent.owners.iter().copied(), node.diagonals)?;
            }
            if self.scratch.levels[node.level].length == 0 {
                continue;
            }
            if node.after == index + 1 {
                self.pick(node.level, &self.stream.leaves.all[node.leaves.start], ends)?;
            } else {
                poll.check()?;
                next = index + 1;
            }
        }
        self.scratch.levels[0].length = 0;
        Ok(())
    }

    fn pick(&mut self, level: usize, leaf: &Leaf, ends: [usize; MAX_REACH + 1]) -> Result<()> {
        let (PackedScratch { levels, table, hits }, leaves) = (&mut *self.scratch, &self.stream.leaves);
        let Survivors { placements, owners, length } = &levels[level];
        let (owners, queries) = (&owners[..*length], &leaves.queries[leaf.first_query..]);
        run(self.instructions, Pack { placements: &placements[..*length], table })?;
        let by_rank: [_; MAX_REACH + 1] = std::array::from_fn(|rank| {
            let first = rank.checked_sub(1).map_or(0, |lower| leaf.queries_to[lower]);
            let queries = &queries[first as usize..leaf.queries_to[rank] as usize];
            (queries, owners.partition_point(|&owner| (owner as usize) < ends[rank]))
        });
        let pick = Pick {
            table,
            owners,
            cells: &leaves.cells[leaf.cells.clone()],
            queries: &by_rank,
            has_four_queens: leaves.tails.queens > MIN_TAIL as usize,
            squares: self.squares,
            counters: self.counters,
            hits,
        };
        run(self.instructions, pick)
    }
}
