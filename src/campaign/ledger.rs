//! What a set of journals holds.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use super::arithmetic::{Fundamental, check_subtotals, checked_sum};
use super::logbook::Logbook;
use super::reruns::{Rerun, best_reruns};
use super::survey::Survey;
use super::{sample, verify};
use crate::journal::{Header, Source, io_error};
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Plan, Result, memory};

/// The merged records of journals that follow one plan.
#[derive(Debug)]
pub struct Ledger {
    plan: Plan,
    records: Logbook,
    sum: u128,
}

impl Ledger {
    /// Reads journals of one n and plan, in any order and from any mix of shardings and devices. It changes
    /// none, and a count may be writing to them. With [`Options::plan`] it passes over those of other plans.
    ///
    /// Two subtotals for a unit that differ are an [`Error::Mismatch`], and so is what
    /// [`Ledger::merge`] refuses.
    pub fn read(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        let paths = memory::collect(paths.iter().map(AsRef::as_ref))?;
        Watch::run(options, |poll| {
            let ledger = Self::only(read_by_plan(&paths, options, poll.part(0.0, 0.5))?)?;
            merged(std::slice::from_ref(&ledger), options, poll.part(0.5, 1.0))?;
            Ok(ledger)
        })
    }

    /// Reads journals of one n as [`Ledger::read`] does, into a ledger for each plan, by rising version.
    /// It leaves the arithmetic checks to [`Ledger::merge`], so that faulty journals can be audited.
    pub fn read_by_plan(paths: &[impl AsRef<Path>], options: &Options) -> Result<Vec<Self>> {
        let paths = memory::collect(paths.iter().map(AsRef::as_ref))?;
        Watch::run(options, |poll| read_by_plan(&paths, options, poll))
    }

    /// The one ledger of `ledgers`, or an error that names a journal of each plan.
    pub fn only(ledgers: Vec<Self>) -> Result<Self> {
        <[Self; 1]>::try_from(ledgers).map(|[ledger]| ledger).map_err(|ledgers| {
            let example = |ledger: &Self| {
                format!(
                    "{} follows plan {}",
                    ledger.records.journals[0].path.display(),
                    ledger.plan.version()
                )
            };
            let examples: Vec<_> = ledgers.iter().map(example).collect();
            Error::Journal(format!(
                "units of different plans never mix, so choose a plan: {}",
                examples.join(", but ")
            ))
        })
    }

    /// The count, if one of these ledgers of one n has every unit.
    ///
    /// It is an [`Error::Mismatch`] if two plans give different totals, or if a subtotal or the total fails a
    /// test of divisibility. The strongest test counts the symmetric solutions, which takes minutes at n = 30.
    pub fn merge(ledgers: &[Self], options: &Options) -> Result<Option<u128>> {
        Ok(Self::merge_fundamental(ledgers, options)?.map(|counts| counts.total))
    }

    /// As [`Ledger::merge`], with the counts by symmetry that its test has found.
    pub fn merge_fundamental(ledgers: &[Self], options: &Options) -> Result<Option<Fundamental>> {
        Watch::run(options, |poll| merged(ledgers, options, poll))
    }

    fn of(mut records: Logbook, header: Header, options: &Options) -> Result<Self> {
        let name = records.journals[0].path.display();
        let plan = Plan::with_version(header.size, header.plan);
        let plan = plan.map_err(|error| Error::Journal(format!("{name}: {error}")))?;
        // A survey lists the missing units beside the records.
        let lists = size_of_val(&records.entries[..]) as u64 + plan.units() * size_of::<u64>() as u64;
        options.require_memory("reading these journals", plan.bytes() + lists)?;
        records.settle(&plan)?;
        let sum = checked_sum(records.distinct().map(|finished| finished.subtotal))?;
        Ok(Self { plan, records, sum })
    }

    /// The plan that the journals follow, which has their n.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The count, if every unit is there.
    pub fn total(&self) -> Option<u128> {
        (self.recorded() == self.plan.units()).then_some(self.sum)
    }

    /// The sum of the subtotals that are there. It is not the count unless all are.
    pub fn recorded_sum(&self) -> u128 {
        self.sum
    }

    /// How many different units are there.
    pub fn recorded(&self) -> u64 {
        self.records.by_unit().count() as u64
    }

    /// A unit's subtotal, if it is there.
    pub fn subtotal(&self, unit: u64) -> Option<u128> {
        self.records.subtotal(unit)
    }

    /// Everything that computed a unit, in order, with its number of records.
    pub fn sources(&self) -> Vec<(&Source, u64)> {
        let mut sources: Vec<_> = self.records.sources.iter().map(|source| (source, 0)).collect();
        self.records.entries.iter().for_each(|entry| sources[entry.source].1 += 1);
        sources.sort();
        sources
    }

