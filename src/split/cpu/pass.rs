//! Joins the stream of one pass with every block of lanes, and adds the counts to their planes.

use std::sync::{Mutex, PoisonError};

use super::lanes::{LaneBlock, Lanes};
use super::stream::Stream;
use super::width::Count;
use crate::runtime::{Instructions, Poll};
use crate::split::batch::{Batch, MIN_TAIL};
use crate::split::join::Join;
use crate::split::kernel::{
    Block, Counters, LANES, Moves, Narrow, Slice, Squares, Sweep, Table, prefetch, run, run_scalar,
};
use crate::split::keys::Pass;
use crate::split::layout::Layout;
use crate::{Result, memory};

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) stream: Stream,
    /// Along the path from the stream's root to its current node.
    tables: [Table; 16],
    survivors: Vec<u64>,
    moves: Moves,
    squares: Vec<Squares>,
    /// Zero between two blocks of lanes.
    counters: Counters,
}

/// What the passes of one batch share.
pub(super) struct BatchJoin<'a> {
    pub(super) join: &'a Join<'a>,
    pub(super) layout: &'a Layout,
    pub(super) batch: &'a Batch,
    pub(super) lanes: &'a Lanes,
    pub(super) instructions: Instructions,
    /// A deeper table is taken in pieces.
    pub(super) most_layers: usize,
}

impl<'a> BatchJoin<'a> {
    /// Adds to `planes`, which are those of all the join's sets. Returns whether every count still fits.
    pub(super) fn run<T: Count>(
        &self,
        pass: Pass,
        planes: &[Mutex<&mut [T]>],
        scratch: &mut Scratch,
        poll: Poll<'_>,
    ) -> Result<bool> {
        let (blocks, mut fits) = (self.start(pass, scratch, poll)?, true);
        let counters = scratch.stream.tree.labels.len() * self.batch.sets.len();
        memory::grow(&mut scratch.counters.blocks, counters, Block::ZERO)?;
        for block in blocks {
            if self.sweep(pass, block, scratch, poll, &mut |_, sweep| run(self.instructions, sweep))? {
                fits &= run_scalar(
                    self.instructions,
                    #[inline(always)]
                    || self.flush(block, planes, scratch),
                );
            }
        }
        Ok(fits)
    }

    /// Builds the stream of a pass, and returns the blocks that need it.
    pub(super) fn start(&self, pass: Pass, scratch: &mut Scratch, poll: Poll<'_>) -> Result<&'a [LaneBlock]> {
        let (stream, blocks) = (&mut scratch.stream, &self.lanes.blocks);
        stream.build(
            (self.join, self.layout, self.batch),
            (pass, self.lanes.occupied),
            self.instructions,
            poll,
        )?;
        let Some(root) = stream.tree.nodes.first() else { return Ok(&[]) };
        if scratch.squares.is_empty() {
            scratch.squares = memory::filled([[Block::ZERO; _]; _], 1)?;
        }
        Ok(&blocks[..blocks.partition_point(|block| block.rank >= root.rank)])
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
        let mut lists: [&[u64]; LANES] =
            std::array::from_fn(|lane| block.lists.get(lane).map_or(&[][..], |list| list));
        let mut has_swept = false;
        while lists.iter().any(|list| !list.is_empty()) {
            poll.check()?;
            let (table, survivors) = (&mut scratch.tables[0], &mut scratch.survivors);
            let (diagonals, most_layers) = (pass.diagonals, self.most_layers);
            run(
                self.instructions,
                Slice { lists: &mut lists[..block.lists.len()], diagonals, most_layers, table, survivors },
            )?;
            has_swept |= self.walk(block, scratch, poll, at_leaf)?;
        }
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
        let (mut next, mut has_swept) = (0, false);
        while let Some(node) = nodes.get(next) {
            let index = std::mem::replace(&mut next, node.after);
            let leaf = (node.after == index + 1).then(|| &leaves.all[node.leaves.start]);
            if node.rank > block.rank || leaf.is_some_and(|leaf| leaf.records_to[block.rank] == 0) {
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
                        records: &leaves.records[leaf.first_record..],
                        length: leaf.records_to[block.rank] as usize,
                        has_four_queens: leaves.tails.queens > MIN_TAIL as usize,
                        squares: &mut squares[0],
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

    /// Moves the counters to the planes. Returns whether every sum fits.
    #[inline(always)]
    fn flush<T: Count>(&self, block: &LaneBlock, planes: &[Mutex<&mut [T]>], scratch: &mut Scratch) -> bool {
        let (labels, sets) = (&scratch.stream.tree.labels, &self.batch.sets);
        let labels =
            &labels[..labels.partition_point(|&label| (label as usize) < self.layout.labels_to[block.rank])];
        let plane_of = |set: usize| planes[sets[set]].lock().unwrap_or_else(PoisonError::into_inner);
        let mut wrapped = [T::from(0); LANES];
        let mut add = |sums: &mut [T; LANES], counters: Block| {
            for lane in 0..LANES {
                let counter = T::from(counters.0[lane]);
                sums[lane] = sums[lane].wrapping_add(counter);
                wrapped[lane] = wrapped[lane].max(T::from(u8::from(sums[lane] < counter)));
            }
        };
        let counters = &mut scratch.counters.blocks[..];
        for set in 0..sets.len() {
            let mut plane = plane_of(set);
            let rows = plane[block.offset..].as_chunks_mut().0;
            for (index, &label) in labels.iter().enumerate() {
                if let Some(&later) = labels.get(index + 12) {
                    let row = rows.as_ptr().wrapping_add(later as usize);
                    (0..size_of::<T>()).for_each(|line| prefetch(row.wrapping_byte_add(64 * line)));
                    prefetch(counters.as_ptr().wrapping_add((index + 12) * sets.len() + set));
                }
                add(
                    &mut rows[label as usize],
                    std::mem::replace(&mut counters[index * sets.len() + set], Block::ZERO),
                );
            }
        }
        for (index, counters) in scratch.counters.spilled.drain(..) {
            let label = labels[index / sets.len()] as usize;
            add(&mut plane_of(index % sets.len())[block.offset..].as_chunks_mut().0[label], counters);
        }
        wrapped == [T::from(0); LANES]
    }
}
