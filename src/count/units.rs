//! Counts chosen units of a plan, on the back end that the options name.

use std::ops::Range;

use super::{Plan, gpu, split};
use crate::job::{Poll, Watch};
use crate::{Backend, Error, Method, Options, Result, memory};

/// Takes a unit's number, its subtotal and the name of what computed it, such as "cpu avx2", on any
/// of the call's threads. An error stops the call.
pub(crate) type UnitDone<'a> = &'a (dyn Fn(u64, u128, &str) -> Result<()> + Sync);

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

    /// Counts `units`, which must rise, and hands each to `done` as it finishes.
    pub(crate) fn count_units(
        &self,
        units: &[u64],
        options: &Options,
        poll: Poll<'_>,
        done: UnitDone<'_>,
    ) -> Result<()> {
        if options.method != Method::Auto {
            return Err(Error::Unsupported(format!(
                "the {} method does not count by units",
                options.method.name()
            )));
        }
        match options.backend {
            Backend::Cpu => split::count_units(self, units, options, poll, done),
            Backend::Gpu => gpu::count_units(self, units, options, poll, done),
        }
    }

    /// About the nanoseconds that a unit takes on one core. It may change with tuning.
    pub(crate) fn cost(&self, unit: u64) -> f64 {
        self.viable_unit(unit).map_or(100.0, |unit| split::cost(&self.grid, &unit))
    }

    /// The sum of the units' costs.
    pub(crate) fn total_cost(&self, units: &[u64], poll: Poll<'_>) -> Result<f64> {
        let cost = |part: &[u64]| part.iter().map(|&unit| self.cost(unit)).sum::<f64>();
        units.chunks(4096).map(|part| poll.check().map(|()| cost(part))).sum()
    }

    /// About the most bytes that the whole count takes on the CPU.
    pub(crate) fn peak_memory(&self, options: &Options) -> Result<u64> {
        split::peak_memory(self, options)
    }
}
