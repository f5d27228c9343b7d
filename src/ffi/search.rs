//! Solutions by callback, and their positions in the listing.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::board::nqueens_board;
use super::call::{Outcome, array, choose, go_on_if_zero, guard, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::status::{Failure, NQUEENS_NO_SOLUTION, nqueens_status};
use crate::Listing;

/// Which solutions a listing holds: one of `NQUEENS_LISTING_*`.
pub type nqueens_listing = i32;

/// Every solution.
pub const NQUEENS_LISTING_ALL: nqueens_listing = 0;
/// The least solution of each class under rotation and reflection. Plain boards only.
pub const NQUEENS_LISTING_FUNDAMENTAL: nqueens_listing = 1;

/// Receives a solution of a listing or a sample. `rows[column]` is the row of that column's queen, and is
/// valid during the call only. A nonzero return ends the call.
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
    // SAFETY: the caller's promises are the same.
    unsafe { nqueens_list_from(board, options, listing, Some(&0.into()), callback, user) }
}

/// `nqueens_list` without the first `position` solutions. Past the last one, it lists nothing. The default
/// method reaches a position of `NQUEENS_LISTING_ALL` by counting, which can take a dozen counts' time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_list_from(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    listing: nqueens_listing,
    position: Option<&nqueens_u128>,
    callback: nqueens_solution_callback,
    user: *mut c_void,
) -> nqueens_status {
    guard(|| {
        let (board, callback) = (required(board, "board")?, required(callback, "callback")?);
        let position = required(position, "position")?.into();
        Ok(crate::list_from(&board.0, listing_of(listing)?, position, &or_default(options), |rows| {
            // SAFETY: the caller vouches for its callback and `user`.
            go_on_if_zero(unsafe { callback(rows.as_ptr(), rows.len(), user) })
        })?)
    })
}

/// Gives the number of solutions that come before `rows`, which has `length` items, in `NQUEENS_LISTING_ALL`.
/// It can take a dozen counts' time. A placement that is no solution is `NQUEENS_INVALID_ARGUMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_position(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    rows: *const u32,
    length: usize,
    position: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (board, position) = (required(board, "board")?, required(position, "position")?);
        // SAFETY: the caller lends `length` readable items for the call.
        let rows = unsafe { array(rows, length, "rows")?.as_ref() };
        position.write(crate::position(&board.0, rows, &or_default(options))?.into());
        Ok(())
    })
}

/// Hands `count` random solutions to `callback`, with `user`, on the calling thread. Each is drawn exactly
/// uniformly and independently, so one may come twice. Within one version of the library, they depend on the
/// board and `seed` alone. It takes the boards that `nqueens_count` takes, and the time of a few counts. A
/// board with no solution is `NQUEENS_NO_SOLUTION`, unless `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_sample(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    count: u64,
    seed: u64,
    callback: nqueens_solution_callback,
    user: *mut c_void,
) -> nqueens_status {
    guard(|| {
        let (board, callback) = (required(board, "board")?, required(callback, "callback")?);
        let mut has_solution = false;
        crate::sample(&board.0, count, seed, &or_default(options), |rows| {
            has_solution = true;
            // SAFETY: the caller vouches for its callback and `user`.
            go_on_if_zero(unsafe { callback(rows.as_ptr(), rows.len(), user) })
        })?;
        if has_solution || count == 0 { Ok(()) } else { Err(Failure::plain(NQUEENS_NO_SOLUTION)) }
    })
}
