//! Figures from single units.

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use nqueens::{Board, Error, Listing, Options, Plan};

use crate::common::{Outcome, seconds};
use crate::one_thread;

fn time_units(plan: &Plan, units: std::ops::Range<u64>, options: &Options) -> Outcome<f64> {
    seconds(|| Ok(plan.count(units, options).map(drop)?))
}

/// Times each unit alone, and hands them out in order to 64 imagined cores. Shared streams and memory
/// bandwidth are not modelled.
pub fn cores(n: u32) -> Outcome<()> {
    let set_up = seconds(|| Ok(Plan::new(n).map(drop)?))?;
    let (plan, mut busy_until, mut longest) = (Plan::new(n)?, [0.0f64; 64], 0.0f64);
    for unit in 0..plan.units() {
        let time = time_units(&plan, unit..unit + 1, &one_thread())?;
        busy_until.sort_by(f64::total_cmp);
        (busy_until[0], longest) = (busy_until[0] + time, longest.max(time));
    }
    let (work, end) = (busy_until.iter().sum::<f64>(), set_up + busy_until.into_iter().fold(0.0, f64::max));
    println!(
        "n = {n}  {} units, the longest {:.2}% of all work; serial set-up {:.2} ms; 64 cores would be {:.0}% busy",
        plan.units(),
        100.0 * longest / work,
        set_up * 1e3,
        100.0 * work / (64.0 * end),
    );
    Ok(())
}

/// Estimates a whole count on one thread from `samples` runs of units.
pub fn whole(n: u32, samples: u32) -> Outcome<()> {
    // A real count shares streams among the units of a chunk where they fit, which is up to n = 24.
    let (plan, run, mut times) = (Plan::new(n)?, if n <= 24 { 6 } else { 1 }, Vec::new());
    for sample in 0..u64::from(samples) {
        let first = plan.units().saturating_sub(run) * (2 * sample + 1) / (2 * u64::from(samples));
        let time = time_units(&plan, first..plan.units().min(first + run), &one_thread())?;
        println!("n = {n}  units from {first}: {time:.3} s");
        times.push(time / run as f64 * plan.units() as f64 / 3600.0);
    }
    let mean = times.iter().sum::<f64>() / f64::from(samples);
    let variance = times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / f64::from(samples - 1);
    let error = 100.0 * (variance / f64::from(samples)).sqrt() / mean;
    println!("n = {n}  {} units: about {mean:.3} hours, with a standard error of {error:.0}%", plan.units());
    Ok(())
}

/// Times `samples` evenly spaced runs of units on two threads under each limit.
pub fn memory(n: u32, samples: u32) -> Outcome<()> {
    let plan = Plan::new(n)?;
    // Long enough to share streams where they fit, and short enough to end in a minute or so.
    let run = if n <= 24 {
        16
    } else if n <= 26 {
        8
    } else {
        2
    };
    let mut totals = [0.0; 2];
    for sample in 0..u64::from(samples) {
        let first = plan.units() * (2 * sample + 1) / (2 * u64::from(samples));
        for (total, limit) in totals.iter_mut().zip([Options::DEFAULT_MEMORY_LIMIT, 16 << 30]) {
            let options = Options::new().threads(2).memory_limit(limit);
            *total += time_units(&plan, first..plan.units().min(first + run), &options)?;
        }
    }
    println!(
        "n = {n}  default limit {:.2} s, 16 GiB {:.2} s: {:.2} x",
        totals[0],
        totals[1],
        totals[0] / totals[1]
    );
    Ok(())
}

/// Stops counts at points all through the plan, a second join and a listing.
pub fn stop(n: u32) -> Outcome<()> {
    let (plan, board) = (Plan::new(n)?, Board::new(n)?);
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
