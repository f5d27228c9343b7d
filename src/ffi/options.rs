//! `nqueens_options`: how a call runs, and what stops it.

use std::borrow::Cow;
use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::time::Duration;

use super::call::{self, Outcome, choose, construct, go_on_if_zero, guard, invalid, required};
use super::cancel::nqueens_cancel;
use super::kernel::{kernel_of, nqueens_kernel};
use super::status::nqueens_status;
use crate::{Backend, JoinKind, Method, Options};

/// The algorithm behind a call: one of `NQUEENS_METHOD_*`. All give the same results.
pub type nqueens_method = i32;

/// The fastest method for the board.
pub const NQUEENS_METHOD_AUTO: nqueens_method = 0;
/// Iterative backtracking that checks each square against the placed queens.
pub const NQUEENS_METHOD_SCAN: nqueens_method = 1;
/// The same walk, over row, diagonal and anti-diagonal masks.
pub const NQUEENS_METHOD_BITMASK: nqueens_method = 2;
/// Iterative backtracking that keeps each column's set of open rows.
pub const NQUEENS_METHOD_CANDIDATES: nqueens_method = 3;
/// Recursion on shifted masks.
pub const NQUEENS_METHOD_RECURSIVE: nqueens_method = 4;

const METHODS: &[(nqueens_method, Method)] = &[
    (NQUEENS_METHOD_AUTO, Method::Auto),
    (NQUEENS_METHOD_SCAN, Method::Scan),
    (NQUEENS_METHOD_BITMASK, Method::Bitmask),
    (NQUEENS_METHOD_CANDIDATES, Method::Candidates),
    (NQUEENS_METHOD_RECURSIVE, Method::Recursive),
];

/// How the colour split tests its pairs of placements: one of `NQUEENS_JOIN_*`. The two joins share no hot loop, so a
/// second count by the other one checks the first.
pub type nqueens_join = i32;

/// The quicker one for each part of the count.
pub const NQUEENS_JOIN_AUTO: nqueens_join = 0;
/// Dense lists of partial placements, which suit large boards. A GPU has only this join.
pub const NQUEENS_JOIN_LISTS: nqueens_join = 1;
/// Tables with a bit for each placement, which suit small boards.
pub const NQUEENS_JOIN_TABLES: nqueens_join = 2;

const JOINS: &[(nqueens_join, JoinKind)] = &[
    (NQUEENS_JOIN_AUTO, JoinKind::Auto),
    (NQUEENS_JOIN_LISTS, JoinKind::Lists),
    (NQUEENS_JOIN_TABLES, JoinKind::Tables),
];

/// The kind of processor that counts: one of `NQUEENS_BACKEND_*`.
pub type nqueens_backend = i32;

/// The host's cores.
pub const NQUEENS_BACKEND_CPU: nqueens_backend = 0;
/// OpenCL devices. They count plain boards; any other operation is `NQUEENS_UNSUPPORTED`.
pub const NQUEENS_BACKEND_GPU: nqueens_backend = 1;

const BACKENDS: &[(nqueens_backend, Backend)] =
    &[(NQUEENS_BACKEND_CPU, Backend::Cpu), (NQUEENS_BACKEND_GPU, Backend::Gpu)];

/// Receives the fraction of a call's work that is done. It never falls, and is 1 once all is done.
/// A nonzero return stops the call with `NQUEENS_STOPPED_CANCELLED`.
pub type nqueens_progress_callback = Option<unsafe extern "C" fn(fraction: f64, user: *mut c_void) -> c_int>;

/// How a call runs: threads, method, limits, progress and cancellation.
pub struct nqueens_options(Options);

/// A call's options. Null means the defaults.
pub(super) fn or_default(options: Option<&nqueens_options>) -> Cow<'_, Options> {
    options.map_or_else(Cow::default, |options| Cow::Borrowed(&options.0))
}

/// Replaces the options with what `edit` makes of a copy, so that a failure changes nothing.
fn change(
    options: Option<&mut nqueens_options>,
    edit: impl FnOnce(Options) -> Outcome<Options>,
) -> nqueens_status {
    guard(|| {
        let options = required(options, "options")?;
        options.0 = edit(options.0.clone())?;
        Ok(())
    })
}

struct Reporter {
    callback: unsafe extern "C" fn(f64, *mut c_void) -> c_int,
    user: *mut c_void,
}

// SAFETY: `user` only goes back to the caller's callback, on a thread that the caller made the call from.
unsafe impl Send for Reporter {}
// SAFETY: as for `Send`.
unsafe impl Sync for Reporter {}

impl Reporter {
    fn report(&self, fraction: f64) -> ControlFlow<()> {
        // SAFETY: the caller vouches for its callback and `user`.
        go_on_if_zero(unsafe { (self.callback)(fraction, self.user) })
    }
}

