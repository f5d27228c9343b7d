//! Boards, and their text. Squares cross the boundary as a flat list: a row, its column, the next row.

use nqueens::text::{self, Notation, Reader};
use nqueens::{Diagonal, Square};
use wasm_bindgen::prelude::*;

use crate::host::{Exception, Result};

#[wasm_bindgen]
pub struct Board(pub(crate) nqueens::Board);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(n: u32, queens: &[u32], blocked: &[u32], sums: &[i32], differences: &[i32]) -> Result<Self> {
        let mut board = nqueens::Board::new(n)?;
        squares(queens).try_for_each(|queen| board.add_queen(queen.row, queen.column))?;
        squares(blocked).try_for_each(|square| board.block(square.row, square.column))?;
        sums.iter().try_for_each(|&sum| board.exclude(Diagonal::Sum(sum.into())))?;
        differences
            .iter()
            .try_for_each(|&difference| board.exclude(Diagonal::Difference(difference.into())))?;
        Ok(Self(board))
    }

    pub fn read(
        text: &str,
        form: Option<String>,
        one_based: bool,
        per_row: bool,
        ignore_keys: Vec<String>,
    ) -> Result<Self> {
        let reader = Reader::new()
            .form(form.map(|name| name.parse()).transpose()?)
            .form_option("`form`")
            .ignore_keys(ignore_keys)
            .ignore_option("`ignoreKeys`")
            .notation(Notation::default().one_based(one_based).per_row(per_row));
        reader.board(text.as_bytes()).map(Self).map_err(Exception::from_reader)
    }

    /// Reads a string for each row of a grid.
    #[wasm_bindgen(js_name = readRows)]
    pub fn read_rows(rows: Vec<String>) -> Result<Self> {
        text::read_rows(&rows).map(Self).map_err(Exception::from_reader)
    }

    pub fn grid(&self) -> Result<String> {
        Ok(text::grid(&self.0, &[])?)
    }

    pub fn n(&self) -> u32 {
        self.0.size()
    }

    pub fn queens(&self) -> Vec<u32> {
        flattened(self.0.queens())
    }

    pub fn blocked(&self) -> Vec<u32> {
        flattened(self.0.blocked())
    }

    pub fn sums(&self) -> Vec<i32> {
        let sum = |diagonal: &Diagonal| match *diagonal {
            Diagonal::Sum(sum) => Some(sum as i32),
            Diagonal::Difference(_) => None,
        };
        self.0.excluded().iter().filter_map(sum).collect()
    }

    pub fn differences(&self) -> Vec<i32> {
        let difference = |diagonal: &Diagonal| match *diagonal {
            Diagonal::Sum(_) => None,
            Diagonal::Difference(difference) => Some(difference as i32),
        };
        self.0.excluded().iter().filter_map(difference).collect()
    }
}

fn squares(flat: &[u32]) -> impl Iterator<Item = Square> {
    flat.chunks_exact(2).map(|pair| Square { row: pair[0], column: pair[1] })
}

pub fn flattened(squares: &[Square]) -> Vec<u32> {
    squares.iter().flat_map(|square| [square.row, square.column]).collect()
}
