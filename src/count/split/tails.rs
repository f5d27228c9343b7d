//! The placements on the rows of a batch that are not key rows.

use crate::count::grid::{Grid, Taken, bits};
use crate::count::kernel::MAX_TAIL;
use crate::{Result, memory};

/// One such placement, of one set A.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    diagonals: u64,
    /// Folded.
    pub(super) columns: u16,
    /// The set's place in the batch.
    pub(super) set: u16,
    /// Its queens, from the one on the outermost column inwards. The last fills any places left.
    pub(super) cells: [u8; MAX_TAIL],
}

/// Names a square within its quarter.
pub(super) fn cell(row: u32, column: u32) -> u8 {
    (row / 2 * 16 + column / 2) as u8
}

/// Packs sets of lines of one parity into at most 16 bits: the upper half goes between the lower half's bits.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    parity: usize,
    shift: u32,
}

impl Fold {
    pub(super) fn new(grid: &Grid, parity: usize) -> Self {
        Self { parity, shift: grid.size.div_ceil(2).saturating_sub(1) | 1 }
    }

    /// A table for every folded set.
    pub(super) fn table<T: Clone>(self, value: T) -> Result<Vec<T>> {
        memory::filled(value, 2 << self.shift)
    }

    pub(super) fn of(self, lines: u32) -> usize {
        let even = lines >> self.parity;
        ((even | even >> self.shift) & ((2 << self.shift) - 1)) as usize
    }
}

/// Every tail on each of `row_sets`, which are equally large, and the columns of one parity.
///
/// Those that differ only on their outermost column are adjacent. They make the fans, whose column
/// sets so have nearly the same class.
pub(super) fn all(grid: &Grid, parity: usize, row_sets: &[u32]) -> Result<Vec<Tail>> {
    struct Walk<'a> {
        grid: &'a Grid,
        folds: [Fold; 2],
        /// By folded rows: those that can be added on the way to a whole set, or that set's place.
        next: Vec<u32>,
        /// By column, the rows whose square is open.
        open: [u32; 32],
        tails: Vec<Tail>,
    }
    impl Walk<'_> {
        fn extend(
            &mut self,
            left: usize,
            rows: u32,
            columns: &[u32],
            taken: Taken,
            mut tail: Tail,
        ) -> Result<()> {
            let next = self.next[self.folds[0].of(rows)];
            for (place, &column) in columns.iter().enumerate() {
                for row in bits(next & self.open[column as usize] & !self.grid.attacked_rows(column, taken)) {
                    let (rows, taken) = (rows | 1 << row, self.grid.with_queen(taken, row, column));
                    if rows.is_power_of_two() {
                        tail.cells = [cell(row, column); MAX_TAIL];
                    }
                    tail.cells[left - 1] = cell(row, column);
                    if left > 1 {
                        self.extend(left - 1, rows, &columns[place + 1..], taken, tail)?;
                        continue;
                    }
                    tail.set = self.next[self.folds[0].of(rows)] as u16;
                    (tail.diagonals, tail.columns) =
                        (taken.diagonals(), self.folds[1].of(taken.columns) as u16);
                    memory::push(&mut self.tails, tail)?;
                }
            }
            Ok(())
        }
    }

    let queens = row_sets[0].count_ones() as usize;
    if queens == 0 {
        return Ok(vec![Tail::default()]);
    }
    let folds = [Fold::new(grid, 0), Fold::new(grid, parity)];
    let mut walk = Walk { grid, folds, next: folds[0].table(0)?, open: [0; 32], tails: Vec::new() };
    for (place, &rows) in (0..).zip(row_sets) {
        walk.next[folds[0].of(rows)] = place;
        let mut part = rows;
        while part != 0 {
            part = (part - 1) & rows;
            walk.next[folds[0].of(part)] |= rows ^ part;
        }
    }
    for row in bits(grid.rows[0]) {
        bits(grid.open(row, Taken::default())).for_each(|column| walk.open[column as usize] |= 1 << row);
    }
    let centre_out: Vec<u32> = grid.inwards(grid.columns[parity]).rev().collect();
    walk.extend(queens, 0, &centre_out, Taken::default(), Tail::default())?;
    Ok(walk.tails)
}

/// Makes `fitting` start with the tails that the queens `taken` do not attack, and returns their number.
pub(super) fn keep_fitting(
    tails: &[Tail],
    taken: Taken,
    fold: Fold,
    fitting: &mut Vec<Tail>,
) -> Result<usize> {
    let (diagonals, columns) = (taken.diagonals(), fold.of(taken.columns) as u16);
    memory::grow(fitting, tails.len(), Tail::default())?;
    let fitting = &mut fitting[..];
    // Whether a tail fits cannot be predicted, so this has no branch.
    let mut count = 0;
    for tail in tails {
        fitting[count] = *tail;
        count += usize::from(tail.diagonals & diagonals | u64::from(tail.columns & columns) == 0);
    }
    Ok(count)
}
