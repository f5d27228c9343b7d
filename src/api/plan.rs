//! What a plan can be asked to compute.

use std::ops::Range;

use crate::plan::Shard;
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Plan, Result, memory};

impl Plan {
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
        Watch::run(options, |poll| self.sum(units, options, poll))
    }

    pub(super) fn sum(&self, units: Range<u64>, options: &Options, poll: Poll<'_>) -> Result<u128> {
        let mut numbers = memory::reserved((units.end - units.start) as usize)?;
        numbers.extend(units);
        self.sum_units(numbers, None, options, poll)
    }

    /// The sum of the subtotals of a shard's units. It honours [`Options::checkpoint`].
    pub fn count_shard(&self, shard: Shard, options: &Options) -> Result<u128> {
        Watch::run(options, |poll| self.sum_units(self.members(shard, poll)?, Some(shard), options, poll))
    }

    /// A shard's units, in rising order.
    pub fn shard_units(&self, shard: Shard, options: &Options) -> Result<Vec<u64>> {
        Watch::run(options, |poll| self.members(shard, poll))
    }
}
