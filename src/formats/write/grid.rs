//! Queens on a board, as a grid.

use std::io::{self, Write};

use super::buffer::{PORTION, TextBuffer};
use super::misfit::{misfit, require_on_board};
use crate::formats::MAX_GRID_SIZE;
use crate::{Board, Diagonal, Error, Result, Square, memory};

/// A grid of `board` with its given queens and `queens`, which may be any number of them.
///
/// ```
/// let queen = nqueens::Square { row: 0, column: 1 };
/// assert_eq!(nqueens::text::grid(&nqueens::Board::new(2)?, &[queen])?, ". Q\n. .\n");
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn grid(board: &Board, queens: &[Square]) -> Result<String> {
    require_on_board(board, queens)?;
    let GridText(mut text) = GridText::new(board)?;
    for queen in board.queens().iter().chain(queens) {
        text[2 * (board.size() as usize * queen.row as usize + queen.column as usize)] = b'Q';
    }
    String::from_utf8(text).map_err(|error| Error::Internal(error.to_string()))
}

/// The text of the board without queens: each cell, then a space or the line's end.
pub(super) struct GridText(Vec<u8>);

impl GridText {
    pub(super) fn new(board: &Board) -> Result<Self> {
        if board.size() > MAX_GRID_SIZE {
            return Err(Error::TooLarge(format!(
                "n = {} is past the largest grid, n = {MAX_GRID_SIZE}",
                board.size()
            )));
        }
        let n = board.size() as usize;
        let mut text = memory::filled(b' ', 2 * n * n)?;
        text.iter_mut().step_by(2).for_each(|cell| *cell = b'.');
        (1..=n).for_each(|row| text[2 * n * row - 1] = b'\n');
        for square in board.blocked() {
            text[2 * (n * square.row as usize + square.column as usize)] = b'*';
        }
        let mut excluded = board.excluded().to_vec();
        excluded.sort_unstable();
        excluded.dedup();
        for diagonal in excluded {
            for row in 0..n {
                let column = match diagonal {
                    Diagonal::Sum(sum) => sum - row as i64,
                    Diagonal::Difference(difference) => row as i64 - difference,
                };
                if (0..n as i64).contains(&column) {
                    text[2 * (n * row + column as usize)] = b'*';
                }
            }
        }
        Ok(Self(text))
    }

    pub(super) fn write(&mut self, rows: &[u32], out: &mut TextBuffer<impl Write>) -> io::Result<()> {
        if rows.iter().any(|&row| row as usize >= rows.len()) {
            return Err(misfit());
        }
        let cells = || rows.iter().enumerate().map(|(column, &row)| 2 * (rows.len() * row as usize + column));
        let beneath: Vec<u8> = cells().map(|cell| std::mem::replace(&mut self.0[cell], b'Q')).collect();
        let written = self.0.chunks(PORTION).try_for_each(|part| out.push(part));
        cells().zip(beneath).for_each(|(cell, mark)| self.0[cell] = mark);
        written
    }
}
