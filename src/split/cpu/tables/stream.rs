//! Every placement on a batch's even rows that has the queens of one pass: a tree of keys, with queries of the
//! other queens at its leaves.

use std::ops::Range;

use super::pass::PassJoin;
use super::tails::Tails;
use crate::plan::grid::bits;
use crate::runtime::{Instructions, Poll};
use crate::split::batch::{MIN_TAIL, SQUARES};
use crate::split::frame::{Frame, MAX_REACH, Taken};
use crate::split::kernel::{Cell, IN_USE, Queries, QueryList, WriteQueries, run, run_scalar};
use crate::split::keys::{Fitting, KeyTree};
use crate::split::layout::Layout;
use crate::{Result, memory};

/// The labels whose queries are written between two looks at the room for them.
const LABELS_AT_A_TIME: usize = 16;

pub(crate) struct Leaf {
    pub(super) cells: Range<usize>,
    /// In the list of singles and in that of twins, where the queries of each rank start, and where they end.
    pub(super) starts: [[usize; 2]; MAX_REACH + 2],
}

impl Leaf {
    pub(super) fn has_query_up_to(&self, rank: usize) -> bool {
        self.starts[rank + 1] != self.starts[0]
    }
}

/// How a node's table is made from its parent's.
pub(super) struct Narrowing {
    pub(super) by: [u8; 2],
    /// In [`Stream::kept`].
    pub(super) kept: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Stream {
    pub(crate) tree: KeyTree,
    /// By node.
    pub(super) narrowings: Vec<Narrowing>,
    pub(super) kept: Vec<[u8; 4]>,
    pub(crate) leaves: Leaves,
}

#[derive(Default)]
pub(crate) struct Leaves {
    pub(crate) all: Vec<Leaf>,
    pub(super) cells: Vec<Cell>,
    /// Singles and twins. Those past `lengths` are left over.
    lists: [Vec<u64>; 2],
    lengths: [usize; 2],
    wants_twins: bool,
    pub(crate) tails: Tails,
}

/// The entries of a square's diagonals, as far as they are given.
#[inline(always)]
fn entries(diagonals: u64) -> [u8; 2] {
    let others = diagonals & diagonals.wrapping_sub(1);
    [diagonals, others].map(|left| if left == 0 { IN_USE } else { left.trailing_zeros() as u8 })
}

impl Stream {
    /// The counters of the batch's set s and the pass's label l are block l * sets + s.
    pub(super) fn build(
        &mut self,
        &PassJoin { whole, batch, pass }: &PassJoin<'_>,
        poll: Poll<'_>,
    ) -> Result<()> {
        let (join, occupied, instructions) = (whole.join, whole.lanes.occupied, whole.crew.instructions);
        let leaves = &mut self.leaves;
        // One block gains less from twins than it costs to write them.
        leaves.wants_twins = whole.map().blocks.len() > 1;
        leaves.all.clear();
        leaves.cells.clear();
        leaves.lengths = [0; 2];
        leaves.tails.prepare(join, batch)?;
        self.tree.build(join, batch, pass, &mut |taken, labels| {
            if leaves.all.len() % 256 == 255 {
                poll.check()?;
            }
            run_scalar(
                instructions,
                #[inline(always)]
                || leaves.add(&join.frame, &join.layout, taken, labels, occupied, instructions),
            )
        })?;

        self.narrowings.clear();
        self.kept.clear();
        for node in &self.tree.nodes {
            let (mut kept, read) = ([IN_USE; 68], node.read_below & occupied);
            kept.iter_mut().zip(bits(read)).for_each(|(kept, diagonal)| *kept = diagonal as u8);
            // With room for `IN_USE` itself.
            let (kept, start) = (&kept.as_chunks().0[..read.count_ones() as usize / 4 + 1], self.kept.len());
            memory::reserve(&mut self.kept, kept.len())?;
            self.kept.extend_from_slice(kept);
            let narrowing =
                Narrowing { by: entries(node.diagonals & occupied), kept: start..self.kept.len() };
            memory::push(&mut self.narrowings, narrowing)?;
        }
        Ok(())
    }
}

impl Leaves {
    /// Those of a leaf's queries whose labels have these ranks.
    #[inline]
    pub(super) fn queries(&self, leaf: &Leaf, ranks: Range<usize>) -> Queries<'_> {
        let (starts, ends) = (leaf.starts[ranks.start], leaf.starts[ranks.end]);
        let [singles, twins] = [0, 1].map(|list| QueryList {
            queries: &self.lists[list][starts[list]..],
            length: ends[list] - starts[list],
        });
        Queries { singles, twins, has_four_queens: self.tails.has_four_queens() }
    }

    #[inline(always)]
    fn add(
        &mut self,
        frame: &Frame<'_>,
        layout: &Layout,
        taken: Taken,
        labels: &[Fitting],
        occupied: u64,
        instructions: Instructions,
    ) -> Result<Option<u64>> {
        let (first_cell, width) = (self.cells.len(), frame.width());
        let columns = labels.iter().fold(0, |any, label| any | label.columns);
        let (mut squares, mut read) = ([(0, 0); SQUARES], 0);
        memory::reserve(&mut self.cells, SQUARES)?;
        for (place, row) in (0..).zip(bits(self.tails.rows)) {
            for column in taken.spared(row, columns & frame.open_for_stream(row)) {
                let diagonals = frame.of_stream(row, column) & occupied;
                squares[self.cells.len() - first_cell] = (place as u8, column as u8);
                self.cells.push(Cell { square: (place * width + column) as u8, entries: entries(diagonals) });
                read |= diagonals;
            }
        }
        if self.tails.queens == 0 {
            // The empty tail stands on a square that attacks nothing.
            self.cells.push(Cell { square: 0, entries: entries(0) });
        }
        for word in &mut self.tails.words {
            word.set_spared(&squares[..self.cells.len() - first_cell], width as usize);
        }

        let (mut starts, mut left) = ([self.lengths; _], labels);
        for (rank, end) in starts[1..].iter_mut().enumerate() {
            let own;
            (own, left) = left.split_at(left.partition_point(|label| layout.rank(label.columns) <= rank));
            for labels in own.chunks(LABELS_AT_A_TIME) {
                self.write(labels, taken.columns, instructions)?;
            }
            *end = self.lengths;
        }
        if self.lengths == starts[0] {
            self.cells.truncate(first_cell);
            return Ok(None);
        }
        memory::push(&mut self.all, Leaf { cells: first_cell..self.cells.len(), starts })?;
        Ok(Some(read))
    }

    #[inline(always)]
    fn write(&mut self, labels: &[Fitting], key_columns: u32, instructions: Instructions) -> Result<()> {
        let Self { lists, lengths, tails, wants_twins, .. } = self;
        // A shorter tail repeats its last queen among the others.
        let makes_twins = *wants_twins && tails.queens >= MIN_TAIL as usize;
        for (list, length) in lists.iter_mut().zip(*lengths).take(1 + usize::from(makes_twins)) {
            let room = length + labels.len() * tails.words.len() * 64 + QueryList::SLACK;
            if list.len() < room {
                memory::grow(list, room + room / 8, 0)?;
            }
        }
        let [singles, twins] = lists;
        let write = WriteQueries {
            words: &tails.words,
            labels,
            key_columns,
            sets: tails.sets.len(),
            has_four_queens: tails.has_four_queens(),
            makes_twins,
            lists: [&mut singles[lengths[0]..], &mut twins[lengths[1]..]],
        };
        let written = run(instructions, write);
        *lengths = [0, 1].map(|list| lengths[list] + written[list]);
        Ok(())
    }
}
