//! `nqueens_cursor`: a listing from which the caller takes a batch at a time.

use std::mem::MaybeUninit;
use std::sync::{Mutex, TryLockError};

use super::board::nqueens_board;
use super::call::{array, construct, guard, invalid, require_room, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::search::{listing_of, nqueens_listing};
use super::status::{Failure, NQUEENS_INTERNAL_ERROR, nqueens_status};
use crate::Cursor;

/// A listing that fills the caller's buffer in batches. It may move between threads, and serves one
/// call at a time.
pub struct nqueens_cursor(Mutex<Cursor>);

/// Makes a cursor that stands before the first solution. It copies the board and the options, which
/// may then be changed or freed. A progress callback's `user` must stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cursor_new(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    listing: nqueens_listing,
    cursor: Option<&mut MaybeUninit<Box<nqueens_cursor>>>,
) -> nqueens_status {
    nqueens_cursor_starting_at(board, options, listing, Some(&0.into()), cursor)
}

/// `nqueens_cursor_new`, for a cursor that stands after the first `position` solutions. This call reaches
/// that place as `nqueens_list_from` does, with its own progress reports and time limit.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cursor_starting_at(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    listing: nqueens_listing,
    position: Option<&nqueens_u128>,
    cursor: Option<&mut MaybeUninit<Box<nqueens_cursor>>>,
) -> nqueens_status {
    construct(cursor, "cursor", || {
        let (board, position) = (required(board, "board")?, required(position, "position")?);
        let cursor =
            Cursor::starting_at(&board.0, listing_of(listing)?, position.into(), &or_default(options))?;
        Ok(nqueens_cursor(Mutex::new(cursor)))
    })
}

/// Frees a cursor, at any point of its listing. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cursor_free(cursor: Option<Box<nqueens_cursor>>) {
    drop(cursor);
}

/// Writes the next solutions, in lexicographic order and end to end, to `rows`, which has room for
/// `capacity` items: n for each solution. `solutions` gets how many it wrote, which may be fewer than
/// fit, and is 0 only at the end. The time limit applies to each call. After a stop the contents of
/// `rows` mean nothing, and no solution is lost: the next call goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_cursor_next(
    cursor: *mut nqueens_cursor,
    rows: *mut u32,
    capacity: usize,
    solutions: Option<&mut MaybeUninit<usize>>,
) -> nqueens_status {
    guard(|| {
        let solutions = required(solutions, "solutions")?;
        // SAFETY: the caller passes null or a live cursor. The reference is shared, so calls may overlap.
        let cursor = required(unsafe { cursor.as_ref() }, "cursor")?;
        // Waiting would hang a call from the cursor's own progress callback, or in a forked child.
        let mut cursor = cursor.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => invalid("another call is using the cursor"),
            TryLockError::Poisoned(_) => Failure::plain(NQUEENS_INTERNAL_ERROR),
        })?;
        let mut rows = array(rows.cast::<MaybeUninit<u32>>(), capacity, "rows")?;
        require_room("rows", capacity, cursor.size())?;
        // SAFETY: the caller lends `capacity` writable items for the call. They need not be initialised.
        solutions.write(cursor.fill_with(unsafe { rows.as_mut() }, MaybeUninit::new)?);
        Ok(())
    })
}
