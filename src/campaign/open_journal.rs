//! A journal that a count holds open. It keeps a copy of the records. Whatever goes wrong with the file, it opens
//! that again and puts back what is missing, or else saves the copy in another place.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::logbook::Logbook;
use crate::journal::{Appender, Fault, Finished, Header, Record, Source, now, rescue};
use crate::plan::Shard;
use crate::runtime::{Instant, Poll, Watch, spawn_scoped};
use crate::{Error, Options, Plan, Result};

/// A power cut loses at most this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// A running count leaves a sign of life this often.
pub(super) const SIGN_INTERVAL: Duration = Duration::from_secs(5 * 60);
/// The seconds before each attempt to open the file again. They outlast the 90 for which an NFS server
/// gives no new locks after a restart.
const PAUSES: [u64; 8] = [0, 1, 2, 4, 8, 15, 30, 60];

pub(super) struct OpenJournal<'a> {
    plan: &'a Plan,
    absolute_path: PathBuf,
    options: &'a Options,
    watch: &'a Watch,
    held: Mutex<Held>,
    syncs_each_record: AtomicBool,
}

struct Held {
    /// The open file, or the reason why it was given up.
    file: Result<Appender>,
    /// All that the file must hold.
    records: Logbook,
}

impl<'a> OpenJournal<'a> {
    /// Locks and reads a journal, and makes it ready for the next unit.
    pub(super) fn resume(
        plan: &'a Plan,
        path: &Path,
        shard: Option<Shard>,
        options: &'a Options,
        poll: Poll<'a>,
    ) -> Result<Self> {
        let mut file = Appender::open(path)?;
        let mut records = Logbook::to_build_on(plan, &mut file.rewound()?, path, poll)?;
        supply(plan, &mut file, &records, &Logbook::default())?;
        let (recorded, journal) = (records.by_unit().count(), &mut records.journals[0]);
        if let Some(shard) = shard.filter(|&shard| !journal.names(shard)) {
            let time = Some(now());
            file.append(&Record::shard(plan, shard, time))?;
            journal.shards.push((shard, time));
        }
        journal.ending.notices().for_each(|notice| options.notify(notice));
        if recorded > 0 {
            options.notify(format_args!("{}: resuming; units recorded: {recorded}", path.display()));
        }
        Ok(Self {
            plan,
            absolute_path: file.absolute_path().into(),
            options,
            watch: poll.watch,
            held: Mutex::new(Held { file: Ok(file), records }),
            syncs_each_record: AtomicBool::new(true),
        })
    }

    /// The records that it was opened with, while none has been appended.
    pub(super) fn records(&mut self) -> &mut Logbook {
        &mut self.held.get_mut().unwrap_or_else(PoisonError::into_inner).records
    }

    pub(super) fn append(&self, finished: Finished, source: Source) -> Result<()> {
        let mut held = self.held();
        held.records.push(finished, &source, 0)?;
        self.attempt(held, |file, _| file.append(&Record::unit(self.plan, finished, source)))?;
        if self.syncs_each_record.load(SeqCst) { self.sync() } else { Ok(()) }
    }

