//! `nqueens_cancel`: a switch that stops calls from another thread or a signal handler.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use super::call::{construct, guard, required};
use super::status::{NQUEENS_NULL_POINTER, NQUEENS_OK, nqueens_status};
use crate::Cancel;

/// A flag that stops the calls whose options hold it. Any thread may trigger or reset it at any time.
pub struct nqueens_cancel(pub(super) Cancel);

/// Makes a cancel handle that is not triggered.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cancel_new(
    cancel: Option<&mut MaybeUninit<Box<nqueens_cancel>>>,
) -> nqueens_status {
    construct(cancel, "cancel", || Ok(nqueens_cancel(Cancel::new())))
}

/// Frees a cancel handle. Options and cursors that hold it stay valid. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cancel_free(cancel: Option<Box<nqueens_cancel>>) {
    drop(cancel);
}

/// Stops running calls within half a second, and later ones until a reset, with
/// `NQUEENS_STOPPED_CANCELLED`. It is safe in a signal handler, and so never sets `nqueens_last_error`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cancel_trigger(cancel: Option<&nqueens_cancel>) -> nqueens_status {
    // No `guard`: a thread's first use of its message may allocate.
    let Some(cancel) = cancel else { return NQUEENS_NULL_POINTER };
    cancel.0.trigger();
    NQUEENS_OK
}

/// Lets later calls run again.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cancel_reset(cancel: Option<&nqueens_cancel>) -> nqueens_status {
    guard(|| required(cancel, "cancel").map(|cancel| cancel.0.reset()))
}

/// 1 if the handle has been triggered since it was made or reset. Otherwise, and for NULL, 0.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_cancel_is_triggered(cancel: Option<&nqueens_cancel>) -> c_int {
    cancel.is_some_and(|cancel| cancel.0.is_triggered()).into()
}
