//! Grids: a cell for each square.

mod style;

use super::brackets::{is_bracket, is_closing, is_opening};
use super::canvas::{Canvas, Occupant};
use super::complaint::{quote, wrong};
use super::look::{Look, is_cell, is_separator, ruler};
use super::page::{FormReader, Page};
use crate::{Error, Result, memory};
use style::{DASHES, GridStyle};

pub(super) struct GridReader {
    style: GridStyle,
    /// What `*`, `#` and `x` stand for.
    mark: Occupant,
    canvas: Canvas,
    text: Vec<u8>,
}

impl GridReader {
    /// For the grid that starts on the page's next line.
    pub(super) fn new(page: &mut Page<'_>, mark: Occupant) -> Result<Self> {
        let style = GridStyle::of(page.input.preview()?);
        if style.has_only_spaces && page.size.is_none() {
            let cause = "this looks like a grid with spaces for its free squares, which cannot be counted: \
                         write . for each, or give n on a line above if there are none";
            return Err(wrong(page.input.line, cause));
        }
        Ok(Self { style, mark, canvas: Canvas::default(), text: Vec::new() })
    }

    /// For a 0/1 matrix with no separators.
    pub(super) fn binary() -> Self {
        Self {
            style: GridStyle::binary(),
            mark: Occupant::Blocked,
            canvas: Canvas::default(),
            text: Vec::new(),
        }
    }

    fn occupant(&self, byte: u8) -> Option<Occupant> {
        match byte {
            b'0' if self.style.is_binary => Some(Occupant::Free),
            b'1' if self.style.is_binary => Some(Occupant::Queen),
            b'Q' | b'q' => Some(Occupant::Queen),
            _ if byte == b'.' || DASHES.contains(&byte) => Some(Occupant::Free),
            _ => is_cell(byte).then_some(self.mark),
        }
    }

    /// Reads a line in which each cell is a character.
    fn read_characters(&mut self, text: &[u8], line: u64, page: &mut Page<'_>) -> Result<()> {
        let mut commas = 0;
        for (at, &byte) in text.iter().enumerate() {
            let has_cells = !self.canvas.cells().is_empty();
            if let Some(occupant) = self.occupant(byte) {
                if std::mem::take(&mut commas) > 1 && has_cells {
                    return Err(wrong(line, "an empty cell: write . for every free square, or for none"));
                }
                self.canvas.push(line, occupant)?;
            } else if is_bracket(byte) {
                page.brackets.step(byte, line)?;
                if has_cells {
                    self.canvas.end_row(line, page)?;
                } else if is_closing(byte) {
                    self.canvas.close_if_full(page)?;
                }
            } else if !is_separator(byte) {
                let character = String::from_utf8_lossy(&text[at..]).chars().next().unwrap_or_default();
                return Err(no_cell(line, format!("{character:?}")));
            } else if matches!(text[..=at], [.., a, b, b'"' | b'\''] if self.occupant(a).and(self.occupant(b)).is_some())
            {
                // `".Q..", "...Q"` is two rows.
                self.canvas.end_row(line, page)?;
            } else {
                commas += usize::from(matches!(byte, b',' | b';'));
            }
        }
        self.canvas.end_row(line, page)
    }

    /// Reads a line in which free cells are empty. With brackets, each innermost list is a row.
    fn read_delimited(&mut self, text: &[u8], line: u64, page: &mut Page<'_>) -> Result<()> {
        if !text.iter().copied().any(is_bracket) {
            return self.read_cells(text, line, page);
        }
        let mut is_in_list = false;
        for part in text.split_inclusive(|&byte| is_bracket(byte)) {
            let bracket = part.last().copied().filter(|&byte| is_bracket(byte));
            if is_in_list && bracket.is_some_and(is_closing) {
                self.read_cells(part, line, page)?;
            } else if !part.iter().all(|&byte| is_separator(byte) || is_bracket(byte)) {
                return Err(wrong(line, format!("{} is outside the brackets of a row", quote(part))));
            } else if bracket.is_some_and(is_closing) {
                self.canvas.close_if_full(page)?;
            }
            bracket.map_or(Ok(()), |bracket| page.brackets.step(bracket, line))?;
            is_in_list = bracket.is_some_and(is_opening);
        }
        Ok(())
    }

    fn read_cells(&mut self, row: &[u8], line: u64, page: &mut Page<'_>) -> Result<()> {
        for cell in self.style.delimited(row) {
            let occupant = match cell {
                [] => Some(Occupant::Free),
                &[byte] => self.occupant(byte),
                _ => None,
            };
            self.canvas.push(line, occupant.ok_or_else(|| no_cell(line, quote(cell)))?)?;
        }
        // An empty row below a whole placement is a spreadsheet's blank line. Below any other board, it
        // may as well be a row whose last cells were trimmed.
        let is_placed = self.canvas.full().is_some_and(|board| board.queens().len() == board.size() as usize);
        if is_placed && self.canvas.cells().iter().all(|&cell| cell == Occupant::Free) {
            self.canvas.forget_row();
        }
        self.canvas.end_row(line, page)
    }
}

impl FormReader for GridReader {
    const LINE: &str = "a row of a grid";

    fn has_titles(&self) -> bool {
        true
    }

    fn claims(&self, text: &[u8], look: Look, _depth: usize) -> bool {
        self.style.is_row(text, look) || self.style.is_numbered && ruler(text).is_some()
    }

    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        let (line, mut text) = (page.input.line, std::mem::take(&mut self.text));
        let taken = page.input.take_line()?;
        text.clear();
        memory::reserve(&mut text, taken.len())?;
        text.extend_from_slice(self.style.unnumbered(taken));
        if ruler(taken).is_some() {
            self.canvas.close(page)?;
        } else if self.style.delimiter.is_some() {
            self.read_delimited(&text, line, page)?;
        } else {
            self.read_characters(&text, line, page)?;
        }
        self.text = text;
        Ok(())
    }

    fn close(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.canvas.close(page)
    }
}

fn no_cell(line: u64, text: String) -> Error {
    wrong(line, format!("{text} is no cell of a grid: . is free, Q a queen, and *, # or x blocked"))
}
