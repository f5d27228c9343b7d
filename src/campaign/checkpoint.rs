//! Sums units, through the journal that the options name.

use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::arithmetic::{check_subtotal, check_subtotals, check_total, checked_sum};
use super::logbook::Logbook;
use super::open_journal::{OpenJournal, supply};
use super::units::{count_units, total_cost};
use crate::journal::{Appender, Finished, Record, now, open_if_present, read_header};
use crate::plan::Shard;
use crate::runtime::Poll;
use crate::{Error, Options, Plan, Result, memory};

/// What a count would find in its checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JournalState {
    /// How many different units it holds.
    pub recorded: u64,
    /// A notice for the user, if its last record is torn. The count drops that record and redoes it.
    pub torn: Option<String>,
}

/// The plan of a whole count of a plain board.
pub(crate) fn plan_of_count(size: u32, options: &Options) -> Result<Plan> {
    match (options.plan, &options.checkpoint) {
        (None, None) => Plan::with_version(size, Plan::fastest_version(size)),
        _ => plan_of_units(size, options),
    }
}

/// The plan of a count whose unit numbers are seen: the one asked for, or the journal's, or plan 1.
pub(crate) fn plan_of_units(size: u32, options: &Options) -> Result<Plan> {
    let recorded = match &options.checkpoint {
        Some(path) => open_if_present(path)?.and_then(read_header).map(|header| (path, header.plan)),
        None => None,
    };
    match (options.plan, recorded) {
        (Some(asked), Some((path, version))) if asked != version => Err(Error::Journal(format!(
            "{} follows plan {version}, not plan {asked}: resume it by its own plan, or start a new journal",
            path.display()
        ))),
        (Some(version), _) | (None, Some((_, version))) => Plan::with_version(size, version),
        (None, None) => Plan::new(size),
    }
}

pub(crate) fn inspect_journal(plan: &Plan, path: &Path, poll: Poll<'_>) -> Result<JournalState> {
    let Some(file) = open_if_present(path)? else { return Ok(JournalState::default()) };
    let mut records = read_sound(plan, file, path, poll)?;
    let torn = records.journals[0].ending.torn.take();
    Ok(JournalState { recorded: records.by_unit().count() as u64, torn })
}

/// The records of a journal that a count can build on.
pub(super) fn read_sound(plan: &Plan, file: impl Read, path: &Path, poll: Poll<'_>) -> Result<Logbook> {
    let records = Logbook::of_journal(plan, file, path, poll)?;
    check_subtotals(plan, &records).map(|()| records)
}

/// The sum of the subtotals of `units`, which must rise. `shard` is their name, if they have one.
pub(crate) fn sum_units(
    plan: &Plan,
    units: &[u64],
    shard: Option<Shard>,
    options: &Options,
    poll: Poll<'_>,
) -> Result<u128> {
    let Some(path) = &options.checkpoint else {
        return sum_afresh(plan, units.iter().copied(), options, poll, |_, _| Ok(()));
    };
    let (file, records) = resume(plan, path, shard, options, poll)?;
    let earlier = checked_sum(units.iter().filter_map(|&unit| records.subtotal(unit)))?;
    let mut missing = memory::reserved(units.len())?;
    missing.extend(units.iter().filter(|&&unit| records.of(unit).is_empty()));
    let mut share_done = 0.0;
    if missing.len() < units.len() {
        share_done = 1.0 - total_cost(plan, &missing, poll)? / total_cost(plan, units, poll)?;
    }
    poll.reach(share_done);

    let journal = OpenJournal::new(plan, path, options, file, records);
    let append = |finished, device: &str| journal.append(finished, device);
    let rest = journal.syncing(poll, || {
        sum_afresh(plan, missing.iter().copied(), options, poll.part(share_done, 1.0), append)
    })?;
    let sum = checked_sum([earlier, rest])?;
    if units.len() as u64 == plan.units() {
        check_total(plan.size(), sum, options, poll.part(1.0, 1.0))?;
    }
    Ok(sum)
}

/// Locks and reads a journal, and makes it ready for the next unit.
fn resume(
    plan: &Plan,
    path: &Path,
    shard: Option<Shard>,
    options: &Options,
    poll: Poll<'_>,
) -> Result<(Appender, Logbook)> {
    let mut file = Appender::open(path)?;
    let mut records = read_sound(plan, file.rewound()?, path, poll)?;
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
    Ok((file, records))
}

/// Counts `units`, and hands each to `done` with the name of what computed it.
pub(crate) fn sum_afresh(
    plan: &Plan,
    units: impl Iterator<Item = u64> + Clone,
    options: &Options,
    poll: Poll<'_>,
    done: impl Fn(Finished, &str) -> Result<()> + Sync,
) -> Result<u128> {
    let total = Mutex::new(0);
    count_units(plan, units, options, poll, &|unit, subtotal, device, duration| {
        check_subtotal(plan, unit, subtotal, || format!("{subtotal} on {device}"))?;
        done(Finished { unit, subtotal, time: now(), duration: Some(duration) }, device)?;
        let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
        *total = checked_sum([*total, subtotal])?;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
