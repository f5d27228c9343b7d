//! The subcommands. Each is a module with its flags, its help and its `run`.

mod check;
mod completions;
mod count;
mod estimate;
mod find;
mod info;
mod list;
mod man;
mod merge;
mod sample;
mod selftest;
mod status;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Outcome;
use crate::flags::Shared;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18                      how many solutions there are
  nqueens count 4..16 --fundamental     a table, also up to symmetry
  nqueens count 8 --queen d5 --block 0,0
  nqueens list 8 --limit 3              a solution on each line
  nqueens find 8 --format grid          one solution, drawn
  nqueens sample 16 --count 5           solutions drawn at random
  nqueens find 1000000 | nqueens check

Exit status:
  0    done
  1    no solution, an invalid placement or a mismatch
  2    bad usage or input, or another error
  3    stopped by the time limit, or a merge that lacks units
  130  stopped by Ctrl-C (143 by SIGTERM)";

/// Count, list, sample, complete and check N-Queens placements
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    List(list::List),
    Find(find::Find),
    Sample(sample::Sample),
    Check(check::Check),
    Estimate(estimate::Estimate),
    Status(status::ShowStatus),
    Merge(merge::Merge),
    Verify(verify::Verify),
    Info(info::Info),
    Selftest(selftest::Selftest),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(&self, session: &Session) -> Outcome {
        match self {
            Self::Count(command) => command.run(session),
            Self::List(command) => command.run(session),
            Self::Find(command) => command.run(session),
            Self::Sample(command) => command.run(session),
            Self::Check(command) => command.run(session),
            Self::Estimate(command) => command.run(session),
            Self::Status(command) => command.run(session),
            Self::Merge(command) => command.run(session),
            Self::Verify(command) => command.run(session),
            Self::Info(command) => command.run(session),
            Self::Selftest(command) => command.run(session),
            Self::Completions(command) => command.run(session, Cli::command()),
            Self::Man(command) => command.run(session, &Cli::command()),
        }
    }
}
