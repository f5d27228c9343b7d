//! Figures for boards that are too large to count whole.

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use nqueens::long::Estimate;
use nqueens::{Board, Error, Listing, Options, Plan};

use crate::common::Outcome;

/// The library's own estimate, from `seconds` of random work on one thread.
fn estimate(n: u32, plan: u32, memory_limit: u64, seconds: u32) -> Outcome<Estimate> {
    let options =
        Options::new().threads(1).memory_limit(memory_limit).time_limit(Duration::from_secs(seconds.into()));
    let estimate = Plan::with_version(n, plan)?.estimate(&options)?;
    let [hours, least, most] =
        [estimate.core_time, estimate.range[0], estimate.range[1]].map(|time| time.as_secs_f64() / 3600.0);
    let (mebibytes, samples) = (memory_limit >> 20, estimate.sampled_units);
    println!(
        "n = {n}  plan {plan}  {mebibytes:5} MiB  about {hours:.2} core-hours ({least:.2} to {most:.2}), from {samples} samples"
    );
    Ok(estimate)
}

pub fn whole(n: u32, plan: u32, seconds: u32) -> Outcome<()> {
    estimate(n, plan, 8 << 30, seconds).map(drop)
}

pub fn memory(n: u32, plan: u32, seconds: u32) -> Outcome<()> {
    let [small, large] =
        [Options::DEFAULT_MEMORY_LIMIT, 8 << 30].map(|limit| estimate(n, plan, limit, seconds));
    println!(
        "n = {n}  the default limit takes {:.2} x the time of 8 GiB",
        small?.core_time.div_duration_f64(large?.core_time)
    );
    Ok(())
}

/// Stops counts at points all through the plan, a second join and a listing.
pub fn stop(n: u32, plan: u32) -> Outcome<()> {
    let (plan, board) = (Plan::with_version(n, plan)?, Board::new(n)?);
    let lateness = |step: u64, call: &dyn Fn(&Options) -> nqueens::Result<()>| {
        let (limit, start) = (Duration::from_millis(300 + 170 * (step * 7 % 16)), Instant::now());
        match call(&Options::new().time_limit(limit)) {
            Ok(()) | Err(Error::Stopped(_)) => Ok(start.elapsed().saturating_sub(limit).as_secs_f64()),
            Err(error) => Err(error),
        }
    };
    let mut latest = [0.0f64; 3];
    for step in 0..16 {
        let first = plan.units() * (2 * step + 1) / 32;
        latest[0] =
            latest[0].max(lateness(step, &|options| plan.count(first..plan.units(), options).map(drop))?);
        if step % 4 == 3 {
            latest[1] = latest[1].max(lateness(step, &|options| plan.recount(first, options).map(drop))?);
            let list = |options: &Options| nqueens::list(&board, Listing::All, options, |_| Continue(()));
            latest[2] = latest[2].max(lateness(step, &list)?);
        }
    }
    let [count, recount, list] = latest;
    println!("n = {n}  stopped within: count {count:.3} s, second join {recount:.3} s, listing {list:.3} s");
    Ok(())
}
