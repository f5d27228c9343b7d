//! A journal that a count holds open. It keeps a copy of the records, and puts back what another program removes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::logbook::Logbook;
use crate::journal::{Appender, Finished, Header, Record, Source};
use crate::runtime::{Poll, Watch, spawn_scoped};
use crate::{Error, Options, Plan, Result};

/// A power cut loses at most this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct OpenJournal<'a> {
    plan: &'a Plan,
    path: &'a Path,
    options: &'a Options,
    here: Source,
    held: Mutex<Held>,
    syncs_each_record: AtomicBool,
}

struct Held {
    file: Appender,
    /// All that the file must hold.
    records: Logbook,
    /// The first failed write. It may have left a torn record, which has to stay the last.
    written: Result<()>,
}

impl<'a> OpenJournal<'a> {
    /// Takes over `file`, which holds `records` and stands at their end.
    pub(super) fn new(
        plan: &'a Plan,
        path: &'a Path,
        options: &'a Options,
        file: Appender,
        records: Logbook,
    ) -> Self {
        let held = Mutex::new(Held { file, records, written: Ok(()) });
        Self { plan, path, options, here: Source::here(), held, syncs_each_record: AtomicBool::new(true) }
    }

    pub(super) fn append(&self, finished: Finished, device: &str) -> Result<()> {
        let source = self.here.on(device);
        self.write(|held| {
            held.records.push(finished, &source, 0)?;
            if held.file.is_disturbed() {
                return self.mend(held);
            }
            held.file.append(&Record::unit(self.plan, finished, source))
        })?;
        if self.syncs_each_record.load(SeqCst) { self.sync() } else { Ok(()) }
    }

    /// Runs `work` while another thread waits for the disk, if one can be had. However the work ends,
    /// its records are on the disk afterwards.
    pub(super) fn syncing<T>(&self, poll: Poll<'_>, work: impl FnOnce() -> Result<T>) -> Result<T> {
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
            // Success must mean that every record is there, and an edit can leave the length as it was.
            let result = work().and_then(|result| self.write(|held| self.mend(held)).map(|()| result));
            drop(working);
            let synced = syncer.and_then(|syncer| syncer.join().ok()).unwrap_or(Ok(()));
            synced.and(self.sync()).and(result)
        })
    }

    fn sync(&self) -> Result<()> {
        let written = self.write(|held| if held.file.is_disturbed() { self.mend(held) } else { Ok(()) });
        let sync = self.held().file.syncer();
        sync().and(written)
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, write: impl FnOnce(&mut Held) -> Result<()>) -> Result<()> {
        let mut held = self.held();
        if held.written.is_ok() {
            held.written = write(&mut held);
        }
        held.written.clone()
    }

    /// Gives the file that now has the journal's name every record that it lacks. If that file cannot
    /// take them, they go into another.
    fn mend(&self, held: &mut Held) -> Result<()> {
        // A stopped count must save its records too.
        let unstoppable = Watch::new(&Options::new());
        let refill = |file: &mut Appender, path: &Path| {
            let found = Logbook::of_journal(self.plan, file.rewound()?, path, unstoppable.worker())?;
            supply(self.plan, file, &found, &held.records)
        };
        let (place, name) = (held.file.absolute_path().to_owned(), self.path.display());
        let is_disturbed = held.file.is_disturbed();
        let reopened = if held.file.is_replaced() {
            Appender::open(&place).map(|file| held.file = file)
        } else {
            Ok(())
        };
        match reopened.and_then(|()| refill(&mut held.file, self.path)) {
            Ok(0) if !is_disturbed => Ok(()),
            Ok(_) => {
                self.options.notify(format_args!(
                    "{name} was changed during the count; it holds all the records again"
                ));
                Ok(())
            }
            Err(cause) => {
                let mut rescue = place.into_os_string();
                rescue.push(".rescued");
                let rescue = Path::new(&rescue);
                let outcome = match Appender::open(rescue).and_then(|mut file| refill(&mut file, rescue)) {
                    Ok(_) => format!("All its records are saved in {}", rescue.display()),
                    Err(error) => format!("Its records could not be saved: {error}"),
                };
                Err(Error::Journal(format!("{name} was changed during the count: {cause}. {outcome}")))
            }
        }
    }
}

/// Appends to `file`, which holds `found`, whatever it lacks of a header and of `wanted`'s shards and
/// units. Returns how many units that is.
pub(super) fn supply(plan: &Plan, file: &mut Appender, found: &Logbook, wanted: &Logbook) -> Result<u64> {
    for Finished { unit, subtotal, .. } in wanted.entries.iter().map(|entry| entry.finished) {
        if let Some(entry) = found.of(unit).first().filter(|entry| entry.finished.subtotal != subtotal) {
            let other = found.describe(entry);
            return Err(Error::Mismatch(format!("unit {unit} has two subtotals: {subtotal}, and {other}")));
        }
    }
    let journal = &found.journals[0];
    file.resume(&journal.ending)?;
    if found.header.is_none() {
        file.append(&Record::Header(Header::of(plan)))?;
        file.syncer()()?;
        file.sync_folder();
    }
    for &(shard, time) in wanted.journals.iter().flat_map(|journal| &journal.shards) {
        if !journal.names(shard) {
            file.append(&Record::shard(plan, shard, time))?;
        }
    }
    let mut added = 0;
    for entry in wanted.entries.iter().filter(|entry| found.of(entry.finished.unit).is_empty()) {
        file.append(&Record::unit(plan, entry.finished, wanted.sources[entry.source].clone()))?;
        added += 1;
    }
    file.syncer()().map(|()| added)
}
