//! Counts chosen units of a plan, on the back end that the options name.

use crate::runtime::Poll;
use crate::split::{self, UnitDone};
use crate::{Backend, Error, Method, Options, Plan, Result};

impl Plan {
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
            Backend::Cpu => split::count_on_cpu(self, units, options, poll, done),
            Backend::Gpu => split::count_on_devices(self, units, options, poll, done),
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
