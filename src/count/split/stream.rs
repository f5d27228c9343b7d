//! Every placement on the even rows of a batch: a tree of key queens, with records of the other
//! queens at its leaves.

use std::ops::Range;

use super::batch::{Batch, lines_of};
use crate::count::grid::{Grid, Taken, bits};
use crate::count::kernel::{Block, MAX_TAIL, Records, WIDTH_STEP};
use crate::count::term::{Lines, Term};
use crate::job::Poll;
use crate::{Result, memory};

/// A stream that serves all C has each leaf's records in this many ranks, by the least C that needs them.
const RANKS: usize = 32;
const NO_LABEL: u16 = u16::MAX;

/// The rank of the records that a C of this class is the first to need. Most work is at high
/// classes, so ranks are finest there.
pub(super) fn rank(term: &Term, class: u32) -> usize {
    let sets = &term.columns[1];
    (RANKS * sets.partition_point(|set| set.class < class).pow(2) / sets.len().pow(2)).min(RANKS - 1)
}

/// One key queen. Its table is its parent's, narrowed.
pub(super) struct Node {
    /// The key queens above it and itself, less those of the pass. The root has none.
    pub(super) level: usize,
    /// The queen's square, as an entry of the parent's table.
    pub(super) queen: u16,
    /// In [`Stream::kept`]: the entries of the parent's table that the later queens may take.
    pub(super) kept: Range<usize>,
    /// The first node that is not below it.
    pub(super) after: usize,
    /// For a leaf, in [`Stream::bounds`]: where its records start. The end of each rank follows.
    pub(super) bounds: Option<usize>,
}

/// The placements that have the queens of one pass.
#[derive(Default)]
pub(super) struct Stream {
    pub(super) pass: Taken,
    /// The entries of the root's table, each as its square's two diagonals.
    pub(super) cells: Vec<[u16; 2]>,
    /// Each before those below it.
    pub(super) nodes: Vec<Node>,
    pub(super) kept: Vec<u16>,
    pub(super) bounds: Vec<u32>,
    pub(super) records: Records,
}

/// A placement on the rows of one set A that are not key rows.
#[derive(Clone, Copy, Default)]
struct Tail {
    diagonals: u64,
    columns: u16,
    first_counter: u16,
    cells: [u8; MAX_TAIL],
}

/// The entry of each square in one node's table.
type Entries = [u16; 256];

fn cell(row: u32, column: u32) -> u8 {
    (row / 2 * 16 + column / 2) as u8
}

/// Makes the streams of one batch.
pub(super) struct Builder<'a> {
    grid: &'a Grid,
    batch: &'a Batch,
    poll: Poll<'a>,
    columns: u32,
    tail_rows: u32,
    tail: usize,
    /// By folded column set.
    labels: Vec<u16>,
    /// By counter. Empty if the stream serves one C.
    ranks: Vec<u8>,
    /// All tails, then by level those that fit the queens so far.
    tails: Vec<Vec<Tail>>,
    stream: Stream,
    words: Vec<u16>,
    unranked: Vec<u16>,
}

impl<'a> Builder<'a> {
    /// The counter of set `s` of the batch and label `l` is `s * labels.len() + l`.
    pub(super) fn new(
        grid: &'a Grid,
        batch: &'a Batch,
        band: &[Lines],
        labels: &[Lines],
        poll: Poll<'a>,
    ) -> Result<Self> {
        let mut builder = Self {
            grid,
            batch,
            poll,
            columns: grid.columns[batch.colour],
            tail_rows: 0,
            tail: 1,
            labels: memory::filled(NO_LABEL, 2 << fold_shift(grid))?,
            ranks: Vec::new(),
            tails: vec![Vec::new(); batch.key_rows.len() + 2],
            stream: Stream::default(),
            words: Vec::new(),
            unranked: Vec::new(),
        };
        for (label, &set) in (0..).zip(labels) {
            let folded = builder.fold(lines_of(batch.colour, set, builder.columns));
            builder.labels[usize::from(folded)] = label;
        }
        let key_rows: u32 = batch.key_rows.iter().map(|row| 1 << row).sum();
        for (index, &set) in band[batch.sets.clone()].iter().enumerate() {
            let rows = lines_of(batch.colour, set, grid.rows[0]) ^ key_rows;
            builder.tail_rows |= rows;
            // With no queen at all, a record names entry 0, which then holds every slot in use.
            builder.tail = builder.tail.max(rows.count_ones() as usize);
            let start = Tail { first_counter: (index * labels.len()) as u16, ..Tail::default() };
            builder.add_tails(rows, Taken::default(), start)?;
        }
        Ok(builder)
    }

