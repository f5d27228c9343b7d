//! Gathers rows of cells into square boards, for grids, matrices and FEN.

use super::complaint::{refuse, too_large};
use super::page::{Content, Page};
use crate::formats::MAX_GRID_SIZE;
use crate::{Board, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occupant {
    Free,
    Queen,
    Blocked,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The first line and the board so far. A full one waits here until it is clear that no further row
    /// belongs to it.
    open: Option<(u64, Board)>,
    rows: u32,
    last_line: u64,
    /// The row that is being read.
    pub(super) cells: Vec<Occupant>,
}

impl Canvas {
    pub(super) fn push(&mut self, line: u64, occupant: Occupant) -> Result<()> {
        if self.cells.len() == MAX_GRID_SIZE as usize {
            return Err(too_large(line, format!("a grid may have at most {MAX_GRID_SIZE} columns")));
        }
        self.cells.push(occupant);
        Ok(())
    }

    /// The board, if it has all its rows.
    pub(super) fn full(&self) -> Option<&Board> {
        self.open.as_ref().map(|(_, board)| board).filter(|board| board.size() == self.rows)
    }

    pub(super) fn end_row(&mut self, line: u64, page: &mut Page) -> Result<()> {
        let width = self.cells.len() as u32;
        if width == 0 {
            return Ok(());
        }
        self.close_if_apart(line, page)?;
        let (first_line, board) = match &mut self.open {
            Some(open) => open,
            None => {
                page.require_size(line, self.cells.len(), "row", "cells")?;
                self.open.insert((line, Board::new(width)?))
            }
        };
        let size = board.size();
        if self.rows == size {
            refuse!(line, "the grid has more rows than its {size} columns, from line {first_line}");
        } else if width != size {
            refuse!(line, "this row has {width} cells, but the one on line {first_line} has {size}");
        }
        for (column, cell) in (0..).zip(self.cells.drain(..)) {
            match cell {
                Occupant::Free => {}
                Occupant::Queen => board.add_queen(self.rows, column)?,
                Occupant::Blocked => board.block(self.rows, column)?,
            }
        }
        (self.rows, self.last_line) = (self.rows + 1, line);
        Ok(())
    }

    /// Hands over the board if it is full, and something stands between it and this line.
    pub(super) fn close_if_apart(&mut self, line: u64, page: &mut Page) -> Result<()> {
        if line > self.last_line + 1 { self.close_if_full(page) } else { Ok(()) }
    }

    /// Hands over the board if it is full, where a bracket closes round its rows.
    pub(super) fn close_if_full(&mut self, page: &mut Page) -> Result<()> {
        if self.full().is_some() { self.close(page) } else { Ok(()) }
    }

    /// Hands over the board, which must be full.
    pub(super) fn close(&mut self, page: &mut Page) -> Result<()> {
        let Some((line, board)) = self.open.take() else { return Ok(()) };
        let (rows, size, last) = (std::mem::take(&mut self.rows), board.size(), self.last_line);
        if rows < size {
            let rule = if size >= 2 * rows && rows > 3 { ", and no two may stand side by side" } else { "" };
            refuse!(last, "the grid ends with row {rows} of {size}: it must be square{rule}");
        }
        page.deliver(Content::Drawn(line, board))
    }
}
