//! What is left of a board once its given queens stand.

use super::{Board, Diagonal, Square};
use crate::runtime::Poll;
use crate::{Error, Result, memory};

/// Up to this many free rows, a board past its limit is still searched for a line with no open square.
const INSPECTED_ROWS: usize = 1024;

/// The steps between two looks for a stop.
const RARELY: usize = 1 << 16;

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
        let Some((taken, given)) = Taken::by(board, poll)? else { return Ok(None) };
        let free = size as usize - given;
        if free > limit.max(INSPECTED_ROWS) {
            return Err(too_large(free));
        }

        let (mut rows, mut columns) = (memory::reserved(free)?, memory::reserved(free)?);
        rows.extend((0..size).filter(|&row| !taken.has(taken.row(row))));
        if size > RARELY as u32 {
            poll.check()?;
        }
        columns.extend((0..size).filter(|&column| !taken.has(taken.column(column))));
        let mut open = memory::reserved(free * free)?;
        for &column in &columns {
            let is_open =
                |&row: &u32| !taken.lines(Square { row, column }).iter().any(|&line| taken.has(line));
            open.extend(rows.iter().map(is_open));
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

impl Board {
    /// The row of each column's given queen, and 0 for a column with none.
    pub(crate) fn given_rows(&self) -> Result<Vec<u32>> {
        let mut rows = memory::filled(0, self.size() as usize)?;
        for queen in self.queens() {
            rows[queen.column as usize] = queen.row;
        }
        Ok(rows)
    }
}

fn check_rarely(step: usize, poll: Poll<'_>) -> Result<()> {
    if step % RARELY == RARELY - 1 { poll.check() } else { Ok(()) }
}

/// One bit for each row, column and diagonal: set if no further queen may stand on it.
struct Taken {
    size: usize,
    bits: Vec<u64>,
}

impl Taken {
    /// The lines that the board closes and its number of distinct given queens, unless they break a rule.
    fn by(board: &Board, poll: Poll<'_>) -> Result<Option<(Self, usize)>> {
        let size = board.size() as usize;
        let mut taken = Self { size, bits: memory::filled(0, (6 * size).div_ceil(64))? };
        for &diagonal in board.excluded() {
            taken.add(taken.diagonal(diagonal));
        }
        // A later queen in a column hides an earlier one here, which the loop then finds.
        let rows = if board.queens().is_empty() { Vec::new() } else { board.given_rows()? };
        let mut given = 0;
        for (step, &queen) in board.queens().iter().enumerate() {
            check_rarely(step, poll)?;
            if rows[queen.column as usize] != queen.row {
                return Ok(None);
            }
            if taken.has(taken.column(queen.column)) {
                continue;
            }
            let lines = taken.lines(queen);
            if lines.iter().any(|&line| taken.has(line)) {
                return Ok(None);
            }
            lines.into_iter().for_each(|line| taken.add(line));
            given += 1;
        }
        let has_queen = |square: &Square| {
            taken.has(taken.column(square.column)) && rows[square.column as usize] == square.row
        };
        Ok(if board.blocked().iter().any(has_queen) { None } else { Some((taken, given)) })
    }

    fn row(&self, row: u32) -> usize {
        row as usize
    }

    fn column(&self, column: u32) -> usize {
        self.size + column as usize
    }

    fn diagonal(&self, diagonal: Diagonal) -> usize {
        match diagonal {
            Diagonal::Sum(sum) => 2 * self.size + sum as usize,
            Diagonal::Difference(difference) => (5 * self.size as i64 + difference) as usize,
        }
    }

    fn lines(&self, square: Square) -> [usize; 4] {
        let (row, column) = (i64::from(square.row), i64::from(square.column));
        let [sum, difference] =
            [Diagonal::Sum(row + column), Diagonal::Difference(row - column)].map(|line| self.diagonal(line));
        [self.row(square.row), self.column(square.column), sum, difference]
    }

    fn has(&self, line: usize) -> bool {
        self.bits[line / 64] >> (line % 64) & 1 == 1
    }

    fn add(&mut self, line: usize) {
        self.bits[line / 64] |= 1 << (line % 64);
    }
}
