//! The one reduction of a board: which lines its given queens and excluded diagonals close.

use super::bits::Bits;
use super::description::{Board, Diagonal, Square};
use crate::Result;
use crate::runtime::Poll;

/// The steps between two looks for a stop.
const RARELY: usize = 1 << 16;

/// The lines on which no further queen may stand. Lines have one numbering: n rows, n columns, then 2n
/// places for each kind of diagonal.
pub(crate) struct ClosedLines {
    size: usize,
    closed: Bits,
    free_count: usize,
}

impl ClosedLines {
    /// Writes the given queens to `rows`, which holds `NO_QUEEN` for each column and may be empty if none
    /// is given. `None` if they break a rule.
    pub(crate) fn of(board: &Board, rows: &mut [u32], poll: Poll<'_>) -> Result<Option<Self>> {
        let size = board.size() as usize;
        let mut lines = Self { size, closed: Bits::new(6 * size)?, free_count: size };
        for (step, &diagonal) in board.excluded().iter().enumerate() {
            check_rarely(step, poll)?;
            lines.closed.insert(match diagonal {
                Diagonal::Sum(sum) => 2 * size + sum as usize,
                Diagonal::Difference(difference) => (5 * size as i64 + difference) as usize,
            });
        }
        for (step, &queen) in board.queens().iter().enumerate() {
            check_rarely(step, poll)?;
            let is_repeat = std::mem::replace(&mut rows[queen.column as usize], queen.row) == queen.row;
            if !is_repeat && !lines.give(queen) {
                return Ok(None);
            }
        }
        for (step, square) in board.blocked().iter().enumerate() {
            check_rarely(step, poll)?;
            if rows.get(square.column as usize) == Some(&square.row) {
                return Ok(None);
            }
        }
        Ok(Some(lines))
    }

    /// Closes the lines of one more queen, unless one of them is closed already.
    pub(crate) fn give(&mut self, queen: Square) -> bool {
        let is_safe = self.spare(queen);
        if is_safe {
            self.through(queen).into_iter().for_each(|line| self.closed.insert(line));
            self.free_count -= 1;
        }
        is_safe
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The number of rows without a given queen, and of columns.
    pub(crate) fn free_count(&self) -> usize {
        self.free_count
    }

    pub(crate) fn bits(&self) -> &Bits {
        &self.closed
    }

    /// A square's row, column, sum diagonal and difference diagonal.
    #[inline]
    pub(crate) fn through(&self, square: Square) -> [usize; 4] {
        let (size, row, column) = (self.size, square.row as usize, square.column as usize);
        [row, size + column, 2 * size + row + column, 5 * size + row - column]
    }

    /// Whether a square is on none of them. It may still be blocked.
    #[inline]
    pub(crate) fn spare(&self, square: Square) -> bool {
        !self.closed.contains_any(self.through(square))
    }

    pub(crate) fn free_rows(&self) -> impl Iterator<Item = u32> {
        self.free_from(0)
    }

    pub(crate) fn free_columns(&self) -> impl Iterator<Item = u32> {
        self.free_from(self.size)
    }

    fn free_from(&self, first: usize) -> impl Iterator<Item = u32> {
        self.closed.others(first..first + self.size).map(move |line| (line - first) as u32)
    }
}

pub(super) fn check_rarely(step: usize, poll: Poll<'_>) -> Result<()> {
    if step % RARELY == RARELY - 1 { poll.check() } else { Ok(()) }
}
