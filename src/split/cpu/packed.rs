//! Joins a stream with all lanes at once, through tables that have no empty slot.
//!
//! In a lopsided term most lanes keep few placements or none, so a byte for each lane would be mostly empty.
//! Here the placements of all lanes lie in one list, which each key queen filters.

use super::lanes::LaneBlock;
use super::sieve::Sieve;
use super::stream::{Leaf, Stream};
use crate::runtime::{Instructions, Poll};
use crate::split::frame::MAX_REACH;
use crate::split::kernel::{Counters, Filter, Hits, LANES, PACKED_SLOTS, Pack, Pick, Squares, Table, run};
use crate::{Result, memory};

/// The placements that the key queens down to some node spare.
#[derive(Default)]
struct Survivors {
    placements: Vec<u64>,
    /// Rising: where each one's lane has its first counter, in bytes.
    owners: Vec<u64>,
    length: usize,
}

impl Survivors {
    /// Adds those of a lane's list that leave `diagonals` free.
    fn add(&mut self, list: &[u64], owner: u64, diagonals: u64, instructions: Instructions) -> Result<()> {
        self.make_room(self.length + list.len())?;
        let kept = [&mut self.placements[self.length..]];
        let added = run(instructions, Filter { lists: [list], diagonals, kept });
        self.owners[self.length..][..added].fill(owner);
        self.length += added;
        Ok(())
    }

    /// Makes them those of the parent's first `length` that leave `diagonals` free.
    fn narrow(
        &mut self,
        parent: &Self,
        length: usize,
        diagonals: u64,
        instructions: Instructions,
    ) -> Result<()> {
        self.make_room(length)?;
        let lists = [&parent.placements[..length], &parent.owners[..length]];
        self.length =
            run(instructions, Filter { lists, diagonals, kept: [&mut self.placements, &mut self.owners] });
        Ok(())
    }

    fn make_room(&mut self, room: usize) -> Result<()> {
        if self.owners.len() < room {
            memory::grow(&mut self.placements, room + room / 4, 0)?;
            memory::grow(&mut self.owners, room + room / 4, 0)?;
        }
        Ok(())
    }
}

/// A thread's buffers.
#[derive(Default)]
pub(super) struct PackedScratch {
    /// Along the path from the stream's root to its current node.
    levels: [Survivors; 16],
    table: Table,
    hits: Hits,
}

pub(super) struct PackedJoin<'a> {
    pub(super) stream: &'a Stream,
    pub(super) sieve: &'a Sieve,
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
            for (list, owner) in self.sieve.lists(block).zip((first * LANES) as u64..) {
                for part in list.chunks(PACKED_SLOTS) {
                    self.scratch.levels[0].add(part, owner, diagonals, self.instructions)?;
                    if self.scratch.levels[0].length >= most_placements {
                        self.walk(ends, poll)?;
                    }
                }
            }
        }
        self.walk(ends, poll)?;
        self.scratch.hits.add_to(self.counters)
    }

    /// Filters the root's placements down the tree, and leaves it none.
    fn walk(&mut self, ends: [usize; MAX_REACH + 1], poll: Poll<'_>) -> Result<()> {
        let mut next = 0;
        while let Some(node) = self.stream.tree.nodes.get(next) {
            let index = std::mem::replace(&mut next, node.after);
            if let [.., parent, child] = &mut self.scratch.levels[..=node.level] {
                let length = parent.owners[..parent.length]
                    .partition_point(|&owner| (owner as usize) < ends[node.rank]);
                child.narrow(parent, length, node.diagonals, self.instructions)?;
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
        let owners = &owners[..*length];
        run(self.instructions, Pack { placements: &placements[..*length], table })?;
        let by_rank: [_; MAX_REACH + 1] = std::array::from_fn(|rank| {
            let singles = leaves.queries(leaf, rank..rank + 1).singles;
            (
                &singles.queries[..singles.length],
                owners.partition_point(|&owner| (owner as usize) < ends[rank]),
            )
        });
        let pick = Pick {
            table,
            owners,
            cells: &leaves.cells[leaf.cells.clone()],
            queries: &by_rank,
            has_four_queens: leaves.tails.has_four_queens(),
            squares: self.squares,
            counters: self.counters,
            hits,
        };
        run(self.instructions, pick)
    }
}
