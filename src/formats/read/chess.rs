//! Queens by the chess names of their squares.

use super::brackets::is_bracket;
use super::complaint::{quote, wrong};
use super::look::{Look, chess_name, fields};
use super::page::{FormReader, Page};
use super::squares::QueenSquares;
use crate::{Result, memory};

pub(super) struct ChessReader(QueenSquares);

impl ChessReader {
    pub(super) fn new() -> Self {
        Self(QueenSquares::new(true))
    }
}

impl FormReader for ChessReader {
    const LINE: &str = "chess names of squares, such as b4";

    fn has_titles(&self) -> bool {
        false
    }

    fn claims(&self, _text: &[u8], look: Look, _depth: usize) -> bool {
        matches!(look, Look::Chess | Look::Brackets)
    }

    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        let line = page.input.line;
        let text = page.input.take_line()?;
        text.iter().filter(|&&byte| is_bracket(byte)).try_for_each(|&byte| page.brackets.step(byte, line))?;
        let mut squares = Vec::new();
        for field in fields(text) {
            let no_name =
                || wrong(line, format!("{} is no chess name of a square, such as b4", quote(field)));
            memory::push(&mut squares, chess_name(field).ok_or_else(no_name)?)?;
        }
        squares.into_iter().try_for_each(|square| self.0.push(line, square, page))?;
        self.0.pause(page)
    }

    fn close(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.0.close(page, false)
    }
}
