//! Every placement on the even rows of a batch: a tree of key queens, with records of the other
//! queens at its leaves.

use std::ops::Range;

use super::batch::Batch;
use super::records::{Leaf, Packer, rank};
use super::tails::{self, Fold, Tail, cell};
use crate::plan::grid::{Grid, Taken, bits};
use crate::plan::term::{Lines, Term};
use crate::runtime::Poll;
use crate::split::kernel::{ENTRIES, Fan, MIN_TAIL, Records, WIDTH_STEP};
use crate::{Result, memory};

const NO_LABEL: u16 = u16::MAX;

/// One key queen. Its table is its parent's, narrowed.
#[derive(Default)]
pub(super) struct Node {
    /// The key queens above it and itself, less those of the pass. The root has none.
    pub(super) level: usize,
    /// The queen's square, as an entry of the parent's table.
    pub(super) queen: u8,
    /// In [`Stream::kept`]: the entries of the parent's table that the later queens may take.
    pub(super) kept: Range<usize>,
    /// The first node that is not below it.
    pub(super) after: usize,
    /// In [`Stream::leaves`], if it is a leaf.
    pub(super) leaf: Option<usize>,
}

/// The placements that have the queens of one pass.
#[derive(Default)]
pub(super) struct Stream {
    pub(super) pass: Taken,
    /// The entries of the root's table, each as its square's two diagonals.
    pub(super) cells: Vec<[u8; 2]>,
    /// Each before those below it.
    pub(super) nodes: Vec<Node>,
    pub(super) kept: Vec<u8>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) records: Records,
}

/// The entry of each square in one node's table.
type Entries = [u8; ENTRIES];

/// Makes the streams of one batch.
pub(super) struct Builder<'a> {
    grid: &'a Grid,
    batch: &'a Batch,
    poll: Poll<'a>,
    columns: u32,
    fold: Fold,
    tail_rows: u32,
    tail_queens: usize,
    label_count: u32,
    /// By folded column set.
    labels: Vec<u16>,
    /// By block of counters. Empty if the stream serves one C.
    ranks: Vec<u8>,
    /// All tails, then for each level those that fit the queens so far.
    tails: Vec<Vec<Tail>>,
    singles: Vec<Fan<1>>,
    packer: Packer,
    stream: Stream,
}

impl<'a> Builder<'a> {
    /// The counters of the batch's set `s` and label `l` are block `s * labels.len() + l`.
    pub(super) fn new(
        grid: &'a Grid,
        batch: &'a Batch,
        band: &[Lines],
        labels: &[Lines],
        poll: Poll<'a>,
    ) -> Result<Self> {
        let (columns, fold) = (grid.columns[batch.colour], Fold::new(grid, batch.colour));
        let mut by_columns = fold.table(NO_LABEL)?;
        for (label, &set) in (0..).zip(labels) {
            by_columns[fold.of(set.of_colour(batch.colour, columns))] = label;
        }
        let key_rows: u32 = batch.key_rows.iter().map(|row| 1 << row).sum();
        let row_sets: Vec<u32> = batch
            .sets
            .iter()
            .map(|&set| band[set].of_colour(batch.colour, grid.rows[0]) ^ key_rows)
            .collect();
        let mut tails = vec![Vec::new(); batch.key_rows.len() + 2];
        tails[0] = tails::all(grid, batch.colour, &row_sets)?;
        Ok(Self {
            grid,
            batch,
            poll,
            columns,
            fold,
            tail_rows: row_sets.iter().fold(0, |all, rows| all | rows),
            // With no queen at all, a record names entry 0, which then holds every slot in use.
            tail_queens: (row_sets[0].count_ones() as usize).max(MIN_TAIL),
            label_count: labels.len() as u32,
            labels: by_columns,
            ranks: Vec::new(),
            tails,
            singles: Vec::new(),
            packer: Packer::default(),
            stream: Stream::default(),
        })
    }

    /// The stream of every pass, to serve all C.
    pub(super) fn all_ranked(mut self, term: &Term, band: &[Lines]) -> Result<Vec<Stream>> {
        let label_ranks: Vec<u8> =
            term.columns[self.batch.colour].iter().map(|set| rank(term, set.class) as u8).collect();
        self.ranks = memory::reserved(self.batch.sets.len() * label_ranks.len())?;
        for &set in &self.batch.sets {
            let set_rank = rank(term, band[set].class) as u8;
            self.ranks.extend(label_ranks.iter().map(|&rank| rank.max(set_rank)));
        }
        let mut streams = Vec::new();
        for pass in self.passes() {
            self.one(pass)?;
            let mut stream = std::mem::take(&mut self.stream);
            memory::shrink(&mut stream.records.fours)?;
            memory::shrink(&mut stream.records.twos)?;
            memory::shrink(&mut stream.records.ones)?;
            memory::push(&mut streams, stream)?;
        }
        Ok(streams)
    }

