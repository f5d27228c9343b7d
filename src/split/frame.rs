//! The coordinates in which both colours' joins look alike.
//!
//! Rows are bits of words. A queen on an even row stands on a label's column, and one on an odd row on a
//! lane's column. Lane column p lies between the label columns p + reach - 1 and p + reach.

use crate::plan::grid::{Grid, MAX_SIZE, bits};

/// The most label columns that lie left of the board, so that lanes need not be shifted.
pub(super) const MAX_REACH: usize = 3;

/// The most columns that labels range over.
pub(super) const MAX_WIDTH: usize = MAX_SIZE as usize / 2 + MAX_REACH;

/// Where the squares of one join lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<'a> {
    pub(super) grid: &'a Grid,
    pub(super) colour: usize,
    pub(super) reach: u32,
}

impl Frame<'_> {
    /// How many columns its labels range over.
    pub(super) fn width(&self) -> u32 {
        self.grid.length(self.colour) + self.reach
    }

    /// The label columns that are open in an even row.
    pub(super) fn open_in_even_row(&self, row: u32) -> u32 {
        self.grid.open(self.colour, 0, row)
    }

    /// The lane columns that are open in an odd row.
    pub(super) fn open_in_odd_row(&self, row: u32) -> u32 {
        if self.grid.is_plain() { !0 } else { lane_columns(self.colour, self.grid.open(self.colour, 1, row)) }
    }

    /// The rising and the falling diagonal of a square on a row of this parity, each as a number below 32.
    ///
    /// The numbers go round, as a join's rows and columns together can span more diagonals than that. But a count
    /// is that of one state, whose queens stand on one board. A colour has at most 32 diagonals of each kind there,
    /// in a row, so two of them never get the same number.
    pub(super) fn diagonals(&self, parity: u32, row: u32, column: u32) -> [u32; 2] {
        let column = column + parity * self.reach;
        [row + column, row + parity + 32 - column].map(|diagonal| diagonal % 32)
    }

    /// Those two as bits of a word, with the rising ones in its lower half.
    pub(super) fn square(&self, parity: u32, row: u32, column: u32) -> u64 {
        let [rising, falling] = self.diagonals(parity, row, column);
        1 << rising | 1 << 32 << falling
    }
}

/// A word of the board's columns, as lane columns. Black's lie right of the labels' columns of the same number.
pub(super) fn lane_columns(colour: usize, word: u32) -> u32 {
    word << (1 - colour)
}

/// What some queens leave to the others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Taken {
    pub(super) columns: u32,
    /// Bit row + column.
    sums: u64,
    /// Bit column - row + 31.
    differences: u64,
}

impl Taken {
    #[inline]
    pub(super) fn with_queen(self, row: u32, column: u32) -> Self {
        Self {
            columns: self.columns | 1 << column,
            sums: self.sums | 1 << (row + column),
            differences: self.differences | 1 << (column + 31 - row),
        }
    }

    /// Those of `columns` in which a queen on `row` would not be attacked.
    #[inline]
    pub(super) fn spared(self, row: u32, columns: u32) -> impl Iterator<Item = u32> + Clone {
        bits(columns & !(self.columns | (self.sums >> row | self.differences >> (31 - row)) as u32))
    }
}
