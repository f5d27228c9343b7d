//! The journal file. `docs/journal.md` defines the format, which every later release must read.

mod fault;
mod file;
mod read;
mod record;
mod rescue;
#[cfg(target_os = "linux")]
mod smb;
mod write;

pub(crate) use fault::{Fault, io_error};
pub(crate) use file::open_if_present;
pub(crate) use read::{Ending, read, read_header};
pub use record::{FORMAT, Source};
pub(crate) use record::{Finished, Header, Record, now};
pub(crate) use rescue::rescue;
pub(crate) use write::Appender;
