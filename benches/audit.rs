//! What an audit costs: `cargo bench --features tuning --bench audit -- [N...]`.
//!
//! The target is 5 core-hours for the second join on a unit of n = 30. Such times are extrapolated from parts of
//! random units. Up to n = 24, a few whole units show how near that comes to the truth.

mod common;

use std::time::Duration;

use common::processor_time as clock;
use nqueens::{Options, Plan, tuning};

const UNITS: usize = 60;
const LARGEST_WHOLE: u32 = 24;
const WHOLE_UNITS: usize = 2;
/// The parts of each whole unit that are timed for the comparison.
const PARTS: usize = 20;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn measure(size: u32) {
    let (plan, options) = (Plan::with_version(size, 2).unwrap(), Options::new().threads(1));
    let mut random = fastrand::Rng::with_seed(size.into());
    let units: Vec<_> = (0..UNITS).map(|_| random.u64(..plan.units())).collect();
    let mut sampled_seconds = |units: &[u64]| -> Vec<f64> {
        let times = tuning::recount_times(&plan, units, &options, &clock, &mut |end| random.usize(..end));
        times.unwrap().iter().map(Duration::as_secs_f64).collect()
    };

    let mut hours: Vec<_> = sampled_seconds(&units).iter().map(|seconds| seconds / 3600.0).collect();
    hours.sort_by(f64::total_cmp);
    let (average, median, most) = (mean(&hours), hours[UNITS / 2], hours[UNITS - 1]);
    let squares: Vec<_> = hours.iter().map(|hours| (hours - average).powi(2)).collect();
    let error = 100.0 * (mean(&squares) / (UNITS - 1) as f64).sqrt() / average;
    println!(
        "n = {size}, core-hours for {UNITS} of {} units: mean {average:.4} ± {error:.0}%, median {median:.4}, \
         most {most:.4}",
        plan.units()
    );

    for &unit in units.iter().take(if size <= LARGEST_WHOLE { WHOLE_UNITS } else { 0 }) {
        let (extrapolated, start) = (mean(&sampled_seconds(&[unit; PARTS])), clock());
        plan.recount(unit, &options).unwrap();
        let real = (clock() - start).as_secs_f64();
        println!("n = {size}, unit {unit}: extrapolated {extrapolated:.1} s, whole {real:.1} s");
    }
}

fn main() {
    let sizes: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if sizes.is_empty() { vec![24, 26, 28, 30] } else { sizes }.into_iter().for_each(measure);
}
