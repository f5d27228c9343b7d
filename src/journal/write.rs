//! Appends to a journal, as its only writer.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::fault::Fault;
use super::file::{identity, open_alone, sync_folder_of, unlock};
use super::read::Ending;
use super::record::Record;
use crate::{Error, Result};

/// Each record goes to the system at once, so a killed process loses none.
pub(crate) struct Appender {
    /// The path as the user gave it, for messages.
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
    pub(crate) fn open(path: &Path) -> Result<Self, Fault> {
        let file = open_alone(path)?;
        let failed = |error| Fault::io("open", path, &error);
        Ok(Self {
            path: path.into(),
            absolute_path: path::absolute(path).map_err(failed)?,
            identity: identity(&file.metadata().map_err(failed)?),
            file: Arc::new(file),
            length: 0,
            is_unsynced: false,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn absolute_path(&self) -> &Path {
        &self.absolute_path
    }

    /// The file, to be read from its start. [`Appender::resume`] must follow before a record does.
    pub(crate) fn rewound(&self) -> Result<&File, Fault> {
        (&*self.file).rewind().map_err(|error| Fault::io("read", &self.path, &error))?;
        Ok(&self.file)
    }

    /// Drops a torn record, and moves to where the next one goes.
    pub(crate) fn resume(&mut self, ending: &Ending) -> Result<(), Fault> {
        if ending.torn.is_some() {
            self.file.set_len(ending.whole_bytes).map_err(|error| self.failed(&error))?;
        }
        let end = SeekFrom::Start(ending.whole_bytes);
        self.length = (&*self.file).seek(end).map_err(|error| self.failed(&error))?;
        if ending.lacks_line_end { self.write(b"\n") } else { Ok(()) }
    }

    pub(crate) fn append(&mut self, record: &Record) -> Result<(), Fault> {
        self.write(record.line().as_bytes())
    }

    /// Writes every byte again in its place. After a failed sync, Linux still shows a reader the bytes that never
    /// reached the disk, and does not try them again by itself.
    pub(crate) fn rewrite(&mut self) -> Result<(), Fault> {
        let (mut file, mut piece) = (self.rewound()?, [0; 1 << 14]);
        for start in (0..self.length).step_by(piece.len()) {
            let length = (self.length - start).min(piece.len() as u64);
            let piece = &mut piece[..length as usize];
            file.read_exact(piece).map_err(|error| Fault::io("read", &self.path, &error))?;
            let written = file.seek(SeekFrom::Start(start)).and_then(|_| file.write_all(piece));
            written.map_err(|error| self.failed(&error))?;
        }
        self.is_unsynced = true;
        self.syncer()()
    }

    /// Fails if another program has removed or replaced the file, or changed its length.
    pub(crate) fn require_undisturbed(&self) -> Result<(), Fault> {
        match self.absolute_path.metadata() {
            Ok(about) if identity(&about) == self.identity && about.len() == self.length => Ok(()),
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Fault::io("examine", &self.path, &error))
            }
            _ => Err(self.disturbance()),
        }
    }

    pub(crate) fn disturbance(&self) -> Fault {
        let error = Error::Journal(format!("{} was changed during the count", self.path.display()));
        Fault { error, may_pass: true }
    }

    /// What puts the records so far on the disk. It borrows nothing, so that more can follow while it waits.
    pub(crate) fn syncer(&mut self) -> impl FnOnce() -> Result<(), Fault> + use<> {
        let unsynced = std::mem::take(&mut self.is_unsynced).then(|| (self.file.clone(), self.path.clone()));
        || {
            let Some((file, path)) = unsynced else { return Ok(()) };
            file.sync_data().map_err(|error| Fault::io("sync", &path, &error))
        }
    }

    /// Makes a new file's name last.
    pub(crate) fn sync_folder(&self) {
        sync_folder_of(&self.absolute_path);
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.is_unsynced = true;
        (&*self.file).write_all(bytes).map_err(|error| self.failed(&error))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn failed(&self, error: &io::Error) -> Fault {
        Fault::io("write", &self.path, error)
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        // Closing is not enough if the host has forked meanwhile: the child shares the lock.
        let _ = unlock(&self.file);
    }
}
