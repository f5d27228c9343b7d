//! The placements on the rows of a batch that are not key rows.

use crate::plan::grid::{Grid, Taken, bits};
use crate::split::kernel::MAX_TAIL;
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
    let queens = row_sets[0].count_ones() as usize;
    if queens == 0 {
        return Ok(vec![Tail::default()]);
    }
    let folds = [Fold::new(grid, 0), Fold::new(grid, parity)];
    let mut walk =
        Walk { folds, next: folds[0].table(0)?, open: [0; 32], diagonals: [[0; 16]; 16], tails: Vec::new() };
    for (place, &rows) in (0..).zip(row_sets) {
        walk.next[folds[0].of(rows)] = place;
        let mut part = rows;
        while part != 0 {
            part = (part - 1) & rows;
            walk.next[folds[0].of(part)] |= rows ^ part;
        }
    }
    for row in bits(grid.rows[0]) {
        for column in bits(grid.open(row, Taken::default()) & grid.columns[parity]) {
            walk.open[column as usize] |= 1 << row;
            walk.diagonals[column as usize / 2][row as usize / 2] =
                grid.with_queen(Taken::default(), row, column).diagonals();
        }
    }
    let centre_out: Vec<u32> = grid.inwards(grid.columns[parity]).rev().collect();
    walk.extend(queens, 0, &centre_out, Tail::default())?;
    Ok(walk.tails)
}

/// Places a tail's queens column by column.
struct Walk {
    /// Of the rows and of the columns.
    folds: [Fold; 2],
    /// By folded rows: those that can be added on the way to a whole set, or that set's place.
    next: Vec<u32>,
    /// By column, the rows whose square is open.
    open: [u32; 32],
    /// By half the column and half the row.
    diagonals: [[u64; 16]; 16],
    tails: Vec<Tail>,
}

impl Walk {
    /// Adds `left` queens on some of `columns` to `start`, whose own are on `rows`.
    fn extend(&mut self, left: usize, rows: u32, columns: &[u32], start: Tail) -> Result<()> {
        let next = self.next[self.folds[0].of(rows)];
        memory::reserve(&mut self.tails, columns.len() * next.count_ones() as usize)?;
        for (place, &column) in columns[..(columns.len() + 1).saturating_sub(left)].iter().enumerate() {
            let taken_columns = start.columns | self.folds[1].of(1 << column) as u16;
            for row in bits(next & self.open[column as usize]) {
                let own = self.diagonals[column as usize / 2 % 16][row as usize / 2 % 16];
                let mut tail = Tail { diagonals: start.diagonals | own, columns: taken_columns, ..start };
                let (rows, fits) = (rows | 1 << row, start.diagonals & own == 0);
                let earlier = if start.columns == 0 {
                    u32::from_le_bytes([cell(row, column); MAX_TAIL])
                } else {
                    u32::from_le_bytes(start.cells)
                };
                tail.cells = (earlier << 8 | u32::from(cell(row, column))).to_le_bytes();
                if left == 1 {
                    // Most tails end here, and whether one fits cannot be predicted.
                    tail.set = self.next[self.folds[0].of(rows)] as u16;
                    self.tails.push(tail);
                    self.tails.truncate(self.tails.len() - usize::from(!fits));
                } else if fits {
                    self.extend(left - 1, rows, &columns[place + 1..], tail)?;
                }
            }
        }
        Ok(())
    }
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
