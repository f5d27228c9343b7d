//! Solutions that are printed as the library hands them over.

use std::cell::RefCell;
use std::io;
use std::ops::ControlFlow;

use nqueens::{Error, Options};

use crate::failure::{Failure, Outcome};
use crate::printer::Printer;
use crate::session::Session;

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

/// The output of one library call, under a progress bar.
pub struct Stream<'a> {
    session: &'a Session,
    /// The solutions so far.
    pub count: u64,
}

impl<'a> Stream<'a> {
    /// The stream, and the options for its call.
    pub fn open(session: &'a Session, printer: Printer, label: &str) -> (Self, Options) {
        PRINTER.set(Some(Ok(printer)));
        let progress = session.progress.clone();
        let options = session.options().progress(move |fraction| {
            progress.report(fraction);
            with_printer(Printer::flush)
        });
        session.progress.begin(label);
        (Self { session, count: 0 }, options)
    }

    /// Breaks once the output has failed.
    #[inline]
    pub fn write(&mut self, rows: &[u32]) -> ControlFlow<()> {
        with_printer(|printer| printer.write(rows))?;
        self.count += 1;
        if self.count == 1 { with_printer(Printer::flush) } else { ControlFlow::Continue(()) }
    }

    /// Ends the text, after the call's `outcome`. `is_all` says whether a call that succeeded has given all
    /// solutions of the board.
    pub fn close(self, outcome: nqueens::Result<()>, is_all: bool) -> Outcome<()> {
        self.session.progress.end();
        let printer = PRINTER.take().transpose().map_err(|error| match error.downcast::<Error>() {
            Ok(Error::TooLarge(cause)) => Failure::error(format!("{cause}; ask for fewer with --limit")),
            Ok(error) => error.into(),
            Err(error) => Failure::from_output(error),
        })?;
        // What was found before a stop is kept, and the text is closed.
        if let Some(printer) =
            printer.filter(|_| self.count > 0 || matches!(outcome, Ok(()) | Err(Error::Stopped(_))))
        {
            printer.finish(outcome.is_ok() && is_all).map_err(Failure::from_output)?;
        }
        Ok(outcome?)
    }
}
