//! Listing by callback, and finding one solution.

use std::ffi::{c_int, c_void};

use super::board::nqueens_board;
use super::call::{Outcome, array, choose, copy_out, go_on_if_zero, guard, require_room, required};
use super::options::{nqueens_options, or_default};
use super::status::{Failure, NQUEENS_NO_SOLUTION, nqueens_status};
use crate::Listing;

/// Which solutions a listing holds: one of `NQUEENS_LISTING_*`.
pub type nqueens_listing = i32;

/// Every solution.
pub const NQUEENS_LISTING_ALL: nqueens_listing = 0;
/// The least solution of each class under rotation and reflection. Plain boards only.
pub const NQUEENS_LISTING_FUNDAMENTAL: nqueens_listing = 1;

/// Receives a solution of `nqueens_list`. `rows[column]` is the row of that column's queen, and is
/// valid during the call only. A nonzero return ends the listing.
pub type nqueens_solution_callback =
    Option<unsafe extern "C" fn(rows: *const u32, n: usize, user: *mut c_void) -> c_int>;

pub(super) fn listing_of(number: nqueens_listing) -> Outcome<Listing> {
    choose(
        "listing",
        number,
        &[(NQUEENS_LISTING_ALL, Listing::All), (NQUEENS_LISTING_FUNDAMENTAL, Listing::Fundamental)],
    )
}

/// Hands each solution to `callback`, with `user`, in lexicographic order, one at a time on the calling
/// thread. A listing that the callback ends is `NQUEENS_OK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_list(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    listing: nqueens_listing,
    callback: nqueens_solution_callback,
    user: *mut c_void,
) -> nqueens_status {
    guard(|| {
        let (board, callback) = (required(board, "board")?, required(callback, "callback")?);
        Ok(crate::list(&board.0, listing_of(listing)?, &or_default(options), |rows| {
            // SAFETY: the caller vouches for its callback and `user`.
            go_on_if_zero(unsafe { callback(rows.as_ptr(), rows.len(), user) })
        })?)
    })
}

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
    guard(|| {
        let board = &required(board, "board")?.0;
        // A bad buffer must not cost a whole search.
        array(rows, board.size() as usize, "rows")?;
        require_room("rows", capacity, board.size() as usize)?;
        let found = crate::find(board, &or_default(options))?;
        let found = found.ok_or_else(|| Failure::plain(NQUEENS_NO_SOLUTION))?;
        // SAFETY: the caller vouches for `capacity` writable items.
        unsafe { copy_out(&found, rows, capacity, "rows") }
    })
}
