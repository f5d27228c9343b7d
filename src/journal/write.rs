//! Appends to a journal, as its only writer.

use std::fs::{File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::file::{identity, io_error, open_alone};
use super::read::Ending;
use super::record::Record;
use crate::{Error, Result};

/// Each record goes to the system at once, so a killed process loses none.
pub(crate) struct Appender {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// The host may change its working folder during a count.
    absolute_path: PathBuf,
    file: Arc<File>,
    identity: (u64, u64),
    length: u64,
    is_unsynced: bool,
}

impl Appender {
    /// Opens or creates the file and locks it. It changes nothing in it.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = open_alone(path)?;
        let failed = |error| io_error("open", path, &error);
        Ok(Self {
            path: path.into(),
            absolute_path: path::absolute(path).map_err(failed)?,
            identity: identity(&file.metadata().map_err(failed)?),
            file: Arc::new(file),
            length: 0,
            is_unsynced: false,
        })
    }

    pub(crate) fn absolute_path(&self) -> &Path {
        &self.absolute_path
    }

    /// The file, to be read from its start. [`Appender::resume`] must follow before a record does.
    pub(crate) fn rewound(&self) -> Result<&File> {
        (&*self.file).rewind().map_err(|error| io_error("read", &self.path, &error))?;
        Ok(&self.file)
    }

    /// Drops a torn record, and moves to where the next one goes.
    pub(crate) fn resume(&mut self, ending: &Ending) -> Result<()> {
        if ending.torn.is_some() {
            self.file.set_len(ending.whole_bytes).map_err(|error| self.failed(&error))?;
        }
        let end = SeekFrom::Start(ending.whole_bytes);
        self.length = (&*self.file).seek(end).map_err(|error| self.failed(&error))?;
        if ending.lacks_line_end { self.write("\n") } else { Ok(()) }
    }

    pub(crate) fn append(&mut self, record: &Record) -> Result<()> {
        self.write(&record.line())
    }

    /// Whether its path names another file by now, or none.
    pub(crate) fn is_replaced(&self) -> bool {
        self.in_place().is_none()
    }

    /// Whether another program has replaced the file, or changed its length.
    pub(crate) fn is_disturbed(&self) -> bool {
        self.in_place().is_none_or(|about| about.len() != self.length)
    }

    /// What puts the records so far on the disk. It borrows nothing, so that more can follow while it waits.
    pub(crate) fn syncer(&mut self) -> impl FnOnce() -> Result<()> + use<> {
        let unsynced = std::mem::take(&mut self.is_unsynced).then(|| (self.file.clone(), self.path.clone()));
        || {
            let Some((file, path)) = unsynced else { return Ok(()) };
            file.sync_data().map_err(|error| io_error("write", &path, &error))
        }
    }

    /// Makes a new file's name last. Some systems cannot sync a folder, and need not.
    pub(crate) fn sync_folder(&self) {
        if let Some(folder) = self.absolute_path.parent() {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }

    fn in_place(&self) -> Option<Metadata> {
        self.absolute_path.metadata().ok().filter(|about| identity(about) == self.identity)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.is_unsynced = true;
        (&*self.file).write_all(text.as_bytes()).map_err(|error| self.failed(&error))?;
        self.length += text.len() as u64;
        Ok(())
    }

    fn failed(&self, error: &io::Error) -> Error {
        io_error("write", &self.path, error)
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        // Closing is not enough if the host has forked meanwhile: the child shares the lock.
        let _ = self.file.unlock();
    }
}
