//! Grids: a character for each square.

use super::line::{is_bracket, is_separator};
use super::source::Source;
use super::{too_large, wrong};
use crate::formats::MAX_GRID_SIZE;
use crate::{Board, Result};

pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'Q' | b'q' | b'*' | b'#' | b'x' | b'X')
}

/// Gathers rows into square grids.
#[derive(Default)]
pub(super) struct Grids {
    /// The line and value of a size that the next grid must have.
    pub(super) stated: Option<(u64, i64)>,
    /// The first line and the board of an unfinished grid.
    open: Option<(u64, Board)>,
    rows: u32,
    last_line: u64,
    /// The size of the last grid, if nothing but a line end marks its end.
    just_ended: Option<u32>,
    cells: Vec<u8>,
}

impl Grids {
    /// Reads a line, and hands over each grid that ends on it, with its first line.
    pub(super) fn read_line(
        &mut self,
        source: &mut Source<'_>,
        found: &mut dyn FnMut(u64, Board) -> Result<()>,
    ) -> Result<()> {
        let line = source.line;
        let text = source.take_line()?;
        let mut commas = 0;
        for (at, &byte) in text.iter().enumerate() {
            let ends_string =
                matches!(byte, b'"' | b'\'') && at >= 2 && text[at - 2..at].iter().all(|&byte| is_cell(byte));
            if is_cell(byte) {
                if commas > 1 && !self.cells.is_empty() {
                    return Err(wrong(line, "an empty cell: write . for a free square"));
                }
                commas = 0;
                self.cells.push(byte);
            } else if ends_string || is_bracket(byte) && self.cells.len() > 1 {
                // `[".Q..", "...Q", ...]` holds several rows.
                self.end_row(line, found)?;
                self.just_ended = None;
            } else if is_separator(byte) || is_bracket(byte) {
                commas += usize::from(matches!(byte, b',' | b';'));
            } else {
                let character = String::from_utf8_lossy(&text[at..]).chars().next().unwrap_or_default();
                let cause = "is no cell of a grid: . is free, Q a queen, and *, # or x blocked";
                return Err(wrong(line, format!("{character:?} {cause}")));
            }
        }
        self.end_row(line, found)
    }

    fn end_row(&mut self, line: u64, found: &mut dyn FnMut(u64, Board) -> Result<()>) -> Result<()> {
        let width = self.cells.len() as u32;
        if width == 0 {
            return Ok(());
        }
        let (first_line, mut board) = match self.open.take() {
            Some(open) => open,
            None => (line, self.start(line, width)?),
        };
        if width != board.size() {
            let cause =
                format!("this row has {width} cells, but the one on line {first_line} has {}", board.size());
            return Err(wrong(line, cause));
        }
        for (column, cell) in (0..).zip(self.cells.drain(..)) {
            match cell {
                b'.' => {}
                b'Q' | b'q' => board.add_queen(self.rows, column)?,
                _ => board.block(self.rows, column)?,
            }
        }
        self.last_line = line;
        self.rows += 1;
        if self.rows < width {
            self.open = Some((first_line, board));
            return Ok(());
        }
        (self.rows, self.just_ended) = (0, Some(width));
        found(first_line, board)
    }

    fn start(&mut self, line: u64, width: u32) -> Result<Board> {
        if let Some(size) = self.just_ended.filter(|_| line == self.last_line + 1) {
            return Err(wrong(line, format!("the grid has more rows than its {size} columns")));
        }
        if width > MAX_GRID_SIZE {
            return Err(too_large(line, format!("a grid may have at most {MAX_GRID_SIZE} columns")));
        }
        match self.stated.take() {
            Some((size_line, size)) if size != i64::from(width) => {
                Err(wrong(line, format!("this row has {width} cells, but line {size_line} gives n = {size}")))
            }
            _ => Board::new(width),
        }
    }

    /// Fails in the middle of a grid.
    pub(super) fn require_closed(&self) -> Result<()> {
        let Some((_, board)) = &self.open else { return Ok(()) };
        Err(wrong(
            self.last_line,
            format!("the grid ends with row {} of {}: it must be square", self.rows, board.size()),
        ))
    }
}