    /// The stream of every pass, to serve all C.
    pub(super) fn all_ranked(mut self, term: &Term, band: &[Lines]) -> Result<Vec<Stream>> {
        let label_ranks: Vec<usize> =
            term.columns[self.batch.colour].iter().map(|set| rank(term, set.class)).collect();
        self.ranks.try_reserve_exact(self.batch.sets.len() * label_ranks.len())?;
        for set in &band[self.batch.sets.clone()] {
            let set_rank = rank(term, set.class);
            self.ranks.extend(label_ranks.iter().map(|&rank| rank.max(set_rank) as u8));
        }
        let mut streams = Vec::new();
        for pass in self.passes() {
            self.grow_stream(pass)?;
            self.words.shrink_to_fit();
            self.stream.records = Records::new(std::mem::take(&mut self.words), self.tail);
            streams.push(std::mem::take(&mut self.stream));
        }
        Ok(streams)
    }

    /// The stream of one pass. Its records all have rank 0.
    pub(super) fn one(&mut self, pass: Taken) -> Result<&Stream> {
        self.words = std::mem::take(&mut self.stream.records).into_words();
        self.grow_stream(pass)?;
        self.stream.records = Records::new(std::mem::take(&mut self.words), self.tail);
        Ok(&self.stream)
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

    /// A set of columns of one parity in at most 16 bits: the upper half goes between the lower half's bits.
    fn fold(&self, columns: u32) -> u16 {
        let (even, shift) = (columns >> self.batch.colour, fold_shift(self.grid));
        ((even | even >> shift) & ((2 << shift) - 1)) as u16
    }

    fn add_tails(&mut self, rows: u32, taken: Taken, mut tail: Tail) -> Result<()> {
        if rows == 0 {
            let whole = Tail { diagonals: taken.diagonals(), columns: self.fold(taken.columns), ..tail };
            return memory::push(&mut self.tails[0], whole);
        }
        let row = rows.trailing_zeros();
        for column in bits(self.grid.open(row, taken) & self.columns) {
            tail.cells[rows.count_ones() as usize - 1] = cell(row, column);
            self.add_tails(rows & (rows - 1), self.grid.with_queen(taken, row, column), tail)?;
        }
        Ok(())
    }

    /// The squares that the queens after the first `placed` may take.
    fn squares(&self, placed: usize, taken: Taken) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let (grid, columns) = (self.grid, self.columns);
        let rows = self.batch.key_rows[placed..].iter().fold(self.tail_rows, |rows, row| rows | 1 << row);
        bits(rows).flat_map(move |row| bits(grid.open(row, taken) & columns).map(move |column| (row, column)))
    }

    fn grow_stream(&mut self, pass: Taken) -> Result<()> {
        let mut entries = [0; 256];
        let mut cells = Vec::new();
        for (row, column) in self.squares(self.batch.pass_queens, pass) {
            entries[usize::from(cell(row, column))] = cells.len() as u16;
            cells.push(self.grid.diagonals(row, column));
        }
        if cells.is_empty() {
            cells.push([2 * self.grid.size as u16; 2]);
        }
        (self.stream.pass, self.stream.cells) = (pass, cells);
        self.stream.nodes.clear();
        self.stream.kept.clear();
        self.stream.bounds.clear();
        self.words.clear();
        self.grow(Node { level: 0, queen: 0, kept: 0..0, after: 0, bounds: None }, pass, &entries)
    }

