use std::time::Duration;

use clap::Args;
use nqueens::long::{Ledger, Rerun, Survey};
use serde_json::{Value, json};

use crate::args::JournalArgs;
use crate::failure::{Outcome, Status};
use crate::human::{hours_text, number_text, percent_text, table_text, time_text};
use crate::session::Session;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens status *.journal
  nqueens status *.journal --silent-after 2h --json";

/// More shards of one kind than this are left to `--json`.
const SHARDS_SHOWN: usize = 5;

/// Show how far a long count has come, and which shards are unfinished or silent
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowStatus {
    #[command(flatten)]
    journals: JournalArgs,
    /// Call an unfinished shard silent after this long without a record or a sign of life [default: 15m, or
    /// more for the journals of releases that leave no such sign]
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_negative_numbers = true)]
    silent_after: Option<Duration>,
}

/// What an unfinished shard is doing, as far as its journal shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Running,
    Silent,
    NotStarted,
}

impl Activity {
    const ALL: [Self; 3] = [Self::Running, Self::Silent, Self::NotStarted];

    fn of(silence: Option<Duration>, patience: Duration) -> Self {
        silence
            .map_or(Self::NotStarted, |silence| if silence > patience { Self::Silent } else { Self::Running })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Silent => "silent",
            Self::NotStarted => "not started",
        }
    }
}

impl ShowStatus {
    pub fn run(&self, session: &Session) -> Outcome {
        let ledgers = self.journals.read(session)?;
        if ledgers.len() > 1 {
            session.notice("units of different plans are never mixed, so each plan has its own status");
        }
        let mut surveys = Vec::new();
        for ledger in &ledgers {
            let mut survey = session.compute("surveying", |options| ledger.survey(&options))?;
            survey.patience = self.silent_after.unwrap_or(survey.patience);
            surveys.push(survey);
        }
        if session.flags.json {
            let plans: Vec<_> = ledgers.iter().zip(&surveys).map(as_json).collect();
            session.print_json(json!({"n": ledgers[0].plan().size(), "plans": plans}))?;
        } else {
            session.print(ledgers.iter().zip(&surveys).map(as_text).collect::<Vec<_>>().join("\n"))?;
        }
        Ok(Status::Done)
    }
}

fn as_json((ledger, survey): (&Ledger, &Survey)) -> Value {
    let seconds = |time: Duration| time.as_secs_f64();
    let shard = |(rerun, silence): &(Rerun, Option<Duration>)| {
        json!({
            "shard": rerun.shard.to_string(),
            "activity": Activity::of(*silence, survey.patience).name(),
            "missing": rerun.missing,
            "journal": rerun.journal.as_ref().map(|path| path.to_string_lossy()),
            "seconds_since_record": silence.map(seconds),
        })
    };
    json!({
        "plan": ledger.plan().version(),
        "complete": ledger.total().is_some(),
        "done": survey.done,
        "units": ledger.plan().units(),
        "recorded": ledger.recorded(),
        "counted_twice": survey.repeated,
        "core_seconds": seconds(survey.core_time),
        "device_seconds": seconds(survey.device_time),
        "untimed_records": survey.untimed,
        "done_per_second": survey.rate,
        "seconds_left": survey.time_left.map(seconds),
        "silent_after_seconds": seconds(survey.patience),
        "unfinished": survey.unfinished.iter().map(shard).collect::<Vec<_>>(),
    })
}

fn as_text((ledger, survey): (&Ledger, &Survey)) -> String {
    let (plan, unknown) = (ledger.plan(), || "not known yet".to_owned());
    let done = format!(
        "{} of the work, in {} of {} units",
        percent_text(survey.done),
        ledger.recorded(),
        plan.units()
    );
    let mut rows = vec![
        ("count", format!("n = {}, plan {}", plan.size(), plan.version())),
        ("done", done),
        ("counted twice", format!("{} of the units", survey.repeated)),
        ("spent", spent_text(survey)),
    ];
    if let Some((first, _)) = survey.unfinished.first() {
        let rate = |rate| format!("{}% of the work in an hour", number_text(rate * 100.0 * 3600.0));
        rows.push(("rate", survey.rate.map_or_else(unknown, rate)));
        rows.push((
            "time left",
            survey.time_left.map_or_else(unknown, |time| time_text(time) + " at that rate"),
        ));
        rows.push(("unfinished", format!("{} of {} shards", survey.unfinished.len(), first.shard.count())));
        rows.extend(
            Activity::ALL.into_iter().filter_map(|kind| Some((kind.name(), shards_text(survey, kind)?))),
        );
    } else {
        rows.push(("time left", "none: `nqueens merge` checks the total and prints it".into()));
    }
    table_text(&rows)
}

fn spent_text(survey: &Survey) -> String {
    let times = [(survey.core_time, "core"), (survey.device_time, "device")];
    let mut parts: Vec<_> = times
        .into_iter()
        .filter(|(time, _)| !time.is_zero())
        .map(|(time, worker)| hours_text(time, worker))
        .collect();
    if survey.untimed > 0 {
        parts.push(format!("an unrecorded time on {} of the units", survey.untimed));
    }
    if parts.is_empty() { "nothing yet".into() } else { parts.join(", and ") }
}

/// How many shards are of this kind, and the first of them. `None` if there is none.
fn shards_text(survey: &Survey, kind: Activity) -> Option<String> {
    let shards =
        survey.unfinished.iter().filter(|(_, silence)| Activity::of(*silence, survey.patience) == kind);
    let (count, least_silence) = (shards.clone().count(), shards.clone().map(|&(_, silence)| silence).min()?);
    let mut indices: Vec<_> =
        shards.take(SHARDS_SHOWN).map(|(rerun, _)| rerun.shard.index().to_string()).collect();
    if count > SHARDS_SHOWN {
        indices.push("...".into());
    }
    let since = least_silence
        .filter(|_| kind == Activity::Silent)
        .map(|time| format!(", for {} or more", time_text(time)));
    Some(format!("{count}{} (shard {})", since.unwrap_or_default(), indices.join(", ")))
}
