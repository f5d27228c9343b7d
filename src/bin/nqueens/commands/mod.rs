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
mod selftest;
mod verify;

use clap::Subcommand;

use crate::failure::Outcome;
use crate::session::Session;

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    List(list::List),
    Find(find::Find),
    Check(check::Check),
    Estimate(estimate::Estimate),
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
            Self::Check(command) => command.run(session),
            Self::Estimate(command) => command.run(session),
            Self::Merge(command) => command.run(session),
            Self::Verify(command) => command.run(session),
            Self::Info(command) => command.run(session),
            Self::Selftest(command) => command.run(session),
            Self::Completions(command) => command.run(session),
            Self::Man(command) => command.run(session),
        }
    }
}