    /// Runs `work` while another thread waits for the disk, if one can be had. However the work ends, its records
    /// are on a disk afterwards, or the error says that no place took them.
    pub(super) fn during<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (working, ended) = mpsc::channel();
        let result = thread::scope(|scope| {
            let syncer =
                spawn_scoped(scope, move || self.sync_until(&ended).map_err(|error| self.watch.fail(error)));
            self.syncs_each_record.store(syncer.is_none(), SeqCst);
            let result = work();
            drop(working);
            drop(syncer.map(|syncer| syncer.join()));
            result
        });
        // Success must mean that every record is there, and an edit can leave the length as it was.
        let checked = if result.is_ok() { self.check_records() } else { Ok(()) };
        checked.and_then(|()| self.sync()).map_err(|cause| self.rescued(&cause)).and(result)
    }

    fn sync_until(&self, ended: &mpsc::Receiver<()>) -> Result<()> {
        let mut last_sign: Option<Instant> = None;
        while ended.recv_timeout(SYNC_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if last_sign.is_none_or(|sign| sign.elapsed() >= SIGN_INTERVAL) {
                last_sign = Some(Instant::now());
                let sign = Record::Header { header: Header::of(self.plan), alive: Some(now()) };
                self.attempt(self.held(), |file, _| file.append(&sign))?;
            }
            self.sync()?;
        }
        Ok(())
    }

    /// Waits for the disk without holding up the threads that append.
    fn sync(&self) -> Result<()> {
        let sync = self.held().file.as_mut().map(Appender::syncer).map_err(|cause| cause.clone())?;
        let synced = sync();
        self.attempt(self.held(), |_, _| synced)
    }

    fn check_records(&self) -> Result<()> {
        self.attempt(self.held(), |file, records| match self.refill(file, records)? {
            0 => Ok(()),
            _ => Err(file.disturbance()),
        })
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a step with the file. If that fails, or the file is not as it was left, it restores the file.
    fn attempt(
        &self,
        mut held: MutexGuard<'_, Held>,
        step: impl FnOnce(&mut Appender, &Logbook) -> Result<(), Fault>,
    ) -> Result<()> {
        let Held { file, records } = &mut *held;
        if let Ok(open) = file
            && let Err(fault) = open.require_undisturbed().and_then(|()| step(open, records))
        {
            // The old file is closed first, or its lock would keep the new one out.
            *file = Err(fault.error.clone());
            *file = self.restored(&fault, records);
        }
        file.as_ref().map(drop).map_err(Error::clone)
    }

    /// Opens the file that now has the journal's name, and gives it every record that it lacks.
    fn restored(&self, cause: &Fault, records: &Logbook) -> Result<Appender> {
        let reopen = || {
            let mut file = Appender::open(&self.absolute_path)?;
            self.refill(&mut file, records)?;
            if matches!(cause.error, Error::Io(_)) {
                file.rewrite()?;
            }
            Ok(file)
        };
        let (first, mut last) = (&cause.error, cause.clone());
        for pause in PAUSES {
            if !last.may_pass || !self.goes_on_for(Duration::from_secs(pause)) {
                break;
            }
            match reopen() {
                Ok(file) => {
                    self.options.notify(format_args!("{first}; it holds all the records again"));
                    return Ok(file);
                }
                Err(fault) => last = fault,
            }
        }
        Err(if last.error == *first { last.error } else { extended(first, format!("; then {}", last.error)) })
    }

    /// Returns how many units the file lacked.
    fn refill(&self, file: &mut Appender, records: &Logbook) -> Result<u64, Fault> {
        // A stopped count must save its records too.
        let unstoppable = Watch::new(&Options::new());
        let found = Logbook::to_build_on(self.plan, &mut file.rewound()?, file.path(), unstoppable.worker())?;
        supply(self.plan, file, &found, records)
    }

    /// Waits, and returns false as soon as the count is stopped.
    fn goes_on_for(&self, pause: Duration) -> bool {
        const STEP: Duration = Duration::from_millis(100);
        (0..pause.as_millis() / STEP.as_millis())
            .all(|_| self.watch.worker().check().map(|()| thread::sleep(STEP)).is_ok())
    }

    /// Saves the records elsewhere, and adds to `cause` where.
    fn rescued(&self, cause: &Error) -> Error {
        let outcome = match rescue(&self.absolute_path, self.held().records.as_journal(self.plan)) {
            Ok(path) => format!(". All its records are saved in {}", path.display()),
            Err(error) => format!(". No other place took its records: {error}"),
        };
        extended(cause, outcome)
    }
}

/// The error of a journal that was given up, with more to say.
fn extended(cause: &Error, more: String) -> Error {
    match cause {
        Error::Io(_) => Error::Io(format!("{cause}{more}")),
        _ => Error::Journal(format!("{cause}{more}")),
    }
}

/// Appends to `file`, which holds `found`, whatever it lacks of a header and of `wanted`'s shards and
/// units. Returns how many units that is.
pub(super) fn supply(
    plan: &Plan,
    file: &mut Appender,
    found: &Logbook,
    wanted: &Logbook,
) -> Result<u64, Fault> {
    for Finished { unit, subtotal, .. } in wanted.entries.iter().map(|entry| entry.finished) {
        if let Some(entry) = found.of(unit).first().filter(|entry| entry.finished.subtotal != subtotal) {
            let other = found.describe(entry);
            return Err(
                Error::Mismatch(format!("unit {unit} has two subtotals: {subtotal}, and {other}")).into()
            );
        }
    }
    let (journal, mut added) = (&found.journals[0], 0);
    file.resume(&journal.ending)?;
    for record in wanted.as_journal(plan) {
        match record {
            Record::Header { .. } if found.header.is_none() => {
                file.append(&record)?;
                file.syncer()()?;
                file.sync_folder();
            }
            Record::Shard { shard, .. } if !journal.names(shard) => file.append(&record)?,
            Record::Unit { finished, .. } if found.of(finished.unit).is_empty() => {
                file.append(&record)?;
                added += 1;
            }
            _ => {}
        }
    }
    file.syncer()().map(|()| added)
}
