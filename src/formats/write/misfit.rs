//! The error for queens that do not fit their board.

use std::io;

use crate::{Board, Error, Result, Square};

pub(super) fn misfit() -> io::Error {
    io::Error::other(misfit_error())
}

pub(super) fn misfit_error() -> Error {
    Error::InvalidArgument("a solution needs a row on the board for each column".into())
}

pub(super) fn require_on_board(board: &Board, queens: &[Square]) -> Result<()> {
    let n = board.size();
    match queens.iter().find(|queen| queen.row.max(queen.column) >= n) {
        Some(queen) => Err(Error::OffBoard(format!("the queen at {queen} is off the {n} x {n} board"))),
        None => Ok(()),
    }
}
