//! Opening a journal, and keeping a second writer out.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

use super::fault::{Fault, io_error};
use crate::{Error, Result};

/// Opens a checkpoint for reading, unless no count has made it yet.
pub(crate) fn open_if_present(path: &Path) -> Result<Option<File>> {
    require_plain_file(path)?;
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some).map_err(|error| io_error("open", path, &error)),
    }
}

/// Opens or creates a checkpoint as its only writer. Others may still read it.
pub(super) fn open_alone(path: &Path) -> Result<File, Fault> {
    require_plain_file(path)?;
    let file = open_locked(path, File::options().read(true).write(true).create(true).truncate(false))?;
    file.ok_or_else(|| Error::Journal(format!("{} is in use by another count", path.display())).into())
}

/// Makes a new file's name last. Some systems cannot sync a folder, and need not.
pub(super) fn sync_folder_of(path: &Path) {
    if let Some(folder) = path.parent() {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

/// Refuses a checkpoint that is a folder, a device or a pipe, which could keep a count waiting for ever.
fn require_plain_file(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        return Err(Error::Journal(format!("{} is not a journal: it is no plain file", path.display())));
    }
    Ok(())
}

/// `None` if another writer has the file.
#[cfg(not(windows))]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<Option<File>, Fault> {
    let file = options.open(path).map_err(|error| Fault::io("open", path, &error))?;
    match try_lock(&file) {
        Ok(()) => Ok(Some(file)),
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        Err(std::fs::TryLockError::Error(error)) => Err(Fault::io("lock", path, &error)),
    }
}

#[cfg(not(windows))]
fn try_lock(file: &File) -> Result<(), std::fs::TryLockError> {
    #[cfg(target_os = "linux")]
    if super::smb::holds(file) {
        return super::smb::try_lock(file);
    }
    file.try_lock()
}

pub(super) fn unlock(file: &File) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if super::smb::holds(file) {
        return super::smb::unlock(file);
    }
    file.unlock()
}

/// `None` if another writer has the file. A lock would keep readers out too, and a share mode does not.
#[cfg(windows)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<Option<File>, Fault> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some).map_err(|error| Fault::io("open", path, &error)),
    }
}

/// What tells a file from one that has taken its name.
#[cfg(unix)]
pub(super) fn identity(about: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (about.dev(), about.ino())
}

/// All files get one identity here, since the share mode lets none take an open journal's name.
#[cfg(not(unix))]
pub(super) fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}
