//! The placements of one quarter, sorted as a kernel needs them.

use std::cmp::Reverse;

use super::Fault;
use crate::plan::grid::{Grid, Taken, bits};
use crate::runtime::Poll;
use crate::{Result, memory};

/// The host memory that a placement takes while it is sorted.
pub(super) const BYTES_PER_PLACEMENT: usize = 18;

/// Numbers one colour's diagonals from the longest on, so that a placement's key is its lowest bits.
pub(super) struct Diagonals<'a> {
    grid: &'a Grid,
    numbers: [u8; 64],
}

impl<'a> Diagonals<'a> {
    pub(super) fn new(grid: &'a Grid, colour: usize) -> Self {
        let mut lengths = [0; 64];
        for parity in 0..2 {
            for row in bits(grid.rows[parity]) {
                let squares = bits(grid.columns[parity ^ colour]);
                squares
                    .flat_map(|column| grid.diagonals(row, column))
                    .for_each(|line| lengths[usize::from(line)] += 1);
            }
        }
        let mut order: [usize; 64] = std::array::from_fn(|line| line);
        order.sort_by_key(|&line| Reverse(lengths[line]));
        let mut numbers = [0; 64];
        (0..).zip(order).for_each(|(number, line)| numbers[line] = number);
        Self { grid, numbers }
    }

    pub(super) fn of(&self, row: u32, column: u32) -> [u8; 2] {
        self.grid.diagonals(row, column).map(|line| self.numbers[usize::from(line)])
    }

    pub(super) fn mask(&self, row: u32, column: u32) -> u64 {
        self.of(row, column).iter().map(|number| 1 << number).sum()
    }
}

/// A set of lines of one parity, with line x at bit x / 2.
pub(super) fn packed(lines: u32) -> usize {
    bits(lines).map(|line| 1 << (line / 2)).sum()
}

/// Words in the order of a small number: bucket i is `words[starts[i]..starts[i + 1]]`.
pub(super) struct Buckets {
    pub(super) words: Vec<u64>,
    pub(super) starts: Vec<u32>,
}

/// The placements on one set of rows and any of some sets of columns, each as a word.
pub(super) struct Placements<'a> {
    grid: &'a Grid,
    poll: Poll<'a>,
    /// Each row, with what a queen in each of its columns adds to the word.
    rows: Vec<(u32, [u64; 32])>,
    /// By packed columns so far: those that lead on to a wanted set.
    next_columns: Vec<u32>,
    /// By packed set.
    label_of: Vec<u16>,
    room: usize,
    words: Vec<u64>,
    labels: Vec<u16>,
}

impl<'a> Placements<'a> {
    /// `wanted` gives the column sets, each with a label. `word` takes a queen's number, row and column,
    /// and is asked about the columns of `parity` only. More than `room` placements are [`Fault::Outgrown`].
    pub(super) fn find(
        grid: &'a Grid,
        (rows, parity): (u32, usize),
        wanted: impl Iterator<Item = (usize, u32)>,
        word: impl Fn(usize, u32, u32) -> u64,
        room: usize,
        poll: Poll<'a>,
    ) -> Result<Self, Fault> {
        let row_words = |(queen, row)| {
            let mut words = [0; 32];
            bits(grid.columns[parity]).for_each(|column| words[column as usize] = word(queen, row, column));
            (row, words)
        };
        let subsets = 1 << grid.size.div_ceil(2);
        let mut all = Self {
            grid,
            poll,
            rows: bits(rows).enumerate().map(row_words).collect(),
            next_columns: memory::filled(0, subsets)?,
            label_of: memory::filled(0, subsets)?,
            room,
            words: memory::reserved(room)?,
            labels: memory::reserved(room)?,
        };
        let mut is_wanted = false;
        for (label, columns) in wanted {
            all.label_of[packed(columns)] = label as u16;
            all.lead_to(packed(columns), parity);
            is_wanted = true;
        }
        if rows != 0 {
            all.extend(0, Taken::default(), 0, 0)?;
        } else if is_wanted {
            // An empty quarter has one placement.
            memory::push(&mut all.words, 0)?;
            memory::push(&mut all.labels, all.label_of[0])?;
        }
        Ok(all)
    }

    fn lead_to(&mut self, columns: usize, parity: usize) {
        for last in bits(columns as u32) {
            let before = columns ^ 1 << last;
            let is_new = self.next_columns[before] == 0;
            self.next_columns[before] |= 1 << (2 * last as usize + parity);
            if is_new {
                self.lead_to(before, parity);
            }
        }
    }

    fn extend(&mut self, queen: usize, taken: Taken, columns: usize, word: u64) -> Result<(), Fault> {
        let (row, left) = (self.rows[queen].0, self.rows.len() - queen);
        if left == 1 {
            return self.finish(taken, columns, word);
        } else if left > 5 {
            self.poll.check()?;
        }
        for column in bits(self.grid.open(row, taken) & self.next_columns[columns]) {
            let (taken, columns) = (self.grid.with_queen(taken, row, column), columns | 1 << (column / 2));
            let word = word | self.rows[queen].1[column as usize];
            if left == 2 {
                self.finish(taken, columns, word)
            } else {
                self.extend(queen + 1, taken, columns, word)
            }?;
        }
        Ok(())
    }

    /// Adds the last queen.
    #[inline(always)]
    fn finish(&mut self, taken: Taken, columns: usize, word: u64) -> Result<(), Fault> {
        let (row, words) = &self.rows[self.rows.len() - 1];
        for column in bits(self.grid.open(*row, taken) & self.next_columns[columns]) {
            if self.words.len() == self.room {
                return Err(Fault::Outgrown);
            }
            self.words.push(word | words[column as usize]);
            self.labels.push(self.label_of[columns | 1 << (column / 2)]);
        }
        Ok(())
    }

    /// Sorts them into `buckets`. `place` takes a label and a word, and gives a bucket and what to store.
    pub(super) fn sorted(
        self,
        buckets: usize,
        place: impl Fn(usize, u64) -> (usize, u64),
    ) -> Result<Buckets> {
        const BETWEEN_CHECKS: usize = 1 << 18;
        let for_each = |visit: &mut dyn FnMut(&[u16], &[u64])| {
            let mut parts = self.labels.chunks(BETWEEN_CHECKS).zip(self.words.chunks(BETWEEN_CHECKS));
            parts.try_for_each(|(labels, words)| self.poll.check().map(|()| visit(labels, words)))
        };
        // Entry i + 1 is bucket i's next free place, which ends up as the start of bucket i + 1.
        let mut starts = memory::filled(0u32, buckets + 2)?;
        for_each(&mut |labels, words| {
            labels.iter().zip(words).for_each(|(&label, &word)| starts[place(label.into(), word).0 + 2] += 1);
        })?;
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut sorted = memory::filled(0, self.words.len())?;
        for_each(&mut |labels, words| {
            for (&label, &word) in labels.iter().zip(words) {
                let (bucket, word) = place(label.into(), word);
                sorted[starts[bucket + 1] as usize] = word;
                starts[bucket + 1] += 1;
            }
        })?;
        starts.pop();
        Ok(Buckets { words: sorted, starts })
    }
}