    /// Adds a node and all below it, unless they hold no record.
    fn grow(&mut self, node: Node, taken: Taken, entries: &Entries) -> Result<()> {
        let (level, kept_before) = (node.level, node.kept.start);
        let (index, words_before) = (self.stream.nodes.len(), self.words.len());
        memory::push(&mut self.stream.nodes, node)?;
        self.keep_fitting_tails(level, taken)?;

        let placed = self.batch.pass_queens + level;
        if let Some(&row) = self.batch.key_rows.get(placed) {
            self.poll.check()?;
            for column in bits(self.grid.open(row, taken) & self.columns) {
                let taken = self.grid.with_queen(taken, row, column);
                let (start, mut own_entries) = (self.stream.kept.len(), [0; 256]);
                self.stream.kept.try_reserve(entries.len())?;
                for (row, column) in self.squares(placed + 1, taken) {
                    own_entries[usize::from(cell(row, column))] = (self.stream.kept.len() - start) as u16;
                    self.stream.kept.push(entries[usize::from(cell(row, column))]);
                }
                let kept = start..self.stream.kept.len().next_multiple_of(WIDTH_STEP);
                self.stream.kept.resize(kept.end, 0);
                let queen = entries[usize::from(cell(row, column))];
                self.grow(
                    Node { level: level + 1, queen, kept, after: 0, bounds: None },
                    taken,
                    &own_entries,
                )?;
            }
        } else {
            self.stream.nodes[index].bounds = Some(self.stream.bounds.len());
            let add = [
                Self::add_records::<2>,
                Self::add_records::<3>,
                Self::add_records::<4>,
                Self::add_records::<5>,
            ];
            add[self.tail - 1](self, level, taken, entries)?;
        }

        self.stream.nodes[index].after = self.stream.nodes.len();
        if self.words.len() == words_before {
            self.stream.nodes.truncate(index);
            self.stream.kept.truncate(kept_before);
        }
        Ok(())
    }

    fn keep_fitting_tails(&mut self, level: usize, taken: Taken) -> Result<()> {
        let (diagonals, columns) = (taken.diagonals(), self.fold(taken.columns));
        let (above, below) = self.tails.split_at_mut(level + 1);
        let (tails, fitting) = (&above[level], &mut below[0]);
        fitting.try_reserve_exact(tails.len().saturating_sub(fitting.len()))?;
        fitting.resize(tails.len(), Tail::default());
        // Whether a tail fits cannot be predicted, so this loop and the next have no branch.
        let mut count = 0;
        for tail in tails {
            fitting[count] = *tail;
            count += usize::from(tail.diagonals & diagonals | u64::from(tail.columns & columns) == 0);
        }
        fitting.truncate(count);
        Ok(())
    }

    fn add_records<const WORDS: usize>(
        &mut self,
        level: usize,
        taken: Taken,
        entries: &Entries,
    ) -> Result<()> {
        let (tails, key_columns) = (&self.tails[level + 1], self.fold(taken.columns));
        let start = self.words.len() / WORDS;
        let out = if self.ranks.is_empty() { &mut self.words } else { &mut self.unranked };
        let before = out.len();
        out.try_reserve(tails.len() * WORDS)?;
        out.resize(before + tails.len() * WORDS, 0);
        let (records, mut count) = (out[before..].as_chunks_mut::<WORDS>().0, 0);
        for tail in tails {
            let label = self.labels[usize::from(tail.columns | key_columns)];
            records[count] = std::array::from_fn(|word| match tail.cells[..WORDS - 1].get(word) {
                Some(&cell) => entries[usize::from(cell)] * size_of::<Block>() as u16,
                None => tail.first_counter.wrapping_add(label),
            });
            count += usize::from(label != NO_LABEL);
        }
        out.truncate(before + count * WORDS);
        if count == 0 {
            return Ok(());
        }

        self.stream.bounds.try_reserve(RANKS + 1)?;
        self.stream.bounds.push(start as u32);
        if self.ranks.is_empty() {
            self.stream.bounds.push((start + count) as u32);
            return Ok(());
        }
        let records = self.unranked.as_chunks::<WORDS>().0;
        let rank_of = |record: &[u16; WORDS]| usize::from(self.ranks[usize::from(record[WORDS - 1])]) % RANKS;
        let (mut next, mut end) = ([0; RANKS], start);
        records.iter().for_each(|record| next[rank_of(record)] += 1);
        for next in &mut next {
            (*next, end) = (end, end + *next);
            self.stream.bounds.push(end as u32);
        }
        self.words.try_reserve(count * WORDS)?;
        self.words.resize(end * WORDS, 0);
        let ranked = self.words.as_chunks_mut::<WORDS>().0;
        for record in records {
            ranked[next[rank_of(record)]] = *record;
            next[rank_of(record)] += 1;
        }
        self.unranked.clear();
        Ok(())
    }
}

fn fold_shift(grid: &Grid) -> u32 {
    grid.size.div_ceil(2).saturating_sub(1) | 1
}
