//! A solution as a grid.

use std::io::{self, Write};

use super::{Buffer, CHUNK, misfit};
use crate::formats::MAX_GRID_SIZE;
use crate::{Board, Diagonal, Error, Result, memory};

/// The text of the board without queens: each cell, then a space or the line's end.
pub(super) struct Grid(Vec<u8>);

impl Grid {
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

    pub(super) fn write(&mut self, rows: &[u32], out: &mut Buffer<impl Write>) -> io::Result<()> {
        if rows.iter().any(|&row| row as usize >= rows.len()) {
            return Err(misfit());
        }
        let cells = || rows.iter().enumerate().map(|(column, &row)| 2 * (rows.len() * row as usize + column));
        let beneath: Vec<u8> = cells().map(|cell| std::mem::replace(&mut self.0[cell], b'Q')).collect();
        let written = self.0.chunks(CHUNK).try_for_each(|chunk| out.push(chunk));
        cells().zip(beneath).for_each(|(cell, mark)| self.0[cell] = mark);
        written
    }
}
