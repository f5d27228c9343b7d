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
    /// The line and the value.
    pub(super) size: Option<(u64, i64)>,
    pub(super) notation: Notation,
    items: Vec<(u64, Statement)>,
}

impl Draft {
    pub(super) fn push(&mut self, line: u64, item: Statement) -> Result<()> {
        memory::push(&mut self.items, (line, item))
    }

    /// The board, with only so many of the excluded diagonals. `line` is where the text ends.
    pub(super) fn board(&self, line: u64, diagonals: Option<usize>) -> Result<Board> {
        let (size_line, size) = self.size.ok_or_else(|| wrong(line, "the file does not give n"))?;
        let mut board = plain_board(size_line, size)?;
        let mut listed = 0;
        for &(line, item) in &self.items {
            let n = board.size();
            let off_board = |what: String, notation: Notation| {
                let numbering = format!("rows and columns count from {} here", notation.first());
                Error::OffBoard(format!("line {line}: {what} is off the {n} x {n} board ({numbering})"))
            };
            let square = |[row, column]: [i64; 2], notation: Notation| {
                notation
                    .square(row, column, n)
                    .ok_or_else(|| off_board(format!("square {row},{column}"), notation))
            };
            let written = match item {
                Statement::Queen(pair) => {
                    square(pair, self.notation).and_then(|at| board.add_queen(at.row, at.column))?;
                    continue;
                }
                Statement::Blocked(pair) | Statement::BlockedFromOne(pair) => {
                    let from_one = self.notation.one_based || matches!(item, Statement::BlockedFromOne(_));
                    square(pair, self.notation.one_based(from_one))
                        .and_then(|at| board.block(at.row, at.column))?;
                    continue;
                }
                Statement::Excluded(diagonal) => diagonal,
                Statement::ShiftedDifference(shifted) => Diagonal::Difference(shifted - (size - 1)),
            };
            let diagonal = match written {
                Diagonal::Sum(sum) => Diagonal::Sum(sum - 2 * i64::from(self.notation.first())),
                Diagonal::Difference(_) => written,
            };
            // A diagonal past those wanted must be on the board all the same.
            let is_wanted = diagonals.is_none_or(|wanted| listed < wanted);
            match if is_wanted { board.exclude(diagonal) } else { Board::new(n)?.exclude(diagonal) } {
                Err(Error::OffBoard(_)) => {
                    return Err(off_board(format!("the diagonal {written}"), self.notation));
                }
                result => result?,
            }
            listed += 1;
        }
        require_diagonals(diagonals, listed).map(|()| board)
    }
}

pub(super) fn plain_board(line: u64, size: i64) -> Result<Board> {
    match u32::try_from(size) {
        Ok(size) if size <= Board::MAX_SIZE => Board::new(size),
        _ if size < 0 => Err(wrong(line, format!("n = {size} is negative"))),
        _ => Err(too_large(line, format!("n = {size} is past the largest board, n = {}", Board::MAX_SIZE))),
    }
}

pub(super) fn require_diagonals(wanted: Option<usize>, listed: usize) -> Result<()> {
    match wanted {
        Some(wanted) if wanted > listed => Err(Error::InvalidArgument(format!(
            "the first {wanted} excluded diagonals were asked for, but the file lists {listed}"
        ))),
        _ => Ok(()),
    }
}
