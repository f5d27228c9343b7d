use clap::Args;
use nqueens::text::Format;

use crate::args::{self, BoardArgs, FormatArgs};
use crate::failure::{Failure, Outcome, Status};
use crate::printer::Printer;
use crate::session::Session;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens find 1000000
  nqueens find 1000 --seed 7
  nqueens find 8 --queen a1 --format grid
  nqueens find --board puzzle.txt --time-limit 10s";

/// Find one solution, or prove that there is none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Find {
    /// The board's size
    #[arg(value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Find a solution that varies with this seed; unlike `sample`, it is not a uniform choice
    #[arg(long, value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl Find {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::JsonSingle)?;
        let board = self.board.board(session, self.size)?;
        // First, so that a board too large for the format costs no search.
        let mut printer = Printer::new(session, &board, format)?;
        if let Some(seed) = self.seed {
            printer.state("seed", seed);
        }
        let found = session.compute("searching", |options| match self.seed {
            Some(seed) => nqueens::find_seeded(&board, seed, &options),
            None => nqueens::find(&board, &options),
        })?;
        let Some(rows) = found else {
            session.notice("no solution");
            let printed = if format == Format::JsonSingle { printer.finish(true) } else { Ok(()) };
            return Status::Negative.after(printed.map_err(Failure::from_output));
        };
        printer.write(&rows).and_then(|()| printer.finish(false)).map_err(Failure::from_output)?;
        Ok(Status::Done)
    }
}
