//! The journal file. `docs/journal.md` defines the format, which every later release must read.

mod file;
mod read;
mod record;
mod write;

pub(crate) use file::{io_error, open_if_present};
pub(crate) use read::{Ending, read, read_header};
pub use record::{FORMAT, Source};
pub(crate) use record::{Finished, Header, Record, now};
pub(crate) use write::Appender;
