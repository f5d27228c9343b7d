//! Shares strips out among crews.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::budget::Budget;
use super::crew::Crew;
use super::pages::Pages;
use super::sums::Summer;
use crate::runtime::{Poll, run_workers};
use crate::split::Orders;
use crate::{Options, Result};

/// The whole work, in the fixed-point numbers that threads add their progress to.
const WHOLE: f64 = (1u64 << 60) as f64;

/// Computes every strip, and hands each one's sums over as it finishes.
pub(crate) fn count(orders: Orders<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
    let instructions = options.instructions()?;
    let budget = Budget::new(orders.grid, orders.outlines, options)?;
    let producer = format!("cpu {}", instructions.kernel().name());
    let nanos: f64 = orders.outlines.iter().map(|outline| outline.nanos).sum();
    let (next_crew, next_strip, finished) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
    let work = |poll: Poll<'_>| {
        let threads = (budget.threads + next_crew.fetch_add(1, Relaxed)) / budget.crews;
        let crew = Crew::new(threads, instructions, budget.allowance);
        let mut summer = Summer { crew, tile_bytes: budget.tile_bytes, pages: Pages::default() };
        loop {
            let (index, start) = (next_strip.fetch_add(1, Relaxed), Instant::now());
            let Some(outline) = orders.outlines.get(index) else { return Ok(()) };
            let sums = summer.sums((orders.strip)(index)?, poll, &|share| {
                let step = (share * outline.nanos / nanos * WHOLE) as u64;
                poll.reach((finished.fetch_add(step, Relaxed) + step) as f64 / WHOLE);
            })?;
            (orders.done)(index, &sums, &producer, start.elapsed() * threads as u32)?;
        }
    };
    run_workers(budget.crews, poll, work).map(drop)
}