    /// What a user should be told: a text for each torn record that was passed over.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.records.journals.iter().flat_map(|journal| journal.ending.notices())
    }

    /// The units that are not there, as rising ranges.
    pub fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        self.records.missing(&self.plan)
    }

    /// The runs that complete the count, by rising shard. They are of one sharding: that which leaves the
    /// fewest units to count, among those that the journals name.
    pub fn reruns(&self, options: &Options) -> Result<Vec<Rerun>> {
        Watch::run(options, |poll| best_reruns(&self.plan, &self.records, poll))
    }

    /// Surveys the count as of now.
    pub fn survey(&self, options: &Options) -> Result<Survey> {
        Watch::run(options, |poll| Survey::of(&self.plan, &self.records, poll))
    }

    /// Up to `units` different units, in random order, from those that an `eligible` source recorded.
    /// A seed gives the same ones in every release, and a larger sample starts with the smaller.
    pub fn sample(&self, units: usize, seed: u64, eligible: impl Fn(&Source) -> bool) -> Result<Vec<u64>> {
        sample::pick(&self.records, units, seed, &eligible, |_| 1)
    }

    /// As [`Ledger::sample`], but a unit's chance is about in proportion to its subtotal.
    pub fn sample_by_subtotal(
        &self,
        units: usize,
        seed: u64,
        eligible: impl Fn(&Source) -> bool,
    ) -> Result<Vec<u64>> {
        sample::pick(&self.records, units, seed, &eligible, |subtotal| subtotal.saturating_add(1))
    }

    /// A seed that follows from the plan and the subtotals alone, so that their author cannot choose it.
    pub fn seed(&self) -> u64 {
        sample::seed(&self.plan, &self.records)
    }

    /// Recomputes `units` as [`Plan::recount`] does. It calls `confirmed` on the calling thread with each
    /// unit and its subtotal, and ends at the first that a journal has wrong, with [`Error::Mismatch`].
    ///
    /// With [`Options::checkpoint`] it keeps its results in that journal, and compares those that are there
    /// without computing them again. The journal of a count is refused as such a checkpoint.
    pub fn verify(
        &self,
        units: &[u64],
        options: &Options,
        mut confirmed: impl FnMut(u64, u128),
    ) -> Result<()> {
        Watch::run(options, |poll| {
            verify::verify((&self.plan, &self.records), units, options, poll, &mut confirmed)
        })
    }
}

/// The counts that all complete ledgers have.
fn merged(ledgers: &[Ledger], options: &Options, poll: Poll<'_>) -> Result<Option<Fundamental>> {
    if ledgers.windows(2).any(|pair| pair[0].plan.size() != pair[1].plan.size()) {
        return Err(Error::InvalidArgument("ledgers of different n cannot be merged".into()));
    }
    ledgers.iter().try_for_each(|ledger| check_subtotals(&ledger.plan, &ledger.records))?;
    let mut complete = ledgers.iter().filter(|ledger| ledger.total().is_some());
    let Some(first) = complete.next() else { return Ok(None) };
    if let Some(other) = complete.find(|other| other.sum != first.sum) {
        let [first, other] =
            [first, other].map(|ledger| format!("plan {} gives {}", ledger.plan.version(), ledger.sum));
        return Err(Error::Mismatch(format!("the totals differ: {first}, but {other}")));
    }
    Fundamental::of_total(first.plan.size(), first.sum, options, poll).map(Some)
}

fn read_by_plan(paths: &[&Path], options: &Options, poll: Poll<'_>) -> Result<Vec<Ledger>> {
    let Some(first_path) = paths.first() else {
        return Err(Error::InvalidArgument("no journal is named".into()));
    };
    let (mut by_plan, mut empty) = (BTreeMap::<u32, (Header, Logbook)>::new(), Logbook::default());
    for (index, path) in paths.iter().enumerate() {
        poll.check()?;
        poll.reach(index as f64 / paths.len() as f64);
        let mut file = File::open(path).map_err(|error| io_error("open", path, &error))?;
        let records = Logbook::read(&mut file, path, poll)?;
        let Some(header) = records.header else {
            empty.absorb(records)?;
            continue;
        };
        let clashes =
            |earlier: Header| earlier.size != header.size || earlier.plan == header.plan && earlier != header;
        if let Some((earlier, group)) = by_plan.values().find(|(earlier, _)| clashes(*earlier)) {
            let (path, other) = (path.display(), group.journals[0].path.display());
            return Err(Error::Journal(format!(
                "{path} is a journal of {header}, but {other} is of {earlier}"
            )));
        }
        match by_plan.get_mut(&header.plan) {
            Some((_, group)) => group.absorb(records)?,
            None => drop(by_plan.insert(header.plan, (header, records))),
        }
    }
    by_plan.retain(|&version, _| options.plan.is_none_or(|wanted| wanted == version));
    let Some((_, group)) = by_plan.values_mut().next() else {
        return Err(Error::Journal(match options.plan {
            Some(version) => format!("no journal follows plan {version}"),
            None => format!("{} has no record yet", first_path.display()),
        }));
    };
    group.absorb(empty)?;
    by_plan.into_values().map(|(header, records)| Ledger::of(records, header, options)).collect()
}
