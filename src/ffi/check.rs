//! `nqueens_check` and its `nqueens_verdict`.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::board::nqueens_board;
use super::call::{array, construct, guard, invalid, required};
use super::status::nqueens_status;
use crate::{Diagonal, Square, Violation};

/// The rule that a placement breaks: one of `NQUEENS_VIOLATION_*`. Later releases may add values.
pub type nqueens_violation = i32;

/// The placement is a solution.
pub const NQUEENS_VIOLATION_NONE: nqueens_violation = 0;
/// The placement's length is not the board's size.
pub const NQUEENS_VIOLATION_WRONG_LENGTH: nqueens_violation = 1;
/// The queen at square 0 is off the board.
pub const NQUEENS_VIOLATION_OFF_BOARD: nqueens_violation = 2;
/// The queens at squares 0 and 1 share a row.
pub const NQUEENS_VIOLATION_SAME_ROW: nqueens_violation = 3;
/// The queens at squares 0 and 1 share a diagonal: they have the same row + column.
pub const NQUEENS_VIOLATION_SAME_SUM: nqueens_violation = 4;
/// The queens at squares 0 and 1 share a diagonal: they have the same row - column.
pub const NQUEENS_VIOLATION_SAME_DIFFERENCE: nqueens_violation = 5;
/// The given queen at square 0 is absent.
pub const NQUEENS_VIOLATION_MISSING_QUEEN: nqueens_violation = 6;
/// The queen at square 0 is on a blocked square.
pub const NQUEENS_VIOLATION_BLOCKED: nqueens_violation = 7;
/// The queen at square 0 has an excluded row + column.
pub const NQUEENS_VIOLATION_EXCLUDED_SUM: nqueens_violation = 8;
/// The queen at square 0 has an excluded row - column.
pub const NQUEENS_VIOLATION_EXCLUDED_DIFFERENCE: nqueens_violation = 9;

/// What `nqueens_check` found.
pub struct nqueens_verdict {
    violation: nqueens_violation,
    squares: Vec<Square>,
    message: CString,
}

impl From<Option<Violation>> for nqueens_verdict {
    fn from(found: Option<Violation>) -> Self {
        use {Diagonal::*, Violation::*};
        let (violation, squares) = match found {
            None => (NQUEENS_VIOLATION_NONE, vec![]),
            Some(WrongLength(_)) => (NQUEENS_VIOLATION_WRONG_LENGTH, vec![]),
            Some(OffBoard(queen)) => (NQUEENS_VIOLATION_OFF_BOARD, vec![queen]),
            Some(SameRow(left, right)) => (NQUEENS_VIOLATION_SAME_ROW, vec![left, right]),
            Some(SameDiagonal(left, right, Sum(_))) => (NQUEENS_VIOLATION_SAME_SUM, vec![left, right]),
            Some(SameDiagonal(left, right, Difference(_))) => {
                (NQUEENS_VIOLATION_SAME_DIFFERENCE, vec![left, right])
            }
            Some(MissingQueen(queen)) => (NQUEENS_VIOLATION_MISSING_QUEEN, vec![queen]),
            Some(Blocked(queen)) => (NQUEENS_VIOLATION_BLOCKED, vec![queen]),
            Some(Excluded(queen, Sum(_))) => (NQUEENS_VIOLATION_EXCLUDED_SUM, vec![queen]),
            Some(Excluded(queen, Difference(_))) => (NQUEENS_VIOLATION_EXCLUDED_DIFFERENCE, vec![queen]),
        };
        let text = found.map_or_else(|| "the placement is a solution".into(), |found| found.to_string());
        Self { violation, squares, message: CString::new(text).unwrap_or_default() }
    }
}

/// Checks the placement in `rows`, which has `length` items, in linear time. A placement that is no
/// solution still gives `NQUEENS_OK`: the verdict says why. Clashes come before the board's own rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_check(
    board: Option<&nqueens_board>,
    rows: *const u32,
    length: usize,
    verdict: Option<&mut MaybeUninit<Box<nqueens_verdict>>>,
) -> nqueens_status {
    construct(verdict, "verdict", || {
        let board = required(board, "board")?;
        // SAFETY: the caller vouches for `length` readable items.
        let rows = unsafe { array(rows, length, "rows")?.as_ref() };
        Ok(crate::check(&board.0, rows)?.into())
    })
}

/// Frees a verdict. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_verdict_free(verdict: Option<Box<nqueens_verdict>>) {
    drop(verdict);
}

/// The rule that the placement breaks, or `NQUEENS_VIOLATION_NONE` for a solution. -1 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_verdict_violation(verdict: Option<&nqueens_verdict>) -> nqueens_violation {
    verdict.map_or(-1, |verdict| verdict.violation)
}

/// The verdict in words, valid until it is freed. Empty for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_verdict_message(verdict: Option<&nqueens_verdict>) -> *const c_char {
    verdict.map_or(c"", |verdict| &verdict.message).as_ptr()
}

/// How many squares the verdict names: 0, 1 or 2. 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_verdict_squares(verdict: Option<&nqueens_verdict>) -> u32 {
    verdict.map_or(0, |verdict| verdict.squares.len() as u32)
}

/// The square that the verdict names at `index`, from 0. Of two queens that clash, the left is first.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_verdict_square(
    verdict: Option<&nqueens_verdict>,
    index: u32,
    row: Option<&mut MaybeUninit<u32>>,
    column: Option<&mut MaybeUninit<u32>>,
) -> nqueens_status {
    guard(|| {
        let (row, column) = (required(row, "row")?, required(column, "column")?);
        let square = required(verdict, "verdict")?.squares.get(index as usize);
        let square = square.ok_or_else(|| invalid(format_args!("the verdict has no square {index}")))?;
        row.write(square.row);
        column.write(square.column);
        Ok(())
    })
}
