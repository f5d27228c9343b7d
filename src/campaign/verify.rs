//! Audits recorded units by the second join.

use std::collections::HashMap;
use std::path::Path;

use super::logbook::Logbook;
use super::open_journal::OpenJournal;
use super::units::{cost, total_cost};
use crate::audit::Recount;
use crate::journal::{Finished, Source, now, open_if_present};
use crate::runtime::{Instant, Poll};
use crate::{Backend, Error, Options, Plan, Result, memory};

/// What a record of the second join gives as its join.
const SECOND_JOIN: &str = "audit";

/// A unit's subtotal by the second join.
pub(crate) fn recount(plan: &Plan, unit: u64, options: &Options, poll: Poll<'_>) -> Result<u128> {
    second_join(plan)?.subtotal(unit, options, poll)
}

fn second_join(plan: &Plan) -> Result<Recount> {
    let join = Recount::new(plan.size(), plan.version())?;
    let (size, own, other) = (plan.size(), plan.units(), join.units());
    if own != other {
        return Err(Error::Mismatch(format!(
            "n = {size} has {own} units, but the second join finds {other}"
        )));
    }
    Ok(join)
}

/// Compares `records` with recounts of `units`, through the journal that the options name.
pub(super) fn verify(
    (plan, records): (&Plan, &Logbook),
    units: &[u64],
    options: &Options,
    poll: Poll<'_>,
    confirmed: &mut dyn FnMut(u64, u128),
) -> Result<()> {
    if options.backend != Backend::Cpu {
        return Err(Error::Unsupported("the second join runs on the processor's cores, not on a GPU".into()));
    }
    if let Some(unit) = units.iter().find(|&&unit| records.subtotal(unit).is_none()) {
        return Err(Error::InvalidArgument(format!("no journal has unit {unit}")));
    }
    let (join, threads) = (second_join(plan)?, Recount::threads(options)?);
    let (mut known, mut journal) = (HashMap::new(), None);
    if let Some(path) = &options.checkpoint {
        known = earlier_recounts(plan, path, poll)?;
        journal = Some(OpenJournal::resume(plan, path, None, options, poll)?);
    }
    let source = Source::here(Backend::Cpu).on("cpu portable", Some(SECOND_JOIN));
    let (whole, mut done) = (total_cost(plan, units, poll)?, 0.0);
    let mut compare = |&unit: &u64| {
        let (from, start) = (done / whole, Instant::now());
        done += cost(plan, unit);
        let subtotal = match known.get(&unit) {
            Some(&subtotal) => subtotal,
            None => {
                let subtotal = join.subtotal(unit, options, poll.part(from, done / whole))?;
                let finished =
                    Finished { unit, subtotal, time: now(), duration: Some(start.elapsed() * threads) };
                journal.iter().try_for_each(|journal| journal.append(finished, source.clone()))?;
                subtotal
            }
        };
        if let Some(entry) = records.of(unit).iter().find(|entry| entry.finished.subtotal != subtotal) {
            let recorded = records.describe(entry);
            return Err(Error::Mismatch(format!("unit {unit} recounts to {subtotal}, not {recorded}")));
        }
        confirmed(unit, subtotal);
        Ok(())
    };
    let mut compare_all = || units.iter().try_for_each(&mut compare);
    match &journal {
        Some(journal) => journal.during(compare_all),
        None => compare_all(),
    }
}

/// The subtotals in an audit's journal. A count's own is refused, since it would confirm itself.
fn earlier_recounts(plan: &Plan, path: &Path, poll: Poll<'_>) -> Result<HashMap<u64, u128>> {
    let mut known = HashMap::new();
    let Some(mut file) = open_if_present(path)? else { return Ok(known) };
    let records = Logbook::to_build_on(plan, &mut file, path, poll)?;
    let is_recount = |source: &Source| source.join.as_deref() == Some(SECOND_JOIN);
    if !records.sources.iter().all(is_recount) || !records.journals[0].shards.is_empty() {
        return Err(Error::Journal(format!(
            "{} is the journal of a count: give the audit a checkpoint of its own",
            path.display()
        )));
    }
    memory::leaving_spare(|| known.try_reserve(records.entries.len()))?;
    known.extend(records.distinct().map(|finished| (finished.unit, finished.subtotal)));
    Ok(known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_cheap_units_of_large_boards_agree_in_both_joins() {
        let (options, mut random) = (Options::new(), fastrand::Rng::with_seed(6));
        for size in 17..=26 {
            let plan = Plan::new(size).unwrap();
            let drawn = std::iter::repeat_with(|| random.u64(..plan.units()));
            let cheap = |&unit: &u64| plan.extent(unit).iter().product::<usize>() < 20_000;
            for unit in drawn.filter(cheap).take(2) {
                let fast = plan.count(unit..unit + 1, &options).unwrap();
                assert_eq!(plan.recount(unit, &options), Ok(fast), "n = {size}, unit {unit}");
            }
        }
    }
}
