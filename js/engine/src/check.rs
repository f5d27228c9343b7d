//! Checks a placement.

use nqueens::text::{self, Notation};
use nqueens::{Square, Violation};
use wasm_bindgen::prelude::*;

use crate::board::{Board, flattened};
use crate::host::Result;

/// Why a placement is no solution.
#[wasm_bindgen(getter_with_clone)]
pub struct Fault {
    #[wasm_bindgen(readonly)]
    pub violation: String,
    #[wasm_bindgen(readonly)]
    pub squares: Vec<u32>,
    #[wasm_bindgen(readonly)]
    pub message: String,
}

impl Fault {
    fn new(violation: &str, squares: &[Square], message: String) -> Self {
        Self { violation: violation.into(), squares: flattened(squares), message }
    }
}

#[wasm_bindgen]
pub fn check(board: &Board, rows: &[u32]) -> Result<Option<Fault>> {
    let Some(violation) = nqueens::check(&board.0, rows)? else { return Ok(None) };
    let (name, squares): (_, &[_]) = match violation {
        Violation::WrongLength(_) => ("wrongLength", &[]),
        Violation::OffBoard(queen) => ("offBoard", &[queen]),
        Violation::SameRow(first, second) => ("sameRow", &[first, second]),
        Violation::SameDiagonal(first, second, _) => ("sameDiagonal", &[first, second]),
        Violation::MissingQueen(square) => ("missingQueen", &[square]),
        Violation::Blocked(queen) => ("blocked", &[queen]),
        Violation::Excluded(queen, _) => ("excluded", &[queen]),
        _ => ("other", &[]),
    };
    Ok(Some(Fault::new(name, squares, violation.to_string())))
}

/// Checks the queens of `grid`, which need not be one in each column.
#[wasm_bindgen(js_name = checkGrid)]
pub fn check_grid(board: &Board, grid: &Board) -> Result<Option<Fault>> {
    let message = match text::rows_of_queens(&grid.0, Notation::default())? {
        Ok(rows) => return check(board, &rows),
        Err(message) => message,
    };
    let mut per_column = vec![0u32; grid.0.size() as usize];
    grid.0.queens().iter().for_each(|queen| per_column[queen.column as usize] += 1);
    let mut crowded = grid.0.queens().to_vec();
    crowded.retain(|queen| per_column[queen.column as usize] > 1);
    Ok(Some(Fault::new(if crowded.is_empty() { "emptyColumn" } else { "sameColumn" }, &crowded, message)))
}
