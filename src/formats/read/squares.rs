//! Gathers the squares of queens into placements, for pairs and chess names.

use super::complaint::{too_large, wrong};
use super::draft::plain_board;
use super::page::{Content, Page};
use crate::{Board, Result, memory};

/// The smallest board past n = 1 that has a solution.
const FEWEST: usize = 4;

pub(super) struct QueenSquares {
    /// Whether a square is a rank and a file, from 1 at the bottom left.
    is_chess: bool,
    squares: Vec<[i64; 2]>,
    /// The size of the smallest board that holds them.
    extent: i64,
    first_line: u64,
    /// The size that the file last gave, with its line.
    size: Option<(u64, i64)>,
}

impl QueenSquares {
    pub(super) fn new(is_chess: bool) -> Self {
        Self { is_chess, squares: Vec::new(), extent: 0, first_line: 0, size: None }
    }

    pub(super) fn push(&mut self, line: u64, square: [i64; 2], page: &mut Page<'_>) -> Result<()> {
        if self.squares.is_empty() {
            (self.first_line, self.extent) = (line, 0);
            self.size = page.size.take().or(self.size);
        }
        if self.squares.len() == Board::MAX_SIZE as usize {
            return Err(too_large(line, format!("a placement may have at most {} queens", Board::MAX_SIZE)));
        }
        if self.squares.len().is_multiple_of(1 << 20) {
            page.renew();
        }
        self.extent = self.extent.max(square[0].max(square[1]) + 1 - self.first(page));
        memory::push(&mut self.squares, square)
    }

    fn first(&self, page: &Page<'_>) -> i64 {
        if self.is_chess { 1 } else { page.notation.first().into() }
    }

    /// Marks a place where a placement may end, such as a blank line. It does if it is whole.
    pub(super) fn pause(&mut self, page: &mut Page<'_>) -> Result<()> {
        let count = self.squares.len();
        let is_whole = match self.size {
            Some((_, size)) => count as i64 >= size,
            None => count >= FEWEST && count as i64 >= self.extent,
        };
        if is_whole && !page.is_board { self.close(page, false) } else { Ok(()) }
    }

    /// Hands over the placement. `is_enclosed` says whether brackets show which queens belong to it.
    pub(super) fn close(&mut self, page: &mut Page<'_>, is_enclosed: bool) -> Result<()> {
        if self.squares.is_empty() {
            return Ok(());
        }
        let (line, notation) = (self.first_line, page.notation.one_based(self.first(page) == 1));
        let (size_line, size) = self.size.unwrap_or((line, self.squares.len() as i64));
        let mut board = plain_board(size_line, size)?;
        self.require_certain(page, size, is_enclosed)?;
        for [row, column] in std::mem::take(&mut self.squares) {
            let from_top = if self.is_chess { size + 1 - row } else { row };
            let Some(square) = notation.square(from_top, column, board.size()) else {
                let place = if self.is_chess {
                    format!("rank {row}, file {column}")
                } else {
                    format!("{row},{column}")
                };
                let fault = format!("the queen at {place} is off the {size} x {size} board");
                return page.deliver(Content::Misplaced(line, fault));
            };
            board.add_queen(square.row, square.column)?;
        }
        page.deliver(Content::Drawn(line, board))
    }

    /// Fails where a verdict would rest on a guess at the numbering, the size or the end of the placement.
    fn require_certain(&self, page: &Page<'_>, size: i64, is_enclosed: bool) -> Result<()> {
        let (count, first, extent) = (self.squares.len() as i64, self.first(page), self.extent);
        let fits_from =
            |first| self.squares.iter().flatten().all(|number| (first..first + size).contains(number));
        let cause = match self.size {
            _ if !self.is_chess && !fits_from(first) && fits_from(1 - first) => {
                let numbering = if first == 0 { "one" } else { "zero" };
                format!("these pairs are off the {size} x {size} board; are the numbers {numbering}-based?")
            }
            Some(_) if count != size && !is_enclosed && !page.is_board => {
                format!("these {count} queens are not one placement of n = {size}")
            }
            None if count != extent && (!is_enclosed || page.is_board) => {
                format!("these {count} queens span {extent} rows or columns, and no line above gives n")
            }
            _ => return Ok(()),
        };
        Err(wrong(self.first_line, cause))
    }
}
