//! Joins the stream of one pass with every block of lanes, and adds the counts to their planes.

use super::TableJoin;
use super::batch::Batch;
use super::flush::Flush;
use super::keys::Pass;
use super::stream::Stream;
use crate::runtime::Poll;
use crate::split::cpu::count::{Count, Plane};
use crate::split::kernel::tables::{Counters, Moves, Narrow, Slice, SquaresRoom, Sweep, Table};
use crate::split::kernel::{Block, LANES, run};
use crate::{Result, memory};

/// Takes each sweep that a block needs, with its leaf's index.
type AtLeaf<'a> = &'a mut dyn FnMut(usize, Sweep<'_>) -> Result<()>;

/// What a thread keeps from one pass to the next.
#[derive(Default)]
pub(crate) struct TableBuffers {
    pub(crate) stream: Stream,
    /// Along the path from the stream's root to its current node.
    tables: [Table; 16],
    survivors: Vec<u64>,
    moves: Moves,
    squares: SquaresRoom,
    /// All zero between two blocks.
    counters: Counters,
}

/// The work of one pass.
#[derive(Clone, Copy)]
pub(crate) struct PassJoin<'a> {
    pub(crate) whole: &'a TableJoin<'a>,
    pub(crate) batch: &'a Batch,
    pub(super) pass: Pass,
}

impl PassJoin<'_> {
    /// Adds to `planes`, which are those of all the join's sets. Returns whether every count still fits.
    pub(crate) fn run<T: Count>(
        &self,
        planes: &[&Plane<'_, T>],
        buffers: &mut TableBuffers,
        poll: Poll<'_>,
    ) -> Result<bool> {
        let (blocks, instructions, mut fits) =
            (self.start(buffers, poll)?, self.whole.crew.instructions, true);
        let counters = buffers.stream.tree.labels.len() * self.batch.sets.len();
        memory::grow(&mut buffers.counters.blocks, counters, Block::ZERO)?;
        for (index, block) in self.whole.map().blocks[..blocks].iter().enumerate() {
            if self.sweep(index, buffers, poll, &mut |_, sweep| run(instructions, sweep))? {
                let (labels, end) =
                    (&buffers.stream.tree.labels, self.whole.join.layout.labels_to[block.rank]);
                let labels = &labels[..labels.partition_point(|&label| (label as usize) < end)];
                let flush =
                    Flush { planes, sets: &self.batch.sets, labels, offset: block.offset, instructions };
                fits &= flush.empty(&mut buffers.counters);
            }
        }
        Ok(fits)
    }

    /// Builds its stream, and returns how many of the blocks need that.
    pub(crate) fn start(&self, buffers: &mut TableBuffers, poll: Poll<'_>) -> Result<usize> {
        buffers.squares.make_room()?;
        buffers.stream.build(self, poll)?;
        let (root, blocks) = (buffers.stream.tree.nodes.first(), &self.whole.map().blocks);
        Ok(root.map_or(0, |root| blocks.partition_point(|block| block.rank >= root.rank)))
    }

    /// Makes the tables of a block, and sweeps them. Returns whether they came to a leaf.
    pub(crate) fn sweep(
        &self,
        block: usize,
        buffers: &mut TableBuffers,
        poll: Poll<'_>,
        at_leaf: AtLeaf<'_>,
    ) -> Result<bool> {
        let (own, mut lists) = (self.whole.lanes.lists_from(block * LANES), [&[][..]; LANES]);
        let lanes = own.len().min(LANES);
        lists.iter_mut().zip(own).for_each(|(list, own)| *list = own);
        let (lists, crew, mut has_swept) = (&mut lists[..lanes], self.whole.crew, false);
        while lists.iter().any(|list| !list.is_empty()) {
            poll.check()?;
            let (table, survivors) = (&mut buffers.tables[0], &mut buffers.survivors);
            let (diagonals, most_layers) = (self.pass.diagonals, crew.allowance.layers);
            run(crew.instructions, Slice { lists, diagonals, most_layers, table, survivors })?;
            has_swept |= self.walk(block, buffers, poll, at_leaf)?;
        }
        Ok(has_swept)
    }

    /// Narrows the root's table down the tree, as far as the leaves. Returns whether it came to one.
    fn walk(
        &self,
        block: usize,
        buffers: &mut TableBuffers,
        poll: Poll<'_>,
        at_leaf: AtLeaf<'_>,
    ) -> Result<bool> {
        let TableBuffers { stream, tables, moves, squares, counters, .. } = buffers;
        let (nodes, leaves, map) = (&stream.tree.nodes, &stream.leaves, self.whole.map());
        let (rank, is_half) = (map.blocks[block].rank, map.members.len() <= block * LANES + LANES / 2);
        let (mut next, mut has_swept) = (0, false);
        while let Some(node) = nodes.get(next) {
            let index = std::mem::replace(&mut next, node.after);
            let leaf = (node.after == index + 1).then(|| &leaves.all[node.leaves.start]);
            if node.rank > rank || leaf.is_some_and(|leaf| leaves.queries(leaf, rank).is_empty()) {
                continue;
            }
            if let [.., parent, child] = &mut tables[..=node.level] {
                let narrowing = &stream.narrowings[index];
                let keep = &stream.kept[narrowing.kept.clone()];
                run(self.whole.crew.instructions, Narrow { parent, by: narrowing.by, keep, child, moves })?;
            }
            let table = &tables[node.level];
            match leaf {
                _ if table.depth == 0 => {}
                Some(leaf) => {
                    has_swept = true;
                    let (cells, queries) = (&leaves.cells[leaf.cells.clone()], leaves.queries(leaf, rank));
                    let (has_four_queens, squares) = (leaves.tails.has_four_queens(), squares.get());
                    let sweep = Sweep { table, is_half, cells, queries, has_four_queens, squares, counters };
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
