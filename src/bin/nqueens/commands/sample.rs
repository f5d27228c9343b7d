use clap::Args;
use nqueens::text::Format;

use crate::args::{self, BoardArgs, FormatArgs};
use crate::failure::{Outcome, Status};
use crate::printer::Printer;
use crate::session::Session;
use crate::stream::Stream;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens sample 8 --format grid
  nqueens sample 20 --count 1000 --seed 7
  nqueens sample 12 --queen a1 --count 9 --format svg > nine.svg

A sample takes the time of a few counts. For a board that is too large to count, see `nqueens find --seed`.";

/// Draw random solutions, exactly uniformly and independently
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// The board's size
    #[arg(value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Draw this many; a solution may come more than once
    #[arg(long, default_value = "1", value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// Repeat the sample that this seed gave [default: a new one, which a notice tells]
    #[arg(long, value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl Sample {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::Json)?;
        let board = self.board.board(session, self.size)?;
        let seed = self.seed.unwrap_or_else(values::new_seed);
        let mut printer = Printer::new(session, &board, format)?;
        printer.require_room(self.count)?;
        printer.state("seed", seed);

        let (mut stream, options) = Stream::open(session, printer, "sampling");
        let mut has_solution = false;
        let drawn = nqueens::sample(&board, self.count, seed, &options, |rows| {
            if self.seed.is_none() && !has_solution {
                session.notice(format_args!("sampling with --seed {seed}"));
            }
            has_solution = true;
            stream.write(rows)
        });
        if has_solution || self.count == 0 || drawn.is_err() {
            return stream.close(drawn, false).map(|()| Status::Done);
        }
        session.notice("no solution");
        Status::Negative.after(if format == Format::Json { stream.close(drawn, true) } else { Ok(()) })
    }
}
