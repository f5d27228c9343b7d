//! Joins the stream of one pass with every block of lanes, and adds the counts to their planes.

use super::budget::Allowance;
use super::flush::{Flush, Plane};
use super::lanes::{LaneBlock, Lanes};
use super::packed::{PackedJoin, PackedScratch};
use super::patch::Patch;
use super::sieve::Sieve;
use super::stream::Stream;
use super::width::Count;
use crate::runtime::{Instructions, Poll};
use crate::split::batch::Batch;
use crate::split::join::Join;
use crate::split::kernel::{
    Counters, LANES, Moves, Narrow, PACKED_SLOTS, Slice, SquaresRoom, Sweep, Table, run,
};
use crate::split::keys::Pass;
use crate::split::layout::Layout;
use crate::{Result, memory};

/// Counters that take no more stay in a core's own cache.
const NEAR_BYTES: usize = 500_000;

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) stream: Stream,
    /// Along the path from the stream's root to its current node.
    tables: [Table; 16],
    sieve: Sieve,
    survivors: Vec<u64>,
    moves: Moves,
    squares: SquaresRoom,
    /// Zero between two tasks.
    counters: Counters,
    packed: PackedScratch,
    pub(super) patch: Patch,
}

/// Moving counters to their planes is slow, as those are far larger than the cache. So where there is room, a
/// thread holds counters for every label and block over many passes in a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PassRole {
    /// The pass has counters for its own labels, and moves them after each block.
    Alone,
    /// It leaves its counters to the next.
    Holding,
    /// It ends such a row of passes.
    Last,
}

/// What the passes of one batch share.
#[derive(Clone, Copy)]
pub(super) struct BatchJoin<'a> {
    pub(super) join: &'a Join<'a>,
    pub(super) layout: &'a Layout,
    pub(super) batch: &'a Batch,
    pub(super) lanes: &'a Lanes,
    pub(super) instructions: Instructions,
    pub(super) allowance: Allowance,
    pub(super) role: PassRole,
    /// Whether its tables are packed, in place of having a byte for each lane.
    pub(super) packs: bool,
}

