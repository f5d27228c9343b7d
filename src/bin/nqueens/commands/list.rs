use std::cell::RefCell;
use std::io;
use std::ops::ControlFlow;

use clap::Args;
use nqueens::text::Format;
use nqueens::{Error, Listing};

use crate::args::{self, BoardArgs, FormatArgs};
use crate::failure::{Failure, Outcome, Status};
use crate::printer::Printer;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens list 8 --limit 3
  nqueens list 8 --one-based --per-row
  nqueens list 8 --fundamental --format svg > twelve.svg";

/// List the solutions, in lexicographic order
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// The board's size
    #[arg(value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Stop after this many solutions
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    limit: Option<u64>,
    /// List only the least of the solutions that a rotation or reflection relates
    #[arg(long)]
    fundamental: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
}

thread_local! {
    /// The printer, or why it failed. The progress callback flushes it, so that no solution waits for
    /// a slow successor. Both callbacks run on this thread, which spares a lock for each solution.
    static PRINTER: RefCell<Option<io::Result<Printer>>> = const { RefCell::new(None) };
}

#[inline]
fn with_printer(action: impl FnOnce(&mut Printer) -> io::Result<()>) -> ControlFlow<()> {
    PRINTER.with_borrow_mut(|slot| {
        let Some(Ok(printer)) = slot else { return ControlFlow::Break(()) };
        let Err(error) = action(printer) else { return ControlFlow::Continue(()) };
        *slot = Some(Err(error));
        ControlFlow::Break(())
    })
}

impl List {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::Json)?;
        let board = self.board.board(session, self.size)?;
        let listing = if self.fundamental { Listing::Fundamental } else { Listing::All };
        PRINTER.set(Some(Ok(Printer::new(session, &board, format)?)));

        let progress = session.progress.clone();
        let options = session.options().progress(move |fraction| {
            progress.report(fraction);
            with_printer(Printer::flush)
        });
        let (limit, mut count) = (self.limit.unwrap_or(u64::MAX), 0);
        let visit = |rows: &[u32]| {
            with_printer(|printer| printer.write(rows))?;
            count += 1;
            if count == 1 {
                with_printer(Printer::flush)?;
            }
            if count == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        session.progress.begin("listing");
        let listed = if limit == 0 { Ok(()) } else { nqueens::list(&board, listing, &options, visit) };
        session.progress.end();

        let printer = PRINTER.take().transpose().map_err(|error| match error.downcast::<Error>() {
            Ok(Error::TooLarge(cause)) => Failure::error(format!("{cause}; ask for fewer with --limit")),
            Ok(error) => error.into(),
            Err(error) => Failure::from_output(error),
        })?;
        // What was found before a stop is kept, and the text is closed.
        if let Some(printer) =
            printer.filter(|_| count > 0 || matches!(listed, Ok(()) | Err(Error::Stopped(_))))
        {
            printer.finish(listed.is_ok() && count < limit).map_err(Failure::from_output)?;
        }
        listed?;
        Ok(Status::Done)
    }
}
