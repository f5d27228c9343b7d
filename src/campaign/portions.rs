//! Hands units to a back end in **portions**. A large board has millions of units, and a list of all their strips
//! would pass a small memory limit by itself.

use super::units::{Strips, cost, outline};
use crate::runtime::Poll;
use crate::split::{Outline, cpu};
use crate::{Backend, Options, Plan, Result, memory};

/// A portion's lists take up to this part of the memory limit, which a back end leaves spare.
const MEMORY_SHARE: u64 = 64;
/// Each unit may be a strip of its own, and the lists grow by doubling.
const BYTES_PER_UNIT: usize = 2 * (size_of::<u64>() + size_of::<&[u64]>() + size_of::<Outline>());
/// The units that [`rough_cost`] looks at.
const SAMPLED_UNITS: usize = 1000;

/// Cuts rising `units` into strips, and hands `work` each portion of them in turn, with its options and its
/// part of the progress.
pub(crate) fn for_each_portion(
    plan: &Plan,
    units: impl Iterator<Item = u64> + Clone,
    options: &Options,
    poll: Poll<'_>,
    work: &mut dyn FnMut(Strips<'_>, &Options, Poll<'_>) -> Result<()>,
) -> Result<()> {
    let length =
        (options.memory_limit / MEMORY_SHARE / BYTES_PER_UNIT as u64).clamp(1, u32::MAX.into()) as usize;
    let is_cut = units.clone().nth(length).is_some();
    if is_cut && options.backend == Backend::Cpu {
        // A later portion must not be refused after days of work.
        require_memory(plan, options)?;
    }
    let whole_cost = is_cut.then(|| rough_cost(plan, units.clone()));
    let (options, mut units, mut done) = (options.holding(plan.bytes()), units.peekable(), 0.0);
    loop {
        let mut portion = memory::collect(units.by_ref().take(length))?;
        let end = portion.last().map_or(0, |&last| last + plan.inseparable_from(last));
        while let Some(unit) = units.next_if(|&unit| unit < end) {
            memory::push(&mut portion, unit)?;
        }
        let strips = Strips::new(plan, &portion, &options, poll)?;
        let own_cost: f64 = strips.outlines.iter().map(|outline| outline.nanos).sum();
        let reached = whole_cost.map_or(1.0, |whole| f64::min(done + own_cost / whole, 1.0));
        work(strips, &options, poll.part(done, reached))?;
        if units.peek().is_none() {
            return Ok(());
        }
        done = reached;
    }
}

/// About the nanoseconds that `units` take on one core, from a sample of them.
pub(crate) fn rough_cost(plan: &Plan, units: impl Iterator<Item = u64> + Clone) -> f64 {
    let stride = units.clone().count().div_ceil(SAMPLED_UNITS).max(1);
    stride as f64 * units.step_by(stride).map(|unit| cost(plan, unit)).sum::<f64>()
}

/// Fails unless the whole count can run on the CPU within the options' memory limit.
pub(crate) fn require_memory(plan: &Plan, options: &Options) -> Result<()> {
    let firsts =
        plan.term_units().filter(|units| !units.is_empty()).map(|units| outline(plan, &[units.start]));
    cpu::memory_use(plan.grid(), &firsts.collect::<Vec<_>>(), &options.holding(plan.bytes())).map(drop)
}