impl<'a> BatchJoin<'a> {
    /// Adds to `planes`, which are those of all the join's sets. Returns whether every count still fits.
    pub(super) fn run<T: Count>(
        &self,
        pass: Pass,
        planes: &[Plane<'_, T>],
        scratch: &mut Scratch,
        poll: Poll<'_>,
    ) -> Result<bool> {
        let holds = self.role != PassRole::Alone;
        scratch.stream.tree.keeps_all_labels = holds;
        let (blocks, mut fits) = (self.start(pass, scratch, poll)?, true);
        let per_block = scratch.stream.tree.labels.len() * self.batch.sets.len();
        let first_of = |(index, block): (usize, &'a LaneBlock)| match (holds, self.packs) {
            (true, _) => (block, block.offset / LANES * self.batch.sets.len()),
            (false, true) => (block, index * per_block),
            (false, false) => (block, 0),
        };
        let all_blocks = self.lanes.blocks.iter().enumerate().map(first_of);
        let last = all_blocks.clone().next_back().map_or(0, |last| last.1);
        scratch.counters.make_room(last + per_block, poll)?;
        let mut spilled = Vec::new();
        if self.packs && !blocks.is_empty() {
            let Scratch { stream, sieve, packed, squares, counters, .. } = scratch;
            let join = PackedJoin {
                stream,
                sieve,
                instructions: self.instructions,
                scratch: packed,
                squares: squares.get(),
                counters,
            };
            join.run(
                all_blocks.clone().take(blocks.len()),
                pass.diagonals,
                self.allowance.layers * PACKED_SLOTS,
                poll,
            )?;
            spilled = std::mem::take(&mut counters.spilled);
        }
        // From the last, as the spills of a packed join are told apart by where their block starts.
        for (index, (block, first)) in all_blocks.enumerate().rev() {
            scratch.counters.first = first;
            for (counter, spill) in spilled.extract_if(.., |spill| spill.0 >= first) {
                memory::push(&mut scratch.counters.spilled, (counter - first, spill))?;
            }
            let mut sweep = |_, sweep: Sweep<'_>| run(self.instructions, sweep);
            let has_swept =
                index < blocks.len() && (self.packs || self.sweep(pass, block, scratch, poll, &mut sweep)?);
            let labels = &scratch.stream.tree.labels;
            let labels = &labels
                [..labels.partition_point(|&label| (label as usize) < self.layout.labels_to[block.rank])];
            let flush = Flush {
                planes,
                sets: &self.batch.sets,
                labels,
                offset: block.offset,
                instructions: self.instructions,
            };
            fits &= flush.spilled(&mut scratch.counters);
            if self.role == PassRole::Last || self.role == PassRole::Alone && has_swept {
                poll.check()?;
                fits &= flush.all(&mut scratch.counters);
            }
        }
        Ok(fits)
    }

    /// Does nothing if a pass before it has had the same lasting queens.
    pub(super) fn sift(&self, pass: Pass, scratch: &mut Scratch, poll: Poll<'_>) -> Result<()> {
        scratch.sieve.fill((self.lanes, pass.lasting), self.allowance.sieve, self.instructions, poll)
    }

    /// Builds the stream of a pass, and returns the blocks that need it.
    pub(super) fn start(&self, pass: Pass, scratch: &mut Scratch, poll: Poll<'_>) -> Result<&'a [LaneBlock]> {
        let (stream, blocks) = (&mut scratch.stream, &self.lanes.blocks);
        // One block gains less from twins than it costs to write them.
        stream.leaves.wants_twins = !self.packs && blocks.len() > 1;
        stream.build(
            (self.join, self.layout, self.batch),
            (pass, self.lanes.occupied),
            self.instructions,
            poll,
        )?;
        let Some(root) = stream.tree.nodes.first() else { return Ok(&[]) };
        let blocks = &blocks[..blocks.partition_point(|block| block.rank >= root.rank)];
        scratch.squares.make_room()?;
        self.sift(pass, scratch, poll)?;
        Ok(blocks)
    }

    /// Hands `at_leaf` each sweep that a block needs, with its leaf's index. Returns whether there was one.
    pub(super) fn sweep(
        &self,
        pass: Pass,
        block: &LaneBlock,
        scratch: &mut Scratch,
        poll: Poll<'_>,
        at_leaf: &mut impl FnMut(usize, Sweep<'_>) -> Result<()>,
    ) -> Result<bool> {
        let (sieve, mut lists) = (std::mem::take(&mut scratch.sieve), [&[][..]; LANES]);
        lists.iter_mut().zip(sieve.lists(block)).for_each(|(own, list)| *own = list);
        let mut has_swept = false;
        while lists.iter().any(|list| !list.is_empty()) {
            poll.check()?;
            let (table, survivors) = (&mut scratch.tables[0], &mut scratch.survivors);
            let (diagonals, most_layers) = (pass.diagonals, self.allowance.layers);
            run(
                self.instructions,
                Slice { lists: &mut lists[..block.lists.len()], diagonals, most_layers, table, survivors },
            )?;
            has_swept |= self.walk(block, scratch, poll, at_leaf)?;
        }
        scratch.sieve = sieve;
        Ok(has_swept)
    }

    /// Narrows the root's table down the tree, as far as the leaves. Returns whether it came to one.
    fn walk(
        &self,
        block: &LaneBlock,
        scratch: &mut Scratch,
        poll: Poll<'_>,
        at_leaf: &mut impl FnMut(usize, Sweep<'_>) -> Result<()>,
    ) -> Result<bool> {
        let Scratch { stream, tables, moves, squares, counters, .. } = scratch;
        let (nodes, leaves) = (&stream.tree.nodes, &stream.leaves);
        let counter_bytes = stream.tree.labels.len() * self.batch.sets.len() * LANES;
        let are_counters_far = self.role != PassRole::Alone || counter_bytes > NEAR_BYTES;
        let (mut next, mut has_swept) = (0, false);
        while let Some(node) = nodes.get(next) {
            let index = std::mem::replace(&mut next, node.after);
            let leaf = (node.after == index + 1).then(|| &leaves.all[node.leaves.start]);
            if node.rank > block.rank || leaf.is_some_and(|leaf| !leaf.has_query_up_to(block.rank)) {
                continue;
            }
            if let [.., parent, child] = &mut tables[..=node.level] {
                let narrowing = &stream.narrowings[index];
                let keep = &stream.kept[narrowing.kept.clone()];
                run(self.instructions, Narrow { parent, by: narrowing.by, keep, child, moves })?;
            }
            let table = &tables[node.level];
            match leaf {
                _ if table.depth == 0 => {}
                Some(leaf) => {
                    has_swept = true;
                    let sweep = Sweep {
                        table,
                        is_half: block.lists.len() <= LANES / 2,
                        cells: &leaves.cells[leaf.cells.clone()],
                        queries: leaves.queries(leaf, 0..block.rank + 1),
                        are_counters_far,
                        squares: squares.get(),
                        counters,
                    };
                    at_leaf(node.leaves.start, sweep)?;
                }
                None => {
                    poll.check()?;
                    next = index + 1;
                }
            }
        }
        Ok(has_swept)
    }
}
