//! The flags of a long count.

use std::path::PathBuf;

use clap::Args;
use nqueens::long::Shard;
use nqueens::{Board, Method, Options, Plan};

use crate::failure::{Failure, Outcome};
use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct LongArgs {
    /// Record finished work in this journal, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count one of several equal parts, such as 17/400; they count from 0
    #[arg(long, value_name = "INDEX/COUNT", conflicts_with = "fundamental")]
    pub shard: Option<Shard>,
}

impl LongArgs {
    pub fn is_used(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    /// Refuses a count that has no units, and tells what the journal holds.
    pub fn prepare(&self, session: &Session, board: &Board) -> Outcome<()> {
        if self.is_used() && (!board.is_plain() || session.flags.method.unwrap_or_default() != Method::Auto) {
            return Err(Failure::error(
                "--checkpoint and --shard serve only counts of plain boards by the default method",
            ));
        }
        let Some(path) = &self.checkpoint else { return Ok(()) };
        let state = Plan::new(board.size())?.inspect_journal(path, &session.stoppable())?;
        state.torn.iter().for_each(|notice| session.notice(notice));
        if state.recorded > 0 {
            session.notice(format_args!("{}: resuming; units recorded: {}", path.display(), state.recorded));
        }
        Ok(())
    }

    pub fn apply(&self, options: Options) -> Options {
        self.checkpoint.iter().fold(options, Options::checkpoint)
    }
}
