//! `nqueens_board`: a size, and the rules that a solution must meet.

use std::mem::MaybeUninit;

use super::call::{construct, guard, required};
use super::status::nqueens_status;
use crate::{Board, Diagonal, Result};

/// A size, given queens, blocked squares and excluded diagonals. Given queens that attack each other,
/// or stand where no queen may, make a board with no solutions. Blocked squares do not stop attacks.
pub struct nqueens_board(pub(super) Board);

fn change(board: Option<&mut nqueens_board>, edit: impl FnOnce(&mut Board) -> Result<()>) -> nqueens_status {
    guard(|| Ok(edit(&mut required(board, "board")?.0)?))
}

/// Makes a plain n x n board, for n up to 100,000,000. n = 0 has one solution, the empty one.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_new(
    n: u32,
    board: Option<&mut MaybeUninit<Box<nqueens_board>>>,
) -> nqueens_status {
    construct(board, "board", || Ok(nqueens_board(Board::new(n)?)))
}

/// Frees a board. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_free(board: Option<Box<nqueens_board>>) {
    drop(board);
}

/// The board's n, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_size(board: Option<&nqueens_board>) -> u32 {
    board.map_or(0, |board| board.0.size())
}

/// Gives a queen that every solution must have.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_add_queen(
    board: Option<&mut nqueens_board>,
    row: u32,
    column: u32,
) -> nqueens_status {
    change(board, |board| board.add_queen(row, column))
}

/// Keeps queens off a square.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_block(
    board: Option<&mut nqueens_board>,
    row: u32,
    column: u32,
) -> nqueens_status {
    change(board, |board| board.block(row, column))
}

/// Keeps queens off the diagonal whose squares have row + column = `sum`, from 0 to 2n - 2.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_exclude_sum(board: Option<&mut nqueens_board>, sum: i32) -> nqueens_status {
    change(board, |board| board.exclude(Diagonal::Sum(sum.into())))
}

/// Keeps queens off the diagonal whose squares have row - column = `difference`, from 1 - n to n - 1.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_board_exclude_difference(
    board: Option<&mut nqueens_board>,
    difference: i32,
) -> nqueens_status {
    change(board, |board| board.exclude(Diagonal::Difference(difference.into())))
}