/// Makes the default options: all cores, the fastest method, the default memory limit and no time limit.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_new(
    options: Option<&mut MaybeUninit<Box<nqueens_options>>>,
) -> nqueens_status {
    construct(options, "options", || Ok(nqueens_options(Options::new())))
}

/// Frees options. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_free(options: Option<Box<nqueens_options>>) {
    drop(options);
}

/// Sets the most threads to work on, the calling one included. 0 means `nqueens_default_threads`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_threads(
    options: Option<&mut nqueens_options>,
    threads: u32,
) -> nqueens_status {
    change(options, |options| Ok(options.threads(threads as usize)))
}

/// Sets the algorithm. The four classic methods run on the calling thread alone.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_method(
    options: Option<&mut nqueens_options>,
    method: nqueens_method,
) -> nqueens_status {
    change(options, |options| Ok(options.method(choose("method", method, METHODS)?)))
}

/// Sets the instruction set. One that this processor lacks makes a call `NQUEENS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_kernel(
    options: Option<&mut nqueens_options>,
    kernel: nqueens_kernel,
) -> nqueens_status {
    change(options, |options| Ok(Options { kernel: kernel_of(kernel)?, ..options }))
}

/// Makes a count take the colour split with this join, even where backtracking would be quicker. A restricted
/// board is split only if it has at most 32 rows, and 12 or more without a given queen.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_join(
    options: Option<&mut nqueens_options>,
    join: nqueens_join,
) -> nqueens_status {
    change(options, |options| Ok(options.join(choose("join", join, JOINS)?)))
}

/// Sets whether the host's cores or GPUs count. `NQUEENS_BACKEND_CPU` also forgets the added devices.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_backend(
    options: Option<&mut nqueens_options>,
    backend: nqueens_backend,
) -> nqueens_status {
    change(options, |options| Ok(options.backend(choose("back end", backend, BACKENDS)?)))
}

/// Selects `NQUEENS_BACKEND_GPU` and adds the OpenCL device with this index to those that share the
/// count. With no device added, that back end uses every GPU.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_add_device(
    options: Option<&mut nqueens_options>,
    index: u32,
) -> nqueens_status {
    change(options, |options| Ok(options.device(index)))
}

/// Sets the most working memory over all threads. 0 means the default: 1 GiB, or half of the cgroup's limit if less.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_memory_limit(
    options: Option<&mut nqueens_options>,
    bytes: u64,
) -> nqueens_status {
    change(options, |options| Ok(options.memory_limit(bytes)))
}

/// Stops each call this long after it starts, with `NQUEENS_STOPPED_TIME_LIMIT`. 0 stops it at once,
/// and infinity removes the limit.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_time_limit(
    options: Option<&mut nqueens_options>,
    seconds: f64,
) -> nqueens_status {
    change(options, |options| {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(invalid(format_args!("a time limit is 0 seconds or more, not {seconds}")));
        }
        Ok(Options { time_limit: Duration::try_from_secs_f64(seconds).ok(), ..options })
    })
}

/// Sets the handle that stops calls. NULL removes it.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_cancel(
    options: Option<&mut nqueens_options>,
    cancel: Option<&nqueens_cancel>,
) -> nqueens_status {
    change(options, |options| Ok(Options { cancel: cancel.map(|cancel| cancel.0.clone()), ..options }))
}

/// Has `callback` called with `user` on the calling thread, about ten times a second. NULL removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_options_set_progress(
    options: Option<&mut nqueens_options>,
    callback: nqueens_progress_callback,
    user: *mut c_void,
) -> nqueens_status {
    change(options, |options| {
        Ok(match callback.map(|callback| Reporter { callback, user }) {
            Some(reporter) => options.progress(move |fraction| reporter.report(fraction)),
            None => Options { progress: None, ..options },
        })
    })
}

/// Records each finished unit of a plain board's count in the journal at `path`, and skips the units
/// that it already holds. The path is copied; on Windows it is UTF-8. NULL removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_options_set_checkpoint(
    options: Option<&mut nqueens_options>,
    path: *const c_char,
) -> nqueens_status {
    change(options, |options| {
        // SAFETY: the caller passes null or a C string, which is copied before the call returns.
        let path = unsafe { call::path(path) }?;
        Ok(Options { checkpoint: path.map(Into::into), ..options })
    })
}

/// Sets the version of the plan that a plain board's count follows. With 0, the default, a journal resumes
/// by its own plan, and any other whole count takes the fastest. A journal of
/// another plan makes the count `NQUEENS_BAD_JOURNAL`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_options_set_plan(
    options: Option<&mut nqueens_options>,
    version: u32,
) -> nqueens_status {
    change(options, |options| Ok(options.plan(version)))
}
