//! Appends to a journal, as its only writer.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use super::{Ending, Record, Source, io_error, require_plain_file};
use crate::runtime::{Poll, spawn_scoped};
use crate::{Error, Result};

/// A power cut loses at most this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// Each record goes to the system at once, so a killed process loses none.
pub(crate) struct Writer<'a> {
    path: &'a Path,
    file: File,
    source: Source,
    /// The first failed write. It may have left a torn record, which has to stay the last.
    state: Mutex<Result<()>>,
    unsynced: AtomicBool,
    syncs_each_record: AtomicBool,
}

impl<'a> Writer<'a> {
    /// Opens or creates the file and locks it. It changes nothing in it.
    pub(crate) fn open(path: &'a Path) -> Result<Self> {
        require_plain_file(path)?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| io_error("open", path, &error))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Error::Journal(format!("{} is in use by another count", path.display()))
            }
            TryLockError::Error(error) => io_error("lock", path, &error),
        })?;
        Ok(Self {
            path,
            file,
            source: Source::here(),
            state: Mutex::new(Ok(())),
            unsynced: AtomicBool::new(false),
            syncs_each_record: AtomicBool::new(true),
        })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Drops a torn record, and moves to where the next one goes.
    pub(crate) fn resume(&self, ending: &Ending) -> Result<()> {
        self.write(|mut file| {
            if ending.torn.is_some() {
                file.set_len(ending.whole_bytes)?;
            }
            file.seek(SeekFrom::Start(ending.whole_bytes))?;
            if ending.lacks_line_end { file.write_all(b"\n") } else { Ok(()) }
        })
    }

    pub(crate) fn append(&self, record: &Record) -> Result<()> {
        let line = record.line();
        self.write(|mut file| file.write_all(line.as_bytes()))?;
        self.unsynced.store(true, SeqCst);
        if self.syncs_each_record.load(SeqCst) { self.sync() } else { Ok(()) }
    }

    pub(crate) fn append_unit(&self, size: u32, number: u64, subtotal: u128, device: &str) -> Result<()> {
        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        self.append(&Record::Unit { size, number, subtotal, source: self.source.on(device), time })
    }

    /// Makes a new file's name last. Some systems cannot sync a folder, and need not.
    pub(crate) fn sync_folder(&self) {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
    }

    /// Runs `work` while another thread waits for the disk, if one can be had. However the work ends,
    /// its records are on the disk afterwards.
    pub(crate) fn syncing<T>(&self, poll: Poll<'_>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (working, ended) = mpsc::channel::<()>();
        let watch = poll.watch;
        thread::scope(|scope| {
            let syncer = spawn_scoped(scope, move || {
                while ended.recv_timeout(SYNC_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    self.sync().map_err(|error| watch.fail(error))?;
                }
                Ok(())
            });
            self.syncs_each_record.store(syncer.is_none(), SeqCst);
            let result = work();
            drop(working);
            let synced = syncer.and_then(|syncer| syncer.join().ok()).unwrap_or(Ok(()));
            synced.and(self.sync()).and(result)
        })
    }

    fn sync(&self) -> Result<()> {
        if self.unsynced.swap(false, SeqCst) {
            self.file.sync_data().map_err(|error| io_error("write", self.path, &error))?;
        }
        Ok(())
    }

    fn write(&self, write: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.is_ok() {
            *state = write(&self.file).map_err(|error| io_error("write", self.path, &error));
        }
        state.clone()
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        // Closing is not enough if the host has forked meanwhile: the child shares the lock.
        let _ = self.file.unlock();
    }
}
