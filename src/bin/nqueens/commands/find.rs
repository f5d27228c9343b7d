use clap::Args;
use nqueens::text::{Format, Writer};
use nqueens::{Board, Error, Options};

use crate::args::{self, BoardArgs, FormatArgs};
use crate::each::{self, Answer};
use crate::failure::{Failure, Outcome, Status};
use crate::printer::Printer;
use crate::session::Session;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens find 1000000
  nqueens find 1000 --seed 7
  nqueens find 8 --queen a1 --format grid
  nqueens find --board puzzle.txt --time-limit 10s
  nqueens find --each --board puzzles.jsonl --json";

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
    /// Take many boards from the board file, and write a line for each: a solution, or "none"
    #[arg(long, requires = "file")]
    each: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl Find {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::JsonSingle)?;
        if self.each {
            return self.each(session, format);
        }
        let board = self.board.board(session, self.size)?;
        // First, so that a board too large for the format costs no search.
        let mut printer = Printer::new(session, &board, format)?;
        if let Some(seed) = self.seed {
            printer.state("seed", seed);
        }
        let found = session.compute("searching", |options| find(&board, self.seed, &options))?;
        let Some(rows) = found else {
            session.notice("no solution");
            let printed = if format == Format::JsonSingle { printer.finish(true) } else { Ok(()) };
            return Status::Negative.after(printed.map_err(Failure::from_output));
        };
        printer.write(&rows).and_then(|()| printer.finish(false)).map_err(Failure::from_output)?;
        Ok(Status::Done)
    }

    fn each(&self, session: &Session, format: Format) -> Outcome {
        if matches!(format, Format::Grid | Format::Svg) {
            return Err(Failure::error(
                "--each writes a line for each board, so its format is lines or json",
            ));
        }
        let (seed, notation) = (self.seed, session.flags.notation());
        each::run(session, &self.board, self.size, move |board, options| {
            let (found, mut line) = (find(board, seed, options)?, Vec::new());
            if found.is_none() && format == Format::Lines {
                return Ok(Answer { line: "none\n".into(), status: Status::Negative });
            }
            let mut writer = Writer::new(&mut line, board, format, notation)?;
            seed.into_iter().for_each(|seed| writer.state("seed", seed.into()));
            let written =
                found.iter().try_for_each(|rows| writer.write(rows)).and_then(|()| writer.finish(false));
            written.map_err(|error| Error::Internal(error.to_string()))?;
            Ok(Answer { line, status: if found.is_some() { Status::Done } else { Status::Negative } })
        })
    }
}

fn find(board: &Board, seed: Option<u64>, options: &Options) -> nqueens::Result<Option<Vec<u32>>> {
    match seed {
        Some(seed) => nqueens::find_seeded(board, seed, options),
        None => nqueens::find(board, options),
    }
}
