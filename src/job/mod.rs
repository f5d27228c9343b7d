//! Running long work: threads, progress and cancellation.

mod threads;
mod watch;

pub use threads::default_threads;
pub(crate) use threads::{StopOnPanic, run_workers, spawn_scoped, spawn_with_stack, thread_count};
pub use watch::Cancel;
pub(crate) use watch::{Poll, Watch};
