use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use nqueens::long::{Ledger, Rerun, Shard};
use serde_json::json;

use crate::failure::{Failure, Outcome, Status};
use crate::journals::{self, shell_word};
use crate::session::Session;

/// More ranges of missing units than this are left to `--json`.
const RANGES_SHOWN: usize = 10;

/// Add up the journals of a long count, or say what is missing
#[derive(Args)]
#[command(after_help = "Examples:\n  nqueens merge *.journal\n  nqueens merge *.journal --sources")]
pub struct Merge {
    /// Journals of one n, in any order and from any mix of shardings
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    /// List each host, device and build with its number of records, in place of the total
    #[arg(long)]
    sources: bool,
}

impl Merge {
    pub fn run(&self, session: &Session) -> Outcome {
        let ledger = journals::read(session, &self.journals)?;
        let size = ledger.plan().size();
        match ledger.total() {
            _ if self.sources => print_sources(session, &ledger)?,
            Some(total) if session.flags.json => {
                session.print_line(json!({"n": size, "complete": true, "count": total.to_string()}))?;
            }
            Some(total) => session.print_line(total)?,
            None => return Err(self.incomplete(session, &ledger)?),
        }
        Ok(Status::Done)
    }

    /// Says what is missing. Plain standard output stays empty, so that no script takes it for a total.
    fn incomplete(&self, session: &Session, ledger: &Ledger) -> Outcome<Failure> {
        let (size, units) = (ledger.plan().size(), ledger.plan().units());
        let commands: Vec<_> =
            ledger.reruns(&session.stoppable())?.iter().map(|rerun| self.command(size, rerun)).collect();
        let summary =
            format!("no total: n = {size} lacks {} of its {units} units", units - ledger.recorded());
        if session.flags.json {
            let missing: Vec<_> = ledger.missing().map(|units| [units.start, units.end - 1]).collect();
            let value =
                json!({"n": size, "complete": false, "units": units, "missing": missing, "run": commands});
            // The status must not become that of a closed pipe.
            let _ = session.print_line(value);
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

    fn command(&self, size: u32, rerun: &Rerun) -> String {
        let journal = rerun.journal.clone().unwrap_or_else(|| self.new_journal(rerun.shard));
        let shard =
            if rerun.shard == Shard::WHOLE { String::new() } else { format!(" --shard {}", rerun.shard) };
        format!("nqueens count {size}{shard} --checkpoint {}", shell_word(&journal))
    }

    /// A name beside the first journal that no other shard's journal has.
    fn new_journal(&self, shard: Shard) -> PathBuf {
        let folder = self.journals[0].parent().unwrap_or(Path::new(""));
        let usual = folder.join(format!("{}.journal", shard.index()));
        if usual.metadata().is_ok_and(|about| about.len() > 0) {
            folder.join(format!("{}-of-{}.journal", shard.index(), shard.count()))
        } else {
            usual
        }
    }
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
            })
        })
        .collect();
    session.print_line(json!({"n": ledger.plan().size(), "sources": sources}))
}
