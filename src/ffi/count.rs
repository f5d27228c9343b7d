//! The total, the fundamental count and the counts of symmetric solutions.

use std::mem::MaybeUninit;

use super::board::nqueens_board;
use super::call::{guard, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::status::nqueens_status;

/// Counts the solutions of a board. A call that is stopped leaves `total` as it was.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_count(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    total: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (board, total) = (required(board, "board")?, required(total, "total")?);
        total.write(crate::count(&board.0, &or_default(options))?.into());
        Ok(())
    })
}

/// Counts the solutions of a plain board up to rotation and reflection, into `fundamental`. The other
/// outputs may be NULL: all solutions, those that a half turn fixes, and those that a quarter turn fixes.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_count_fundamental(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    fundamental: Option<&mut MaybeUninit<nqueens_u128>>,
    total: Option<&mut MaybeUninit<nqueens_u128>>,
    half_turn: Option<&mut MaybeUninit<nqueens_u128>>,
    quarter_turn: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (board, fundamental) = (required(board, "board")?, required(fundamental, "fundamental")?);
        let counts = crate::count_fundamental(&board.0, &or_default(options))?;
        fundamental.write(counts.fundamental.into());
        for (out, count) in
            [(total, counts.total), (half_turn, counts.half_turn), (quarter_turn, counts.quarter_turn)]
        {
            if let Some(out) = out {
                out.write(count.into());
            }
        }
        Ok(())
    })
}

/// Counts the solutions that a half turn fixes, and those that a quarter turn fixes, on any board up to
/// n = 32. That is far quicker than counting all.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_count_symmetric(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    half_turn: Option<&mut MaybeUninit<nqueens_u128>>,
    quarter_turn: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let board = required(board, "board")?;
        let (half_turn, quarter_turn) =
            (required(half_turn, "half_turn")?, required(quarter_turn, "quarter_turn")?);
        let counts = crate::count_symmetric(&board.0, &or_default(options))?;
        half_turn.write(counts.half_turn.into());
        quarter_turn.write(counts.quarter_turn.into());
        Ok(())
    })
}
