use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::HumanBytes;
use nqueens::{Options, Plan, long};
use serde_json::{Value, json};

use crate::args::size;
use crate::failure::{Outcome, Status};
use crate::human::{hours_text, number_text, table_text, time_text};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens estimate 26
  nqueens estimate 30 --threads 64 --memory-limit 8G --time-limit 10m";

/// The sampling ends this long before the command's time limit, which would cancel it.
const MARGIN: Duration = Duration::from_millis(250);

/// Predict the time and memory of a count, from 20 seconds of its work or up to --time-limit
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Estimate {
    /// The plain board's size
    #[arg(value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: u32,
    /// Estimate the count by this plan [default: the fastest]
    #[arg(long, value_name = "VERSION", value_parser = value_parser!(u32).range(1..))]
    plan: Option<u32>,
}

impl Estimate {
    pub fn run(&self, session: &Session) -> Outcome {
        let plan =
            Plan::with_version(self.size, self.plan.unwrap_or_else(|| Plan::fastest_version(self.size)))?;
        let estimate = session.compute("sampling", |options| {
            let limit = session.stopper.time_left().map(|left| left - MARGIN.min(left / 2));
            plan.estimate(&limit.into_iter().fold(options, Options::time_limit))
        })?;
        if session.flags.json {
            session.print_json(as_json(&plan, &estimate))?;
        } else {
            session.print(as_text(&plan, &estimate, session.flags.uses_gpu()))?;
            if estimate.is_rough {
                session.notice("so few samples may be far off; a longer --time-limit takes more");
            }
        }
        Ok(Status::Done)
    }
}

fn as_json(plan: &Plan, estimate: &long::Estimate) -> Value {
    json!({
        "n": plan.size(),
        "plan": plan.version(),
        "seconds": estimate.time.as_secs_f64(),
        "workers": estimate.workers,
        "worker_seconds": estimate.core_time.as_secs_f64(),
        "worker_seconds_range": estimate.range.map(|time| time.as_secs_f64()),
        "memory_bytes": estimate.memory,
        "full_speed_memory_bytes": estimate.full_speed_memory,
        "shards": estimate.shards,
        "units": plan.units(),
        "sampled_units": estimate.sampled_units,
        "longest_unit_seconds": estimate.longest_unit.as_secs_f64(),
        "longest_wait_seconds": estimate.longest_wait.as_secs_f64(),
        "rough": estimate.is_rough,
    })
}

fn as_text(plan: &Plan, estimate: &long::Estimate, uses_gpu: bool) -> String {
    let (kind, worker) = if uses_gpu { ("GPU", "device") } else { ("thread", "core") };
    let (workers, plural) = (estimate.workers, if estimate.workers == 1 { "" } else { "s" });
    let on_workers = format!("on {workers} {kind}{plural}");
    let [least, most] = estimate.range.map(|time| number_text(time.as_secs_f64() / 3600.0));
    let memory = |bytes: Option<u64>| bytes.map(HumanBytes);
    let mut rows = vec![
        ("time", format!("{} {on_workers}", time_text(estimate.time))),
        ("work", format!("{}, likely {least} to {most}", hours_text(estimate.core_time, worker))),
    ];
    rows.extend(memory(estimate.memory).map(|bytes| ("memory", bytes.to_string())));
    rows.extend(
        memory(estimate.full_speed_memory)
            .map(|bytes| ("full speed", format!("needs a --memory-limit of {bytes}"))),
    );
    rows.extend([
        (
            "units",
            format!(
                "{}, by plan {}; samples timed: {}",
                plan.units(),
                plan.version(),
                estimate.sampled_units
            ),
        ),
        ("longest unit", format!("{} {on_workers}", time_text(estimate.longest_wait))),
        (
            "shards",
            format!(
                "{}, of {} each {on_workers}",
                estimate.shards,
                time_text(estimate.time / estimate.shards)
            ),
        ),
    ]);
    table_text(&rows)
}
