use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use nqueens::Plan;
use nqueens::long::{Ledger, Rerun, Shard};
use serde_json::{Value, json};

use crate::args::JournalArgs;
use crate::failure::{Failure, Outcome, Status};
use crate::figures::Figures;
use crate::human::{count_text, shell_word};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens merge *.journal
  nqueens merge *.journal --fundamental
  nqueens merge *.journal --sources";

/// More ranges of missing units than this are left to `--json`.
const RANGES_SHOWN: usize = 10;

/// Add up the journals of a long count, or say what is missing
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    #[command(flatten)]
    journals: JournalArgs,
    /// Print the count up to rotation and reflection
    #[arg(long)]
    fundamental: bool,
    /// List each host, device, build and join with its number of records, in place of the total
    #[arg(long, conflicts_with = "fundamental")]
    sources: bool,
}

impl Merge {
    pub fn run(&self, session: &Session) -> Outcome {
        if self.sources {
            return print_sources(session, &self.journals.read_one_plan(session)?).map(|()| Status::Done);
        }
        let ledgers = self.journals.read(session)?;
        let figures = session.compute("checking", |options| {
            Ok(if self.fundamental {
                Ledger::merge_fundamental(&ledgers, &options)?.map(Figures::from)
            } else {
                Ledger::merge(&ledgers, &options)?.map(Figures::from)
            })
        })?;
        if ledgers.len() > 1 {
            session.notice(comparison(&ledgers));
        }
        let Some(figures) = figures else {
            let share = |ledger: &Ledger| ledger.recorded() as f64 / ledger.plan().units() as f64;
            let fullest = ledgers.iter().max_by(|x, y| share(x).total_cmp(&share(y))).unwrap_or(&ledgers[0]);
            return Err(self.incomplete(session, fullest)?);
        };
        if session.flags.json {
            let mut value = json!({"n": ledgers[0].plan().size(), "complete": true});
            figures.members().for_each(|(name, figure)| value[name] = figure);
            let complete = ledgers.iter().filter(|ledger| ledger.total().is_some());
            value["plans"] = complete.map(|ledger| Value::from(ledger.plan().version())).collect();
            session.print_json(value)?;
        } else {
            session.print_line(figures)?;
        }
        Ok(Status::Done)
    }

    /// Says what is missing. Plain standard output stays empty, so that no script takes it for a total.
    fn incomplete(&self, session: &Session, ledger: &Ledger) -> Outcome<Failure> {
        let (plan, units) = (ledger.plan(), ledger.plan().units());
        let commands: Vec<_> =
            ledger.reruns(&session.stoppable())?.iter().map(|rerun| self.command(plan, rerun)).collect();
        let summary = format!(
            "no total: {} lacks {} of its {units} units",
            count_text(plan),
            units - ledger.recorded()
        );
        if session.flags.json {
            let missing: Vec<_> = ledger.missing().map(|units| [units.start, units.end - 1]).collect();
            // The status must not become that of a closed pipe.
            let _ = session.print_json(json!({
                "n": plan.size(), "complete": false, "plan": plan.version(), "units": units,
                "missing": missing, "run": commands,
            }));
            return Ok(Failure::new(Status::Unfinished, summary));
        }
        let mut ranges: Vec<_> = ledger.missing().take(RANGES_SHOWN).map(range_text).collect();
        if ledger.missing().nth(RANGES_SHOWN).is_some() {
            ranges.push("and more, which --json lists".into());
        }
        let (ranges, commands) = (ranges.join(", "), commands.join("\n  "));
        Ok(Failure::new(
            Status::Unfinished,
            format!("{summary}: {ranges}\nRun these, then merge again:\n  {commands}"),
        ))
    }

    fn command(&self, plan: &Plan, rerun: &Rerun) -> String {
        let mut command = format!("nqueens count {}", plan.size());
        // Only a shard takes plan 1 unasked.
        if plan.version() != Plan::VERSION || rerun.shard == Shard::WHOLE {
            command += &format!(" --plan {}", plan.version());
        }
        if rerun.shard != Shard::WHOLE {
            command += &format!(" --shard {}", rerun.shard);
        }
        let journal = rerun.journal.clone().unwrap_or_else(|| self.new_journal(plan, rerun.shard));
        format!("{command} --checkpoint {}", shell_word(&journal))
    }

    /// A name beside the first journal that no other shard's or plan's journal has.
    fn new_journal(&self, plan: &Plan, shard: Shard) -> PathBuf {
        let folder = self.journals.paths[0].parent().unwrap_or(Path::new(""));
        let (index, count, version) = (shard.index(), shard.count(), plan.version());
        let [short, longer, longest] =
            [format!("{index}"), format!("{index}-of-{count}"), format!("{index}-of-{count}-plan-{version}")]
                .map(|name| folder.join(name + ".journal"));
        let is_free = |path: &PathBuf| !path.metadata().is_ok_and(|about| about.len() > 0);
        [short, longer].into_iter().find(is_free).unwrap_or(longest)
    }
}

/// What became of each plan, once the complete ones are known to agree.
fn comparison(ledgers: &[Ledger]) -> String {
    let outcome = |ledger: &Ledger| match (ledger.plan().version(), ledger.plan().units() - ledger.recorded())
    {
        (version, 0) => format!("plan {version} is complete"),
        (version, missing) => format!("plan {version} lacks {missing} of its units"),
    };
    let outcomes: Vec<_> = ledgers.iter().map(outcome).collect();
    let complete = ledgers.iter().filter_map(Ledger::total).count();
    let verdict = if complete > 1 { "their totals agree" } else { "no totals were compared" };
    format!("units of different plans are never mixed: {}; {verdict}", outcomes.join(", and "))
}

fn range_text(units: Range<u64>) -> String {
    if units.end - units.start == 1 {
        units.start.to_string()
    } else {
        format!("{}..{}", units.start, units.end - 1)
    }
}

fn print_sources(session: &Session, ledger: &Ledger) -> Outcome<()> {
    let sources = ledger.sources().into_iter();
    if !session.flags.json {
        return session
            .print(sources.map(|(source, records)| format!("{records}\t{source}\n")).collect::<String>());
    }
    let sources: Vec<_> = sources
        .map(|(source, records)| {
            json!({
                "records": records,
                "host": source.host,
                "device": source.device,
                "build": source.build,
                "target": source.target,
                "join": source.join,
            })
        })
        .collect();
    session.print_json(json!({"n": ledger.plan().size(), "sources": sources}))
}
