use std::ops::ControlFlow;

use clap::Args;
use nqueens::Listing;
use nqueens::text::Format;

use crate::args::{self, BoardArgs, FormatArgs};
use crate::failure::{Outcome, Status};
use crate::printer::Printer;
use crate::session::Session;
use crate::stream::Stream;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens list 8 --limit 3
  nqueens list 18 --skip 500000000 --limit 5
  nqueens list 8 --one-based --per-row
  nqueens list 8 --fundamental --format svg > twelve.svg";

/// List the solutions, in lexicographic order
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// The board's size
    #[arg(value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Leave out this many solutions first, by counting them where it can
    #[arg(long, value_name = "COUNT", value_parser = values::whole::<u128>, allow_negative_numbers = true)]
    skip: Option<u128>,
    /// Stop after this many solutions
    #[arg(long, value_name = "COUNT", value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// List only the least of the solutions that a rotation or reflection relates
    #[arg(long)]
    fundamental: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl List {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::Json)?;
        let board = self.board.board(session, self.size)?;
        let listing = if self.fundamental { Listing::Fundamental } else { Listing::All };
        let (skip, limit) = (self.skip.unwrap_or(0), self.limit.unwrap_or(u64::MAX));
        let mut printer = Printer::new(session, &board, format)?;
        if self.skip.is_some() {
            printer.state("skip", skip);
        }

        let (mut stream, options) = Stream::open(session, printer, "listing");
        let visit = |rows: &[u32]| {
            stream.write(rows)?;
            if stream.count == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let listed =
            if limit == 0 { Ok(()) } else { nqueens::list_from(&board, listing, skip, &options, visit) };
        let count = stream.count;
        stream.close(listed, skip == 0 && count < limit)?;
        if skip > 0 && limit > 0 && count == 0 {
            session.notice(format_args!("--skip {skip} leaves no solution"));
        }
        Ok(Status::Done)
    }
}
