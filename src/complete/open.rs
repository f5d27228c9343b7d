//! What a board leaves open once its given queens stand.

use std::collections::HashSet;

use super::bits::Bits;
use super::meter::Meter;
use crate::{Board, Diagonal, Result, Square, memory};

/// Stands for a column's row, or a line's queen, where there is none.
pub(super) const EMPTY: u32 = u32::MAX;

/// Lines have one numbering: n rows, n columns, then 2n places for each kind of diagonal.
pub(super) struct Open {
    size: usize,
    /// The lines that are excluded or hold a given queen.
    closed: Bits,
    blocked: Blocked,
    free_count: usize,
}

/// Whichever form is smaller.
enum Blocked {
    Matrix(Bits),
    Set(HashSet<Square>),
}

impl Open {
    /// Writes the given queens to `rows`. `None` if they break a rule themselves.
    pub(super) fn new(board: &Board, rows: &mut [u32], meter: &Meter<'_>) -> Result<Option<Self>> {
        let size = board.size() as usize;
        let blocked = Blocked::new(board, meter)?;
        let mut open = Self { size, closed: Bits::new(6 * size, meter)?, blocked, free_count: size };
        for &diagonal in board.excluded() {
            meter.spend(1)?;
            open.closed.insert(match diagonal {
                Diagonal::Sum(sum) => 2 * size + sum as usize,
                Diagonal::Difference(difference) => (5 * size as i64 + difference) as usize,
            });
        }
        for &queen in board.queens() {
            meter.spend(8)?;
            let is_repeat = std::mem::replace(&mut rows[queen.column as usize], queen.row) == queen.row;
            if !is_repeat && !open.give(queen) {
                return Ok(None);
            }
        }
        Ok(Some(open))
    }

    /// Gives one more queen, if its square is open.
    pub(super) fn give(&mut self, queen: Square) -> bool {
        let is_open = self.allows(queen);
        if is_open {
            self.lines(queen).into_iter().for_each(|line| self.closed.insert(line));
            self.free_count -= 1;
        }
        is_open
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn line_count(&self) -> usize {
        6 * self.size
    }

    /// The number of rows without a given queen, and of columns.
    pub(super) fn free_count(&self) -> usize {
        self.free_count
    }

    pub(super) fn closed(&self) -> &Bits {
        &self.closed
    }

    /// A square's row, column, sum diagonal and difference diagonal.
    #[inline]
    pub(super) fn lines(&self, square: Square) -> [usize; 4] {
        let (size, row, column) = (self.size, square.row as usize, square.column as usize);
        [row, size + column, 2 * size + row + column, 5 * size + row - column]
    }

    #[inline]
    pub(super) fn is_blocked(&self, square: Square) -> bool {
        match &self.blocked {
            Blocked::Matrix(bits) => bits.contains(square.row as usize * self.size + square.column as usize),
            Blocked::Set(squares) => squares.contains(&square),
        }
    }

    #[inline]
    pub(super) fn allows(&self, square: Square) -> bool {
        !self.closed.contains_any(self.lines(square)) && !self.is_blocked(square)
    }

    pub(super) fn free_rows(&self) -> impl Iterator<Item = u32> {
        self.free_from(0)
    }

    pub(super) fn free_columns(&self) -> impl Iterator<Item = u32> {
        self.free_from(self.size)
    }

    fn free_from(&self, first: usize) -> impl Iterator<Item = u32> {
        self.closed.others(first..first + self.size).map(move |line| (line - first) as u32)
    }

    /// Visits once each open square in any of these rows and columns, which are in ascending order.
    pub(super) fn visit_squares(
        &self,
        rows: &[u32],
        columns: &[u32],
        meter: &Meter<'_>,
        mut visit: impl FnMut(Square) -> Result<()>,
    ) -> Result<()> {
        let mut offer = |row, column| {
            meter.spend(1)?;
            let square = Square { row, column };
            if self.allows(square) { visit(square) } else { Ok(()) }
        };
        for column in self.free_columns() {
            meter.spend(1)?;
            rows.iter().try_for_each(|&row| offer(row, column))?;
        }
        for row in self.free_rows() {
            meter.spend(1)?;
            if rows.binary_search(&row).is_err() {
                columns.iter().try_for_each(|&column| offer(row, column))?;
            }
        }
        Ok(())
    }
}

impl Blocked {
    fn new(board: &Board, meter: &Meter<'_>) -> Result<Self> {
        /// A table has under 16/7 places for each square, of 9 bytes each.
        const SET_BYTES_PER_SQUARE: usize = 21;
        let (size, squares) = (board.size() as usize, board.blocked());
        let set_bytes = squares.len().saturating_mul(SET_BYTES_PER_SQUARE);
        let mut blocked = match size.checked_mul(size).filter(|area| area / 8 <= set_bytes) {
            Some(area) => Self::Matrix(Bits::new(area, meter)?),
            None => {
                meter.claim::<u8>(set_bytes)?;
                let mut set = HashSet::new();
                memory::leaving_spare(|| set.try_reserve(squares.len()))?;
                Self::Set(set)
            }
        };
        for &square in squares {
            meter.spend(8)?;
            match &mut blocked {
                Self::Matrix(bits) => bits.insert(square.row as usize * size + square.column as usize),
                Self::Set(set) => drop(set.insert(square)),
            }
        }
        Ok(blocked)
    }
}
