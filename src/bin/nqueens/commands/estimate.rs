use std::time::Duration;

use clap::Args;
use indicatif::HumanBytes;
use nqueens::Plan;
use serde_json::json;

use crate::args::size;
use crate::failure::{Outcome, Status};
use crate::session::Session;

/// Predict the time and memory of a count on this machine, from a sample of under 20 seconds
#[derive(Args)]
#[command(
    after_help = "Examples:\n  nqueens estimate 26\n  nqueens estimate 26 --threads 8 --memory-limit 4G"
)]
pub struct Estimate {
    /// The plain board's size
    #[arg(value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: u32,
}

impl Estimate {
    pub fn run(&self, session: &Session) -> Outcome {
        let plan = Plan::new(self.size)?;
        let estimate = session.compute("sampling", |options| plan.estimate(&options))?;
        if session.flags.json {
            session.print_line(json!({
                "n": self.size,
                "seconds": estimate.time.as_secs_f64(),
                "workers": estimate.workers,
                "memory_bytes": estimate.memory,
                "units": plan.units(),
                "sampled_units": estimate.sampled_units,
                "longest_unit_seconds": estimate.longest_unit.as_secs_f64(),
                "rough": estimate.is_rough,
            }))?;
            return Ok(Status::Done);
        }
        let (workers, kind) = (estimate.workers, if session.flags.uses_gpu() { "GPU" } else { "thread" });
        let plural = if workers == 1 { "" } else { "s" };
        let mut report = format!("time:          {} on {workers} {kind}{plural}\n", time_text(estimate.time));
        if let Some(bytes) = estimate.memory {
            report += &format!("memory:        {}\n", HumanBytes(bytes));
        }
        report +=
            &format!("units:         {}, of which {} were timed\n", plan.units(), estimate.sampled_units);
        report += &format!("longest unit:  {}\n", time_text(estimate.longest_unit));
        session.print(report)?;
        if estimate.is_rough {
            session.notice("typical units are too long to sample, so this is scaled up from smaller ones");
        }
        Ok(Status::Done)
    }
}

/// Two or three digits, in the largest unit that there are two of.
fn time_text(time: Duration) -> String {
    let units = [
        (365.25 * 86400.0, "years"),
        (86400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "seconds"),
    ];
    let seconds = time.as_secs_f64();
    let (length, name) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((0.001, "ms"));
    let number = seconds / length;
    format!("{number:.*} {name}", usize::from(number < 20.0))
}
