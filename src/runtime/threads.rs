//! Threads that start and end inside one call, so that `fork` and `dlclose` find none.

use std::hint::black_box;
use std::io;
use std::panic::resume_unwind;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::platform::HAS_THREADS;
use super::watch::Poll;
use crate::{Error, Options, Result, Stop, memory};

const MAX_THREADS: usize = 4096;
const STACK_BYTES: usize = 512 << 10;
/// The address space from which glibc cuts a new thread's heap. A thread that starts with none aborts the process.
const ARENA_BYTES: usize = 128 << 20;

/// The threads that a call uses unless told otherwise: one for each core within the process's
/// affinity and cgroup limits, capped by `NQUEENS_THREADS` if that holds a positive integer.
pub fn default_threads() -> usize {
    let cap = std::env::var("NQUEENS_THREADS").ok().and_then(|text| text.trim().parse().ok());
    match cap {
        Some(1) => 1,
        None | Some(0) => cores(),
        Some(cap) => cores().min(cap),
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The most threads that a call may use. It can take tens of microseconds, so small work skips it.
pub(crate) fn thread_count(options: &Options) -> usize {
    if options.threads == 0 { default_threads() } else { options.threads.min(MAX_THREADS) }
}

/// Starts a thread if the system allows it. Join it: a scope alone does not wait for a thread's exit.
pub(crate) fn spawn_scoped<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    spawn_with_stack(scope, STACK_BYTES, work).ok()
}

/// Starts a thread with a stack of this size, or says why it cannot.
pub(crate) fn spawn_with_stack<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    stack_bytes: usize,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    if !HAS_THREADS {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // The system allocates these two itself, so the only test is to take as much address space for a moment.
    let room = memory::reserved::<u8>(stack_bytes + ARENA_BYTES).map_err(|_| io::ErrorKind::OutOfMemory)?;
    drop(black_box(room));
    // Boxed, so that the standard library's spawning is not compiled again for each caller.
    let work: Box<dyn FnOnce() -> T + Send + 'scope> = Box::new(work);
    thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, work)
}

/// Runs `work` on the calling thread and on up to `threads - 1` more, and returns their results in any
/// order. Fewer threads may start, so they must share the work out as they go. One's failure stops all.
pub(crate) fn run_workers<T: Send>(
    threads: usize,
    poll: Poll<'_>,
    work: impl Fn(Poll<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results = Mutex::new(Vec::new());
    run_on_threads(threads, poll, &|poll| {
        let result = work(poll)?;
        results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        Ok(())
    })?;
    Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The part of [`run_workers`] that is not generic, and so is compiled once.
fn run_on_threads(
    threads: usize,
    poll: Poll<'_>,
    work: &(dyn Fn(Poll<'_>) -> Result<()> + Sync),
) -> Result<()> {
    if threads <= 1 || !HAS_THREADS {
        return work(poll);
    }
    let ended = (Mutex::new(0), Condvar::new());
    let run = |poll: Poll<'_>| {
        let _end = End(&ended);
        let _stop = StopOnPanic(poll);
        work(poll).map_err(|error| poll.watch.fail(error))
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| spawn_scoped(scope, || run(poll.for_worker()))).collect();
        let own = run(poll);
        // The caller keeps reporting progress; a stop reaches the others through the watch.
        let still_running = |ended: &mut usize| *ended <= others.len();
        while poll.check().is_ok() {
            let count = ended.0.lock().unwrap_or_else(PoisonError::into_inner);
            let waited = ended.1.wait_timeout_while(count, Duration::from_millis(20), still_running);
            if !waited.is_ok_and(|(_, wait)| wait.timed_out()) {
                break;
            }
        }
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        joined.fold(own, Result::and)
    })
}

/// Stops the call if its thread panics, as in a callback, so that the others do not work on for days.
pub(crate) struct StopOnPanic<'a>(pub(crate) Poll<'a>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.watch.fail(Error::Stopped(Stop::Cancelled));
        }
    }
}

/// Counts a worker's end, also by a panic.
struct End<'a>(&'a (Mutex<usize>, Condvar));

impl Drop for End<'_> {
    fn drop(&mut self) {
        let (ended, changed) = self.0;
        *ended.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        changed.notify_all();
    }
}
