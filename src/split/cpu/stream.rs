//! Every placement on a batch's even rows that has the queens of one pass: a tree of keys, with queries of the
//! other queens at its leaves.

use std::ops::Range;

use super::tails::Tails;
use crate::plan::grid::bits;
use crate::runtime::{Instructions, Poll};
use crate::split::batch::{Batch, SQUARES};
use crate::split::frame::{Frame, MAX_REACH, Taken};
use crate::split::join::Join;
use crate::split::kernel::{Cell, IN_USE, Sweep, run_scalar};
use crate::split::keys::{Fitting, KeyTree, Pass};
use crate::split::layout::Layout;
use crate::{Result, memory};

/// The labels whose queries are written between two looks at the room for them.
const LABELS_AT_A_TIME: usize = 16;

pub(super) struct Leaf {
    pub(super) cells: Range<usize>,
    pub(super) first_query: usize,
    /// How many queries it has up to each rank.
    pub(super) queries_to: [u32; MAX_REACH + 1],
}

/// How a node's table is made from its parent's.
pub(super) struct Narrowing {
    pub(super) by: [u8; 2],
    /// In [`Stream::kept`].
    pub(super) kept: Range<usize>,
}

#[derive(Default)]
pub(super) struct Stream {
    pub(super) tree: KeyTree,
    /// By node.
    pub(super) narrowings: Vec<Narrowing>,
    pub(super) kept: Vec<[u8; 4]>,
    pub(super) leaves: Leaves,
}

#[derive(Default)]
pub(super) struct Leaves {
    pub(super) all: Vec<Leaf>,
    pub(super) cells: Vec<Cell>,
    /// Those past `length` are left over.
    pub(super) queries: Vec<u64>,
    length: usize,
    pub(super) tails: Tails,
}

/// The entries of a square's diagonals, as far as they are given.
#[inline(always)]
fn entries(diagonals: u64) -> [u8; 2] {
    let others = diagonals & diagonals.wrapping_sub(1);
    [diagonals, others].map(|left| if left == 0 { IN_USE } else { left.trailing_zeros() as u8 })
}

impl Stream {
    /// The counters of the batch's set s and the pass's label l are block l * sets + s. `occupied` has the
    /// diagonals that some placement in the tables takes.
    pub(super) fn build(
        &mut self,
        (join, layout, batch): (&Join<'_>, &Layout, &Batch),
        (pass, occupied): (Pass, u64),
        instructions: Instructions,
        poll: Poll<'_>,
    ) -> Result<()> {
        let leaves = &mut self.leaves;
        leaves.all.clear();
        leaves.cells.clear();
        leaves.length = 0;
        leaves.tails.prepare(join, batch)?;
        self.tree.build((&join.frame, layout, batch), pass, &mut |taken, labels| {
            if leaves.all.len() % 256 == 255 {
                poll.check()?;
            }
            run_scalar(
                instructions,
                #[inline(always)]
                || leaves.add(&join.frame, layout, taken, labels, occupied),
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
    #[inline(always)]
    fn add(
        &mut self,
        frame: &Frame<'_>,
        layout: &Layout,
        taken: Taken,
        labels: &[Fitting],
        occupied: u64,
    ) -> Result<Option<u64>> {
        let (first_cell, first_query, width) = (self.cells.len(), self.length, frame.width());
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
        self.tails.set_spared(&squares[..self.cells.len() - first_cell], width as usize);

        let (mut queries_to, mut left) = ([0; MAX_REACH + 1], labels);
        for (rank, queries) in queries_to.iter_mut().enumerate() {
            let own;
            (own, left) = left.split_at(left.partition_point(|label| layout.rank(label.columns) <= rank));
            for labels in own.chunks(LABELS_AT_A_TIME) {
                let room = self.length + labels.len() * self.tails.most_queries() + Sweep::SLACK;
                if self.queries.len() < room {
                    memory::grow(&mut self.queries, room + room / 8, 0)?;
                }
                self.length += self.tails.write(labels, taken.columns, &mut self.queries[self.length..]);
            }
            *queries = (self.length - first_query) as u32;
        }
        if self.length == first_query {
            self.cells.truncate(first_cell);
            return Ok(None);
        }
        memory::push(&mut self.all, Leaf { cells: first_cell..self.cells.len(), first_query, queries_to })?;
        Ok(Some(read))
    }
}
