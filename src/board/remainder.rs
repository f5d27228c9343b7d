//! What is left of a board once its given queens stand.

use super::closed::{ClosedLines, check_rarely};
use super::description::{Board, NO_QUEEN, Square};
use crate::runtime::Poll;
use crate::{Error, Result, memory};

/// Up to this many free rows, a board past its limit is still searched for a line with no open square.
const INSPECTED_ROWS: usize = 1024;

/// The free rows and columns of a board, and the squares among them that can take a queen.
pub(crate) struct Remainder {
    /// The columns with no given queen, rising.
    pub(crate) columns: Vec<u32>,
    /// The rows with no given queen, rising.
    pub(crate) rows: Vec<u32>,
    open: Vec<bool>,
}

impl Remainder {
    /// `None` if the board plainly has no solution. Otherwise more than `limit` free rows are an
    /// error, which names `operation`.
    pub(crate) fn of(board: &Board, limit: usize, operation: &str, poll: Poll<'_>) -> Result<Option<Self>> {
        let too_large = |free: usize| {
            Error::TooLarge(format!("{operation} takes at most {limit} free rows, and this board has {free}"))
        };
        let size = board.size();
        if board.is_plain() && size as usize > limit {
            return Err(too_large(size as usize));
        }
        let given_columns = if board.queens().is_empty() { 0 } else { size as usize };
        let Some(closed) = ClosedLines::of(board, &mut memory::filled(NO_QUEEN, given_columns)?, poll)?
        else {
            return Ok(None);
        };
        let free = closed.free_count();
        if free > limit.max(INSPECTED_ROWS) {
            return Err(too_large(free));
        }

        let (mut rows, mut columns) = (memory::reserved(free)?, memory::reserved(free)?);
        rows.extend(closed.free_rows());
        columns.extend(closed.free_columns());
        let mut open = memory::reserved(free * free)?;
        for &column in &columns {
            open.extend(rows.iter().map(|&row| closed.spare(Square { row, column })));
        }
        for (step, square) in board.blocked().iter().enumerate() {
            check_rarely(step, poll)?;
            if let (Ok(column), Ok(row)) =
                (columns.binary_search(&square.column), rows.binary_search(&square.row))
            {
                open[column * free + row] = false;
            }
        }

        let remainder = Self { columns, rows, open };
        let has_room = |line| {
            (0..free).any(|row| remainder.is_open(line, row))
                && (0..free).any(|column| remainder.is_open(column, line))
        };
        match (0..free).all(has_room) {
            false => Ok(None),
            true if free > limit => Err(too_large(free)),
            true => Ok(Some(remainder)),
        }
    }

    /// Whether a queen may stand on a square, named by its indices in `columns` and `rows`.
    pub(crate) fn is_open(&self, column: usize, row: usize) -> bool {
        self.open[column * self.rows.len() + row]
    }
}
