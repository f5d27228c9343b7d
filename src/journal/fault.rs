//! A failure to use a journal, and whether to try again.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::Error;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) error: Error,
    /// Whether opening the file again may help, as it does after a network file system has lost a lock.
    pub(crate) may_pass: bool,
}

impl Fault {
    pub(crate) fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        use ErrorKind::*;
        let needs_a_person = matches!(
            error.kind(),
            NotFound | NotADirectory | ReadOnlyFilesystem | StorageFull | QuotaExceeded | FileTooLarge
        );
        Self { error: io_error(action, path, error), may_pass: !needs_a_person }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { may_pass: matches!(error, Error::Io(_)), error }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

pub(crate) fn io_error(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::Io(format!("cannot {action} {}: {error}", path.display()))
}
