//! Turns units into strips, and hands those to the back end that the options name.

use std::time::Duration;

use super::portions::for_each_portion;
use crate::runtime::Poll;
use crate::split::{Outline, Producer, Requests, cpu};
use crate::{Backend, Error, Method, Options, Plan, Result, memory};

/// Takes a unit's number, its subtotal, what computed it, and the core or device time that it took, on any of the
/// call's threads. An error stops the call.
pub(crate) type UnitDone<'a> = &'a (dyn Fn(u64, u128, Producer<'_>, Duration) -> Result<()> + Sync);

/// Rising units, cut into strips.
pub(crate) struct Strips<'a> {
    pub(crate) units: Vec<&'a [u64]>,
    pub(crate) outlines: Vec<Outline>,
}

impl<'a> Strips<'a> {
    pub(crate) fn new(plan: &Plan, units: &'a [u64], options: &Options, poll: Poll<'_>) -> Result<Self> {
        if options.method != Method::Auto {
            return Err(Error::Unsupported(format!(
                "the {} method does not count by units",
                options.method.name()
            )));
        }
        let mut strips = Self { units: Vec::new(), outlines: Vec::new() };
        for units in plan.strips(units) {
            if strips.units.len().is_multiple_of(4096) {
                poll.check()?;
            }
            memory::push(&mut strips.units, units)?;
            memory::push(&mut strips.outlines, outline(plan, units))?;
        }
        Ok(strips)
    }
}

/// The outline of the strip of these units.
pub(crate) fn outline(plan: &Plan, units: &[u64]) -> Outline {
    let (first, windows) = (units[0], units.len());
    Outline {
        queens: plan.queens(first),
        extent: plan.extent(first),
        windows,
        nanos: cost(plan, first) * windows as f64,
    }
}

/// Computes `requests` on the back end that the options name.
pub(super) fn compute(requests: Requests<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
    match options.backend {
        Backend::Cpu => cpu::count(requests, options, poll),
        #[cfg(not(target_family = "wasm"))]
        Backend::Gpu => crate::split::opencl::count(requests, options, poll),
        #[cfg(target_family = "wasm")]
        Backend::Gpu => Err(Error::NoDevice("WebAssembly has no OpenCL".into())),
    }
}

/// Counts `units`, which must rise, and hands each to `done` as its strip finishes.
pub(crate) fn count_units(
    plan: &Plan,
    units: impl Iterator<Item = u64> + Clone,
    options: &Options,
    poll: Poll<'_>,
    done: UnitDone<'_>,
) -> Result<()> {
    for_each_portion(plan, units, options, poll, &mut |Strips { units, outlines }, options, poll| {
        let done = |strip: usize, sums: &[u128], producer: Producer<'_>, time: Duration| {
            let time = time / sums.len() as u32;
            units[strip].iter().zip(sums).try_for_each(|(&unit, &sum)| done(unit, sum, producer, time))
        };
        let strip = |strip: usize| plan.strip(units[strip]);
        compute(
            Requests { grid: plan.grid(), outlines: &outlines, strip: &strip, done: &done },
            options,
            poll,
        )
    })
}

/// About the nanoseconds that a unit takes on one core. It may change with tuning.
pub(crate) fn cost(plan: &Plan, unit: u64) -> f64 {
    // The share of its planes that a window of plan 2 does not get from its neighbours.
    let own_planes = if plan.version() == 1 { 1.0 } else { [0.62, 0.85][plan.size() as usize % 2] };
    own_planes * cpu::nanos(plan.grid(), plan.queens(unit), plan.extent(unit))
}

/// The sum of the units' costs.
pub(crate) fn total_cost(plan: &Plan, units: &[u64], poll: Poll<'_>) -> Result<f64> {
    let alike = units.chunk_by(|&x, &y| y < x + plan.inseparable_from(x) && x < y);
    alike.map(|units| poll.check().map(|()| cost(plan, units[0]) * units.len() as f64)).sum()
}
