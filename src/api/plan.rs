//! What a plan, and the journals that follow one, can be asked to compute.

use std::ops::Range;
use std::path::Path;

use crate::campaign::{self, Estimate, JournalState};
use crate::plan::{Shard, units_of_shard};
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Plan, Result, memory};

impl Plan {
    /// The plan for shards or ranges that are counted with these options: that of [`Options::plan`], or else
    /// that of the journal at [`Options::checkpoint`], or else plan 1.
    pub fn for_options(size: u32, options: &Options) -> Result<Self> {
        campaign::plan_of_units(size, options)
    }

    /// The sum of the subtotals of a range of units. It honours [`Options::checkpoint`].
    ///
    /// ```
    /// let (plan, options) = (nqueens::Plan::new(14)?, nqueens::Options::new());
    /// let half = plan.units() / 2;
    /// assert_eq!(plan.count(0..half, &options)? + plan.count(half..plan.units(), &options)?, 365_596);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn count(&self, units: Range<u64>, options: &Options) -> Result<u128> {
        if units.start > units.end || units.end > self.units() {
            let (size, all) = (self.size(), self.units());
            return Err(Error::InvalidArgument(format!(
                "{units:?} is no range of the {all} units of n = {size}"
            )));
        }
        self.run(options, |poll| self.sum(units, options, poll))
    }

    pub(super) fn sum(&self, units: Range<u64>, options: &Options, poll: Poll<'_>) -> Result<u128> {
        match options.checkpoint {
            None => campaign::sum_afresh(self, units, options, poll, |_, _| Ok(())),
            Some(_) => campaign::sum_units(self, &memory::collect(units)?, None, options, poll),
        }
    }

    /// The sum of the subtotals of a shard's units. It honours [`Options::checkpoint`].
    pub fn count_shard(&self, shard: Shard, options: &Options) -> Result<u128> {
        self.run(options, |poll| {
            campaign::sum_units(self, &units_of_shard(self, shard, poll)?, Some(shard), options, poll)
        })
    }

    /// A shard's units, in rising order.
    pub fn shard_units(&self, shard: Shard, options: &Options) -> Result<Vec<u64>> {
        self.run(options, |poll| units_of_shard(self, shard, poll))
    }

    /// Counts `units`, which must rise, and returns the text of a journal that holds them. A worker with no
    /// shared file system sends it to [`Plan::extend_journal`]. It ignores a checkpoint.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("run.journal");
    /// let (plan, options) = (nqueens::Plan::new(14)?, nqueens::Options::new());
    /// let text = plan.count_to_text(&[3, 4, 17], &options)?;
    /// assert_eq!(plan.extend_journal(&path, &text, &options)?, 3);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn count_to_text(&self, units: &[u64], options: &Options) -> Result<String> {
        if !units.is_sorted_by(|x, y| x < y) || units.last().is_some_and(|&last| last >= self.units()) {
            return Err(Error::InvalidArgument(format!(
                "the units must rise, and stay below {}",
                self.units()
            )));
        }
        self.run(options, |poll| campaign::count_to_text(self, units, options, poll))
    }

    /// Adds the records in `text` to the journal at `path`, which it makes if need be, and returns how many
    /// it added. It passes over a unit that is there already, and adds nothing if their subtotals differ.
    pub fn extend_journal(&self, path: impl AsRef<Path>, text: &str, options: &Options) -> Result<u64> {
        self.run(options, |poll| campaign::extend_journal(self, path.as_ref(), text, options, poll))
    }

    /// Checks the journal at `path` as a count would, and changes nothing. A missing file holds no unit.
    pub fn inspect_journal(&self, path: impl AsRef<Path>, options: &Options) -> Result<JournalState> {
        self.run(options, |poll| campaign::inspect_journal(self, path.as_ref(), poll))
    }

    /// A unit's subtotal by a second, simple join that shares no code with [`Plan::count`]. It runs on the
    /// host's cores, and is slower: `docs/long-counts.md` says how much.
    pub fn recount(&self, unit: u64, options: &Options) -> Result<u128> {
        options.require_cpu_without_checkpoint("the second join")?;
        self.run(options, |poll| campaign::recount(self, unit, options, poll))
    }

    /// Estimates the whole count with these options. It takes about 20 seconds at most, or else up to their time
    /// limit. More threads than this machine has stand for a machine with that many. It ignores a checkpoint.
    pub fn estimate(&self, options: &Options) -> Result<Estimate> {
        self.run(options, |poll| campaign::estimate(self, options, poll))
    }

    /// Runs a call, unless its options ask for another plan.
    fn run<T>(&self, options: &Options, call: impl FnOnce(Poll<'_>) -> Result<T>) -> Result<T> {
        match options.plan.filter(|&asked| asked != self.version()) {
            Some(asked) => Err(Error::InvalidArgument(format!(
                "the options ask for plan {asked}, but this is plan {}",
                self.version()
            ))),
            None => Watch::run(options, call),
        }
    }
}
