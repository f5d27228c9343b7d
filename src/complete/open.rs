//! What a board leaves open once its given queens stand.

use std::collections::HashSet;

use super::meter::Meter;
use crate::board::{Bits, ClosedLines};
use crate::{Board, Result, Square, memory};

/// A board's closed lines and blocked squares, in a form that suits any size.
pub(super) struct Open {
    pub(super) lines: ClosedLines,
    blocked: Blocked,
}

/// The blocked squares, in whichever form takes less memory.
enum Blocked {
    Matrix(Bits),
    Set(HashSet<Square>),
}

impl Open {
    /// Writes the given queens to `rows`. `None` if they break a rule themselves.
    pub(super) fn new(board: &Board, rows: &mut [u32], meter: &Meter<'_>) -> Result<Option<Self>> {
        let blocked = Blocked::new(board, meter)?;
        meter.claim::<u8>(Bits::bytes(6 * rows.len()))?;
        Ok(ClosedLines::of(board, rows, meter.poll)?.map(|lines| Self { lines, blocked }))
    }

    /// Gives one more queen, if its square is open.
    pub(super) fn give(&mut self, queen: Square) -> bool {
        !self.is_blocked(queen) && self.lines.give(queen)
    }

    pub(super) fn size(&self) -> usize {
        self.lines.size()
    }

    pub(super) fn line_count(&self) -> usize {
        6 * self.size()
    }

    #[inline]
    pub(super) fn is_blocked(&self, square: Square) -> bool {
        match &self.blocked {
            Blocked::Matrix(bits) => {
                bits.contains(square.row as usize * self.size() + square.column as usize)
            }
            Blocked::Set(squares) => squares.contains(&square),
        }
    }

    #[inline]
    pub(super) fn allows(&self, square: Square) -> bool {
        self.lines.spare(square) && !self.is_blocked(square)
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
        for column in self.lines.free_columns() {
            meter.spend(1)?;
            rows.iter().try_for_each(|&row| offer(row, column))?;
        }
        for row in self.lines.free_rows() {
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
            Some(area) => Self::Matrix(meter.bits(area)?),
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
