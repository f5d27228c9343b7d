//! Records as text, for workers that share no file system with the journal.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::checkpoint::sum_afresh;
use super::logbook::Logbook;
use super::open_journal::supply;
use crate::journal::{Appender, Record};
use crate::runtime::Poll;
use crate::{Options, Plan, Result, memory};

/// Counts `units`, which must rise, into the text of a journal.
pub(crate) fn count_to_text(plan: &Plan, units: &[u64], options: &Options, poll: Poll<'_>) -> Result<String> {
    let text = Mutex::new(Record::header(plan).line());
    sum_afresh(plan, units.iter().copied(), options, poll, |finished, source| {
        let line = Record::unit(plan, finished, source).line();
        let mut text = text.lock().unwrap_or_else(PoisonError::into_inner);
        memory::leaving_spare(|| text.try_reserve(line.len()))?;
        text.push_str(&line);
        Ok(())
    })?;
    Ok(text.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Adds the units of `text` that the journal at `path` lacks, and returns how many records that is.
pub(crate) fn extend_journal(
    plan: &Plan,
    path: &Path,
    text: &str,
    options: &Options,
    poll: Poll<'_>,
) -> Result<u64> {
    let offered = Logbook::to_build_on(plan, &mut text.as_bytes(), Path::new("the text"), poll)?;
    let mut file = Appender::open(path)?;
    let found = Logbook::to_build_on(plan, &mut file.rewound()?, path, poll)?;
    let journals = offered.journals.iter().chain(&found.journals);
    journals.flat_map(|journal| journal.ending.notices()).for_each(|notice| options.notify(notice));
    Ok(supply(plan, &mut file, &found, &offered)?)
}
