//! The `nqueens` command. `docs/command.md` is its reference.

mod args;
mod chessboard;
mod commands;
mod each;
mod failure;
mod figures;
mod flags;
mod human;
mod input;
mod output;
mod printer;
mod progress;
mod session;
mod squares;
mod stop;
mod stream;
mod values;

use std::process::ExitCode;

use clap::Parser;

use commands::Cli;
use failure::{Failure, Outcome, Status};
use session::Session;

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(usage) => usage.print().map_err(Failure::from_output).map(|()| {
            // Help and the version come this way too.
            if usage.use_stderr() { Status::Error } else { Status::Done }
        }),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}

fn run(cli: Cli) -> Outcome {
    let session = Session::start(cli.shared)?;
    let outcome = cli.command.run(&session);
    session.end(outcome)
}
