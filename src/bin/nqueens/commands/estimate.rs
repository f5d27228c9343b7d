use clap::{Args, value_parser};
use indicatif::HumanBytes;
use nqueens::Plan;
use serde_json::json;

use crate::args::size;
use crate::failure::{Outcome, Status};
use crate::human::time_text;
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
    /// Estimate the count by this plan [default: the fastest]
    #[arg(long, value_name = "VERSION", value_parser = value_parser!(u32).range(1..))]
    plan: Option<u32>,
}

impl Estimate {
    pub fn run(&self, session: &Session) -> Outcome {
        let plan =
            Plan::with_version(self.size, self.plan.unwrap_or_else(|| Plan::fastest_version(self.size)))?;
        let estimate = session.compute("sampling", |options| plan.estimate(&options))?;
        if session.flags.json {
            session.print_line(json!({
                "n": self.size,
                "plan": plan.version(),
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
