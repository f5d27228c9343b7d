//! Shares strips out among crews.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::budget::Budget;
use super::crew::Crew;
use super::sums::Summer;
use crate::plan::grid::Grid;
use crate::runtime::{Instant, Poll, run_workers};
use crate::split::tile::{Advance, Width};
use crate::split::{Outline, Producer, Requests};
use crate::{Options, Result};

/// The whole work, in the fixed-point numbers that threads add their progress to.
const WHOLE: f64 = (1u64 << 60) as f64;

/// Computes every strip, and hands each one's sums over as it finishes.
pub(crate) fn count(requests: Requests<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
    let device = &format!("cpu {}", options.instructions()?.kernel().name());
    share_strips(requests.grid, requests.outlines, options, poll, |index, summer, poll, advance| {
        let start = Instant::now();
        let sums = summer.sums(
            (requests.strip)(index)?,
            Width::likely(requests.outlines[index].queens),
            poll,
            advance,
        )?;
        let joins = Vec::from_iter(summer.joins.iter().copied()).join("+");
        let producer = Producer { device, join: Some(&joins[..]).filter(|joins| !joins.is_empty()) };
        (requests.done)(index, &sums, producer, start.elapsed() * summer.crew.threads as u32)
    })
}

/// Each window's sum for a strip of a few states, on the calling thread.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn sums_of(strip: crate::plan::Strip<'_>, poll: Poll<'_>) -> Result<Vec<u128>> {
    let (options, queens) = (Options::new().threads(1), strip.queens);
    let outline = Outline { queens, extent: strip.extent(), windows: strip.windows.len(), nanos: 1.0 };
    let allowance = Budget::new(strip.grid, &[outline], &options)?.allowance;
    Summer::new(Crew::new(1, options.instructions()?, allowance)).sums(
        strip,
        Width::likely(queens),
        poll,
        &|_| (),
    )
}

/// Hands each strip's index to `task` on some crew, with a function to call for each share of it that is done.
pub(super) fn share_strips(
    grid: &Grid,
    outlines: &[Outline],
    options: &Options,
    poll: Poll<'_>,
    task: impl Fn(usize, &mut Summer, Poll<'_>, Advance<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let instructions = options.instructions()?;
    let budget = Budget::new(grid, outlines, options)?;
    let nanos: f64 = outlines.iter().map(|outline| outline.nanos).sum();
    let (next_crew, next_strip, finished) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
    let work = |poll: Poll<'_>| {
        let threads = (budget.threads + next_crew.fetch_add(1, Relaxed)) / budget.crews;
        let mut summer = Summer::new(Crew::new(threads, instructions, budget.allowance));
        loop {
            let index = next_strip.fetch_add(1, Relaxed);
            let Some(outline) = outlines.get(index) else { return Ok(()) };
            task(index, &mut summer, poll, &|share| {
                let step = (share * outline.nanos / nanos * WHOLE) as u64;
                poll.reach((finished.fetch_add(step, Relaxed) + step) as f64 / WHOLE);
            })?;
        }
    };
    run_workers(budget.crews, poll, work).map(drop)
}
