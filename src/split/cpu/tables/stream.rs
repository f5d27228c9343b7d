//! Every placement on a batch's even rows that has the queens of one pass: a tree of keys, with queries of the
//! other queens at its leaves.

use std::ops::Range;

use super::keys::KeyTree;
use super::pass::PassJoin;
use super::tails::Tails;
use crate::plan::grid::bits;
use crate::runtime::{Instructions, Poll};
use crate::split::frame::{Frame, MAX_REACH, Taken};
use crate::split::kernel::tables::{Cell, Fitting, IN_USE, SQUARES, WriteQueries};
use crate::split::kernel::{run, run_scalar};
use crate::split::layout::Layout;
use crate::{Result, memory};

/// The labels whose queries are written between two looks at the room for them.
const LABELS_AT_A_TIME: usize = 16;

pub(crate) struct Leaf {
    pub(super) cells: Range<usize>,
    /// Where the queries of each rank start, and where the last end.
    starts: [usize; MAX_REACH + 2],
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
    /// Those past `length` are left over.
    queries: Vec<u64>,
    length: usize,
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
        leaves.all.clear();
        leaves.cells.clear();
        leaves.length = 0;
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
    /// Those of a leaf's queries whose labels have up to this rank.
    #[inline]
    pub(super) fn queries(&self, leaf: &Leaf, rank: usize) -> &[u64] {
        &self.queries[leaf.starts[0]..leaf.starts[rank + 1]]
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
            for column in taken.spared(row, columns & frame.open_in_even_row(row)) {
                let diagonals = frame.square(0, row, column) & occupied;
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

        let (mut starts, mut left) = ([self.length; _], labels);
        for (rank, end) in starts[1..].iter_mut().enumerate() {
            let own;
            (own, left) = left.split_at(left.partition_point(|label| layout.rank(label.columns) <= rank));
            for labels in own.chunks(LABELS_AT_A_TIME) {
                self.write(labels, taken.columns, instructions)?;
            }
            *end = self.length;
        }
        if self.length == starts[0] {
            self.cells.truncate(first_cell);
            return Ok(None);
        }
        memory::push(&mut self.all, Leaf { cells: first_cell..self.cells.len(), starts })?;
        Ok(Some(read))
    }

    #[inline(always)]
    fn write(&mut self, labels: &[Fitting], key_columns: u32, instructions: Instructions) -> Result<()> {
        let Self { queries, length, tails, .. } = self;
        let room = *length + labels.len() * tails.words.len() * 64;
        if queries.len() < room {
            memory::grow(queries, room + room / 8, 0)?;
        }
        let (words, sets, has_four_queens) = (&tails.words, tails.sets.len(), tails.has_four_queens());
        let out = &mut queries[*length..];
        *length += run(instructions, WriteQueries { words, labels, key_columns, sets, has_four_queens, out });
        Ok(())
    }
}