    /// The queens of each pass.
    pub(super) fn passes(&self) -> Vec<Taken> {
        let (grid, columns) = (self.grid, self.columns);
        self.batch.key_rows[..self.batch.pass_queens].iter().fold(vec![Taken::default()], |passes, &row| {
            let extended = |taken| {
                bits(grid.open(row, taken) & columns).map(move |column| grid.with_queen(taken, row, column))
            };
            passes.into_iter().flat_map(extended).collect()
        })
    }

    /// The stream of one pass.
    pub(super) fn one(&mut self, pass: Taken) -> Result<&Stream> {
        let (mut entries, mut cells) = ([0; ENTRIES], Vec::new());
        for (row, column) in self.squares(self.batch.pass_queens, pass) {
            entries[usize::from(cell(row, column))] = cells.len() as u8;
            cells.push(self.grid.diagonals(row, column));
        }
        if cells.is_empty() {
            cells.push([2 * self.grid.size as u8; 2]);
        }
        let stream = &mut self.stream;
        (stream.pass, stream.cells, stream.records.tail) = (pass, cells, self.tail_queens);
        stream.nodes.clear();
        stream.kept.clear();
        stream.leaves.clear();
        stream.records.fours.clear();
        stream.records.twos.clear();
        stream.records.ones.clear();
        self.grow(Node::default(), self.tails[0].len(), pass, &entries)?;
        Ok(&self.stream)
    }

    /// The squares that the queens after the first `placed` may take.
    fn squares(&self, placed: usize, taken: Taken) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let (grid, columns) = (self.grid, self.columns);
        let rows = self.batch.key_rows[placed..].iter().fold(self.tail_rows, |rows, row| rows | 1 << row);
        bits(rows).flat_map(move |row| bits(grid.open(row, taken) & columns).map(move |column| (row, column)))
    }

    /// Adds a node and all below it, unless they hold no record. `tails` tails fit its parent.
    fn grow(&mut self, node: Node, tails: usize, taken: Taken, entries: &Entries) -> Result<()> {
        let (level, kept_before) = (node.level, node.kept.start);
        let (index, leaves_before) = (self.stream.nodes.len(), self.stream.leaves.len());
        memory::push(&mut self.stream.nodes, node)?;
        let (above, below) = self.tails.split_at_mut(level + 1);
        let tails = tails::keep_fitting(&above[level][..tails], taken, self.fold, &mut below[0])?;

        let placed = self.batch.pass_queens + level;
        if let Some(&row) = self.batch.key_rows.get(placed) {
            self.poll.check()?;
            for column in bits(self.grid.open(row, taken) & self.columns) {
                let taken = self.grid.with_queen(taken, row, column);
                let (start, mut own_entries) = (self.stream.kept.len(), [0; ENTRIES]);
                memory::reserve(&mut self.stream.kept, ENTRIES)?;
                for (row, column) in self.squares(placed + 1, taken) {
                    own_entries[usize::from(cell(row, column))] = (self.stream.kept.len() - start) as u8;
                    self.stream.kept.push(entries[usize::from(cell(row, column))]);
                }
                let kept = start..self.stream.kept.len().next_multiple_of(WIDTH_STEP);
                self.stream.kept.resize(kept.end, 0);
                let queen = entries[usize::from(cell(row, column))];
                self.grow(
                    Node { level: level + 1, queen, kept, ..Node::default() },
                    tails,
                    taken,
                    &own_entries,
                )?;
            }
        } else {
            self.stream.nodes[index].leaf = Some(leaves_before);
            self.add_leaf(level, tails, taken, entries)?;
        }

        self.stream.nodes[index].after = self.stream.nodes.len();
        if self.stream.leaves.len() == leaves_before {
            self.stream.nodes.truncate(index);
            self.stream.kept.truncate(kept_before);
        }
        Ok(())
    }

    fn add_leaf(&mut self, level: usize, tails: usize, taken: Taken, entries: &Entries) -> Result<()> {
        memory::grow(&mut self.singles, tails, Fan { stem: 0, tips: [0] })?;
        let (singles, labels, label_count) = (&mut self.singles[..], &self.labels[..], self.label_count);
        let (key_columns, mut count) = (self.fold.of(taken.columns), 0);
        for tail in &self.tails[level + 1][..tails] {
            let label = labels[usize::from(tail.columns) | key_columns];
            let counters = u32::from(tail.set) * label_count + u32::from(label);
            let queens = u32::from_le_bytes(tail.cells.map(|cell| entries[usize::from(cell)]));
            singles[count] = Fan { stem: queens >> 8, tips: [counters << 16 | queens & 0xff] };
            count += usize::from(label != NO_LABEL);
        }
        if count == 0 {
            return Ok(());
        }
        let leaf = self.packer.pack(&self.singles[..count], &self.ranks, &mut self.stream.records)?;
        memory::push(&mut self.stream.leaves, leaf)
    }
}
