//! Finding one solution.

use super::board::nqueens_board;
use super::call::{array, copy_out, guard, require_room, required};
use super::options::{nqueens_options, or_default};
use super::status::{Failure, NQUEENS_NO_SOLUTION, nqueens_status};
use crate::{Board, Result};

/// Writes one solution to `rows`, which has room for `capacity` items and needs n. The status tells the
/// three results apart: `NQUEENS_OK` for a solution, `NQUEENS_NO_SOLUTION` for a proof that there is
/// none, and `NQUEENS_STOPPED_TIME_LIMIT` if time ran out first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_find(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    rows: *mut u32,
    capacity: usize,
) -> nqueens_status {
    // SAFETY: the caller vouches for `capacity` writable items.
    unsafe { find_into(board, rows, capacity, |board| crate::find(board, &or_default(options))) }
}

/// `nqueens_find`, for a solution that varies with `seed`, at any size. The choice is not uniform: some
/// solutions are far likelier than others. `nqueens_sample` is uniform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_find_seeded(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    seed: u64,
    rows: *mut u32,
    capacity: usize,
) -> nqueens_status {
    // SAFETY: the caller vouches for `capacity` writable items.
    unsafe { find_into(board, rows, capacity, |board| crate::find_seeded(board, seed, &or_default(options))) }
}

/// # Safety
/// `rows` is null, or writable for `capacity` items.
unsafe fn find_into(
    board: Option<&nqueens_board>,
    rows: *mut u32,
    capacity: usize,
    find: impl FnOnce(&Board) -> Result<Option<Vec<u32>>>,
) -> nqueens_status {
    guard(|| {
        let board = &required(board, "board")?.0;
        // A bad buffer must not cost a whole search.
        array(rows, board.size() as usize, "rows")?;
        require_room("rows", capacity, board.size() as usize)?;
        let found = find(board)?.ok_or_else(|| Failure::plain(NQUEENS_NO_SOLUTION))?;
        // SAFETY: the caller has promised that `rows` has room for `capacity` items.
        unsafe { copy_out(&found, rows, capacity, "rows") }
    })
}
