//! Gathers the squares of queens into placements, for pairs and chess names.

use super::brackets::is_bracket;
use super::complaint::{quote, refuse, wrong};
use super::draft::plain_board;
use super::look::{Look, chess_name, fields, without_full_stop};
use super::page::{Content, FormReader, Page, Wanted};
use super::placement::make_room;
use crate::{Result, memory};

/// The smallest board past n = 1 that has a solution.
const FEWEST: usize = 4;

#[derive(Default)]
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
    pub(super) fn of_chess() -> Self {
        Self { is_chess: true, ..Self::default() }
    }

    pub(super) fn push(&mut self, line: u64, square: [i64; 2], page: &mut Page) -> Result<()> {
        if self.squares.is_empty() {
            (self.first_line, self.extent) = (line, 0);
            self.size = page.size.take().or(self.size);
        }
        make_room(self.squares.len(), line, page)?;
        self.extent = self.extent.max(square[0].max(square[1]) + 1 - self.first(page));
        memory::push(&mut self.squares, square)
    }

    fn first(&self, page: &Page) -> i64 {
        if self.is_chess { 1 } else { page.settings.notation.first().into() }
    }

    /// Marks a place where a placement may end, such as a blank line. It does if it is whole.
    pub(super) fn pause(&mut self, page: &mut Page) -> Result<()> {
        let count = self.squares.len();
        let is_whole = match self.size {
            Some((_, size)) => count as i64 >= size,
            None => count >= FEWEST && count as i64 >= self.extent,
        };
        if is_whole && !page.is_board() { self.end(page, false) } else { Ok(()) }
    }

    /// Hands over the placement. `is_enclosed` says whether brackets show which queens belong to it.
    pub(super) fn end(&mut self, page: &mut Page, is_enclosed: bool) -> Result<()> {
        if self.squares.is_empty() {
            return Ok(());
        }
        let (line, notation) = (self.first_line, page.settings.notation.one_based(self.first(page) == 1));
        let (size_line, size) = self.size.unwrap_or((line, self.squares.len() as i64));
        let mut board = plain_board(size_line, size)?;
        self.require_certain(page, size, is_enclosed)?;
        for [row, column] in std::mem::take(&mut self.squares) {
            let from_top = if self.is_chess { size + 1 - row } else { row };
            let Some(square) = notation.square(from_top, column, board.size()) else {
                let (before, between) = if self.is_chess { ("rank ", ", file ") } else { ("", ",") };
                let fault =
                    format!("the queen at {before}{row}{between}{column} is off the {size} x {size} board");
                return page.deliver(Content::Misplaced(line, size as usize, fault));
            };
            board.add_queen(square.row, square.column)?;
        }
        page.deliver(Content::Drawn(line, board))
    }

    /// Fails where a verdict would rest on a guess at the numbering, the size or the end of the placement.
    fn require_certain(&self, page: &Page, size: i64, is_enclosed: bool) -> Result<()> {
        let (count, first, extent) = (self.squares.len() as i64, self.first(page), self.extent);
        let fits_from =
            |first| self.squares.iter().flatten().all(|number| (first..first + size).contains(number));
        let (line, other) = (self.first_line, if first == 0 { "one" } else { "zero" });
        if page.wanted == Wanted::Boards {
            refuse!(line, "a list of squares does not show where its board ends: write grids or JSON");
        } else if !self.is_chess && !fits_from(first) && fits_from(1 - first) {
            refuse!(line, "these pairs are off the {size} x {size} board; are the numbers {other}-based?");
        } else if let Some((at, _)) = self.size.filter(|_| count != size && !is_enclosed && !page.is_board())
        {
            refuse!(line, "these {count} queens are not one placement of n = {size}, which line {at} gives");
        } else if self.size.is_none() && count != extent && (!is_enclosed || page.is_board()) {
            refuse!(line, "these {count} queens span {extent} rows or columns, and no line above gives n");
        }
        Ok(())
    }
}

/// Chess names are read here. Pairs are lists of numbers, which `numbers` reads.
impl FormReader for QueenSquares {
    const LOOK: Look = Look::Chess;

    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        let (line, text) = (page.input.line, memory::copied(without_full_stop(page.input.take_line()?))?);
        text.iter().filter(|&&byte| is_bracket(byte)).try_for_each(|&byte| page.brackets.step(byte, line))?;
        for field in fields(&text) {
            let no_name = || wrong(line, format!("{} is no chess name of a square", quote(field)));
            self.push(line, chess_name(field).ok_or_else(no_name)?, page)?;
        }
        self.pause(page)
    }

    fn close(&mut self, page: &mut Page) -> Result<()> {
        self.end(page, false)
    }
}
