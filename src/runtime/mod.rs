//! What every call needs: errors, options, memory, threads, cancellation and the instruction sets.

mod cancel;
mod cgroup;
mod choice;
mod error;
mod kernel;
pub(crate) mod memory;
mod options;
mod platform;
mod threads;
mod watch;

pub use cancel::Cancel;
pub use cgroup::default_memory_limit;
pub(crate) use choice::by_name;
pub use error::{Error, Result, Stop};
pub(crate) use kernel::Instructions;
pub use kernel::Kernel;
pub use options::{Backend, JoinKind, Method, Options};
pub(crate) use platform::{Instant, Mapping, SystemTime, Utf8, host_name, map_zeroed, utf8};
pub use threads::default_threads;
pub(crate) use threads::{StopOnPanic, run_workers, spawn_scoped, spawn_with_stack, thread_count};
pub(crate) use watch::{Poll, Watch};
