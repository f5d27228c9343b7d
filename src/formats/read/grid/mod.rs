//! Grids: a cell for each square.

mod style;

use super::brackets::{is_bracket, is_closing, is_opening};
use super::canvas::{Canvas, Occupant};
use super::complaint::{quote, refuse};
use super::look::{Look, fields, is_cell, is_separator, ruler, without_full_stop};
use super::page::{FormReader, Page};
use crate::formats::Form;
use crate::{Result, memory};
use style::{DASHES, GridStyle};

const LEGEND: &str = ". is free, Q a queen, and *, # or x blocked";

pub(super) struct GridReader {
    style: GridStyle,
    /// What `*`, `#` and `x` stand for.
    mark: Occupant,
    canvas: Canvas,
}

impl GridReader {
    /// A reader for the grid that starts on the page's next line.
    pub(super) fn new(page: &mut Page) -> Result<Self> {
        let style = GridStyle::of(page.input.preview()?);
        if style.has_only_spaces && page.size.is_none() {
            let advice = "write . for each, or give n on a line above if there are none";
            refuse!(page.input.line, "a grid with spaces for its free squares cannot be counted: {advice}");
        }
        let mark = if page.form == Some(Form::Marks) { Occupant::Queen } else { Occupant::Blocked };
        Ok(Self { style, mark, canvas: Canvas::default() })
    }

    /// A reader for a 0/1 matrix with no separators.
    pub(super) fn of_bits() -> Self {
        let style = GridStyle { is_binary: true, ..GridStyle::default() };
        Self { style, mark: Occupant::Blocked, canvas: Canvas::default() }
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

    /// Reads the rows of a line. With brackets, each innermost list is one.
    fn read_rows(&mut self, text: &[u8], line: u64, page: &mut Page) -> Result<()> {
        let delimiter = self.style.delimiter;
        // Only where free cells are empty is a row ever open. So is each of its cells, until it has a mark.
        let mut is_row_open = delimiter.is_some() && !text.iter().copied().any(is_bracket);
        let (mut is_cell_open, mut commas) = (is_row_open, 0);
        let follows_two_cells =
            |at: usize| at >= 2 && text[at - 2..at].iter().all(|&it| is_cell(it) || DASHES.contains(&it));
        for (at, &byte) in text.iter().chain(b"\n").enumerate() {
            let ends_cell = is_row_open && (Some(byte) == delimiter || is_closing(byte) || byte == b'\n');
            if ends_cell && std::mem::replace(&mut is_cell_open, true) {
                self.canvas.push(line, Occupant::Free)?;
            }
            let has_cells = !self.canvas.cells.is_empty();
            match self.occupant(byte) {
                Some(_) if delimiter.is_some() && byte == b'_' => {}
                Some(_) if delimiter.is_none() && std::mem::take(&mut commas) > 1 && has_cells => {
                    refuse!(line, "an empty cell: write . for every free square, or for none")
                }
                Some(occupant) if delimiter.is_none() || std::mem::take(&mut is_cell_open) => {
                    self.canvas.push(line, occupant)?
                }
                None if is_bracket(byte) => {
                    page.brackets.step(byte, line)?;
                    is_row_open = delimiter.is_some() && is_opening(byte);
                    is_cell_open = is_row_open;
                    if has_cells {
                        self.canvas.end_row(line, page)?;
                    } else if is_closing(byte) {
                        self.canvas.close_if_full(page)?;
                    }
                }
                // `".Q..", "...Q"` is two rows.
                None if delimiter.is_none() && b"\"'".contains(&byte) && follows_two_cells(at) => {
                    self.canvas.end_row(line, page)?
                }
                None if b" \t\n\"'".contains(&byte) || Some(byte) == delimiter => {}
                None if is_separator(byte) && delimiter.is_none() => commas += usize::from(byte != b'|'),
                _ => {
                    let cell = String::from_utf8_lossy(&text[at..]).chars().next().unwrap_or_default();
                    refuse!(line, "{cell:?} is no cell, in {}: {LEGEND}", quote(text))
                }
            }
        }
        // An empty row below a whole placement is a spreadsheet's blank line. Below any other board, it
        // may as well be a row whose last cells were trimmed.
        let is_placed = self.canvas.full().is_some_and(|board| board.queens().len() == board.size() as usize);
        if is_row_open && is_placed && self.canvas.cells.iter().all(|&cell| cell == Occupant::Free) {
            self.canvas.cells.clear();
        }
        self.canvas.end_row(line, page)
    }
}

impl FormReader for GridReader {
    const LOOK: Look = Look::Grid;

    fn claims(&self, text: &[u8], look: Look, _depth: usize) -> bool {
        self.style.is_row(text, look) || self.style.is_numbered && ruler(text).is_some()
    }

    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        let (line, text) = (page.input.line, memory::copied(without_full_stop(page.input.take_line()?))?);
        if ruler(&text).is_some() {
            return self.canvas.close(page);
        }
        // A whole grid stands whatever is wrong with the next. An empty row need not start one.
        let cells = self.style.cells_of(&text);
        if fields(cells).next().is_some() {
            self.canvas.close_if_apart(line, page)?;
        }
        self.read_rows(cells, line, page)
    }

    fn close(&mut self, page: &mut Page) -> Result<()> {
        self.canvas.close(page)
    }
}
