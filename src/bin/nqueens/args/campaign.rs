//! The flags of a long count.

use std::path::PathBuf;

use clap::{Args, value_parser};
use nqueens::long::{Ledger, Shard};
use nqueens::{Board, Method, Options, Plan};

use crate::failure::{Failure, Outcome};
use crate::session::Session;

/// From this n on, a count by the slower plan loses enough time to say so.
const LEAST_NOTICED_SIZE: u32 = 22;
/// A power cut can tear a thousand journals at once.
const NOTICES_SHOWN: usize = 5;

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct CampaignArgs {
    /// Record finished work in this journal, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count one of several equal parts, such as 17/400; they count from 0
    #[arg(long, value_name = "INDEX/COUNT", conflicts_with = "fundamental")]
    pub shard: Option<Shard>,
    /// Cut the count into units by this plan [default: the journal's own; 1 for a shard; otherwise the
    /// fastest]
    #[arg(long, value_name = "VERSION", value_parser = value_parser!(u32).range(1..))]
    plan: Option<u32>,
}

impl CampaignArgs {
    pub fn shows_units(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    /// Refuses a count that has no units, and says if another plan would be faster.
    pub fn prepare(&self, session: &Session, board: &Board) -> Outcome<()> {
        let has_units = board.is_plain() && session.flags.method.unwrap_or_default() == Method::Auto;
        if !has_units && (self.shows_units() || self.plan.is_some()) {
            return Err(Failure::error(
                "--checkpoint, --shard and --plan serve only counts of plain boards by the default method",
            ));
        }
        let size = board.size();
        let fastest = Plan::fastest_version(size);
        let is_new = |path: &PathBuf| !path.metadata().is_ok_and(|about| about.len() > 0);
        let takes_fastest = self.shard.is_none() && self.checkpoint.as_ref().is_none_or(is_new);
        if self.plan.is_none() && !takes_fastest && size >= LEAST_NOTICED_SIZE {
            let used = Plan::for_options(size, &self.apply(Options::new()))?.version();
            if used != fastest {
                session.notice(format_args!(
                    "counting by plan {used}; --plan {fastest} is faster, but needs new journals for all shards"
                ));
            }
        }
        Ok(())
    }

    pub fn apply(&self, options: Options) -> Options {
        self.checkpoint.iter().fold(options.plan(self.plan.unwrap_or(0)), Options::checkpoint)
    }
}

/// The journals that a subcommand reads.
#[derive(Args)]
pub struct JournalArgs {
    /// Journals of one n, in any order and from any mix of shardings
    #[arg(value_name = "JOURNAL", required = true)]
    pub paths: Vec<PathBuf>,
    /// Take only the journals of this plan
    #[arg(long, value_name = "VERSION", value_parser = value_parser!(u32).range(1..))]
    plan: Option<u32>,
}

impl JournalArgs {
    /// A ledger for each plan. It passes their notices on.
    pub fn read(&self, session: &Session) -> Outcome<Vec<Ledger>> {
        let read =
            |options: Options| Ledger::read_by_plan(&self.paths, &options.plan(self.plan.unwrap_or(0)));
        let ledgers = session.with_progress("reading", read)?;
        let mut notices = ledgers.iter().flat_map(Ledger::notices);
        notices.by_ref().take(NOTICES_SHOWN).for_each(|notice| session.notice(notice));
        if let more @ 1.. = notices.count() {
            session.notice(format_args!("other torn records: {more}"));
        }
        Ok(ledgers)
    }

    /// Reads the journals for a subcommand that can work on only one plan.
    pub fn read_one_plan(&self, session: &Session) -> Outcome<Ledger> {
        Ledger::only(self.read(session)?).map_err(|error| Failure::error(format!("{error}; give --plan")))
    }
}
