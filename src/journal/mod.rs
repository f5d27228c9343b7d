//! The journal file. `docs/journal.md` defines the format, which every later release must read.

mod read;
mod record;
mod write;

pub(crate) use read::{Ending, read};
pub use record::{FORMAT, Source};
pub(crate) use record::{Header, Record};
pub(crate) use write::Writer;

use std::io;
use std::path::Path;

use crate::{Error, Result};

pub(crate) fn io_error(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::Io(format!("cannot {action} {}: {error}", path.display()))
}

/// Refuses a checkpoint that is a folder, a device or a pipe, which could keep a count waiting for ever.
pub(crate) fn require_plain_file(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        return Err(Error::Journal(format!("{} is not a journal: it is no plain file", path.display())));
    }
    Ok(())
}
