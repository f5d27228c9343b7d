//! Figures from single units.

use nqueens::{Options, Plan};

use crate::common::{Outcome, seconds};
use crate::one_thread;

fn time_units(plan: &Plan, units: std::ops::Range<u64>, options: &Options) -> Outcome<f64> {
    seconds(|| Ok(plan.count(units, options).map(drop)?))
}

/// Times each unit alone, and hands them out in order to 64 imagined cores. Memory bandwidth is not modelled.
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
