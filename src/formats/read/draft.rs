//! A board as a file states it: the size and the numbering may come last.

use super::complaint::{too_large, wrong};
use crate::formats::Notation;
use crate::{Board, Diagonal, Error, Result, memory};

#[derive(Clone, Copy)]
pub(super) enum Statement {
    Queen([i64; 2]),
    Blocked([i64; 2]),
    /// CSPLib's blocked squares count from 1, whatever else the file holds.
    BlockedFromOne([i64; 2]),
    Excluded(Diagonal),
    /// CSPLib's row - column + n - 1.
    ShiftedDifference(i64),
}

#[derive(Default)]
pub(super) struct Draft {
    /// The line on which the board starts.
    pub(super) line: u64,
    /// The line that gives n, and its value.
    pub(super) size: Option<(u64, i64)>,
    pub(super) notation: Notation,
    pub(super) statements: Vec<(u64, Statement)>,
}

impl Draft {
    pub(super) fn push(&mut self, line: u64, statement: Statement) -> Result<()> {
        memory::push(&mut self.statements, (line, statement))
    }

    /// The board, with only so many of the excluded diagonals.
    pub(super) fn board(&self, diagonals: Option<usize>) -> Result<Board> {
        let (size_line, n) = self.size.ok_or_else(|| wrong(self.line, "the board does not give n"))?;
        let mut board = plain_board(size_line, n)?;
        // A diagonal past those wanted must be on the board all the same, so it goes on a spare one.
        let mut spare = board.clone();
        for &(line, statement) in &self.statements {
            let from_one = self.notation.one_based || matches!(statement, Statement::BlockedFromOne(_));
            let notation = self.notation.one_based(from_one);
            let off_board = |what: String| {
                let numbering = format!("rows and columns count from {} here", notation.first());
                Error::OffBoard(format!("line {line}: {what} is off the {n} x {n} board ({numbering})"))
            };
            let square = |[row, column]: [i64; 2]| {
                notation
                    .square(row, column, n as u32)
                    .ok_or_else(|| off_board(format!("square {row},{column}")))
            };
            let mut exclude = |diagonal: Diagonal| {
                let is_wanted = diagonals.is_none_or(|wanted| board.excluded().len() < wanted);
                match (if is_wanted { &mut board } else { &mut spare }).exclude(diagonal) {
                    Err(Error::OffBoard(_)) => {
                        Err(off_board(format!("the diagonal {}", notation.diagonal(diagonal))))
                    }
                    result => result,
                }
            };
            match statement {
                Statement::Queen(pair) => square(pair).and_then(|at| board.add_queen(at.row, at.column)),
                Statement::Blocked(pair) | Statement::BlockedFromOne(pair) => {
                    square(pair).and_then(|at| board.block(at.row, at.column))
                }
                Statement::Excluded(Diagonal::Sum(sum)) => {
                    exclude(Diagonal::Sum(sum - 2 * i64::from(from_one)))
                }
                Statement::Excluded(difference) => exclude(difference),
                Statement::ShiftedDifference(shifted) => exclude(Diagonal::Difference(shifted - (n - 1))),
            }?;
        }
        Ok(board)
    }
}

pub(super) fn plain_board(line: u64, size: i64) -> Result<Board> {
    match u32::try_from(size) {
        Ok(size) if size <= Board::MAX_SIZE => Board::new(size),
        _ if size < 0 => Err(wrong(line, format!("n = {size} is negative"))),
        _ => Err(too_large(line, format!("n = {size} is past the largest board, n = {}", Board::MAX_SIZE))),
    }
}
