//! Sums units, through the journal that the options name.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::arithmetic::{Fundamental, checked_sum};
use super::logbook::{Entry, Logbook};
use super::open_journal::OpenJournal;
use super::portions::require_memory;
use super::units::{count_units, total_cost};
use crate::journal::{Finished, Source, now, open_if_present, read_header};
use crate::plan::Shard;
use crate::runtime::Poll;
use crate::{Backend, Error, Options, Plan, Result, memory};

/// About the share of a whole count that the check of its total takes, for the progress bar.
const CHECK_SHARE: f64 = 0.001;

/// What a count would find in its checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JournalState {
    /// How many different units it holds.
    pub recorded: u64,
    /// A notice for the user, if its last record is torn. The count drops that record and redoes it.
    pub torn: Option<String>,
}

/// The plan of a whole count: the one asked for, or the journal's, or the fastest.
pub(crate) fn plan_of_count(size: u32, options: &Options) -> Result<Plan> {
    chosen_plan(size, options, Plan::fastest_version(size))
}

/// The plan of a shard or a range. Its default is plan 1 in every release, because the parts must fit together.
pub(crate) fn plan_of_units(size: u32, options: &Options) -> Result<Plan> {
    chosen_plan(size, options, Plan::VERSION)
}

fn chosen_plan(size: u32, options: &Options, default: u32) -> Result<Plan> {
    let mut recorded = None;
    if let Some(path) = &options.checkpoint
        && let Some(mut file) = open_if_present(path)?
    {
        recorded = read_header(&mut file, path)?.map(|header| (path, header.plan));
    }
    match (options.plan, recorded) {
        (Some(asked), Some((path, version))) if asked != version => Err(Error::Journal(format!(
            "{} follows plan {version}, not plan {asked}: resume it by its own plan, or start a new journal",
            path.display()
        ))),
        (Some(version), _) | (None, Some((_, version))) => Plan::with_version(size, version),
        (None, None) => Plan::with_version(size, default),
    }
}

pub(crate) fn inspect_journal(plan: &Plan, path: &Path, poll: Poll<'_>) -> Result<JournalState> {
    let Some(mut file) = open_if_present(path)? else { return Ok(JournalState::default()) };
    let mut records = Logbook::to_build_on(plan, &mut file, path, poll)?;
    let torn = records.journals[0].ending.torn.take();
    Ok(JournalState { recorded: records.by_unit().count() as u64, torn })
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
    // The count holds two lists of its units and a copy of each record. At its end it reads the journal again.
    let bytes = |records: usize| (2 * size_of_val(units) + records * size_of::<Entry>()) as u64;
    if options.backend == Backend::Cpu && units.len() as u64 == plan.units() {
        // The engine needs more than the journal, so its refusal names a limit that serves both.
        require_memory(plan, &options.holding(bytes(units.len())))?;
    }
    options.require_memory("a journal of this count", bytes(2 * units.len()) + plan.bytes())?;
    let mut journal = OpenJournal::resume(plan, path, shard, options, poll)?;
    let records = journal.records();
    let earlier = checked_sum(units.iter().filter_map(|&unit| records.subtotal(unit)))?;
    let missing = memory::collect(units.iter().copied().filter(|&unit| records.of(unit).is_empty()))?;
    memory::reserve(&mut records.entries, missing.len())?;
    let counting = options.holding(bytes(records.entries.len() + missing.len()));

    let is_whole = units.len() as u64 == plan.units();
    let check_from = match is_whole {
        true if missing.is_empty() => 0.0,
        true => 1.0 - CHECK_SHARE,
        false => 1.0,
    };
    let mut share_done = 0.0;
    if missing.len() < units.len() {
        share_done = check_from * (1.0 - total_cost(plan, &missing, poll)? / total_cost(plan, units, poll)?);
    }
    poll.reach(share_done);
    let append = |finished, source| journal.append(finished, source);
    let rest = journal.during(|| {
        sum_afresh(plan, missing.iter().copied(), &counting, poll.part(share_done, check_from), append)
    })?;
    let sum = checked_sum([earlier, rest])?;
    if is_whole {
        Fundamental::of_total(plan.size(), sum, options, poll.part(check_from, 1.0))?;
    }
    Ok(sum)
}

/// Counts `units`, and hands each to `done` with what computed it.
pub(crate) fn sum_afresh(
    plan: &Plan,
    units: impl Iterator<Item = u64> + Clone,
    options: &Options,
    poll: Poll<'_>,
    done: impl Fn(Finished, Source) -> Result<()> + Sync,
) -> Result<u128> {
    let (total, here) = (Mutex::new(0), Source::here(options.backend));
    count_units(plan, units, options, poll, &|unit, subtotal, by, duration| {
        done(
            Finished { unit, subtotal, time: now(), duration: Some(duration) },
            here.on(by.device, by.join),
        )?;
        let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
        *total = checked_sum([*total, subtotal])?;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
