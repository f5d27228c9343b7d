//! A listing that the caller pulls from.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::position::producer_at;
use super::producer::Producer;
use crate::runtime::{Instant, Watch};
use crate::{Board, Error, Listing, Options, Result, Stop};

/// How long a call that has a solution goes on to fill its buffer.
const TOP_UP: Duration = Duration::from_millis(10);

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A listing that fills the caller's buffer in batches. It owns all it needs and is `Send`, and no
/// thread runs between its calls.
///
/// ```
/// use nqueens::{Board, Cursor, Listing, Options};
///
/// let mut cursor = Cursor::new(&Board::new(8)?, Listing::Fundamental, &Options::new())?;
/// let (mut buffer, mut total) = ([0; 5 * 8], 0);
/// while let count @ 1.. = cursor.fill(&mut buffer)? {
///     total += count;
/// }
/// assert_eq!(total, 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub struct Cursor {
    board: Board,
    options: Options,
    /// `None` once the end has been reported.
    producer: Option<Producer>,
    last_report: Instant,
}

impl Cursor {
    /// Starts before the first solution. It takes the boards that [`list`](crate::list) does.
    pub fn new(board: &Board, listing: Listing, options: &Options) -> Result<Self> {
        Self::starting_at(board, listing, 0, options)
    }

    /// Starts after the first `position` solutions, as [`list_from`](crate::list_from) does. This call does
    /// the counting: it has its own progress reports and time limit, and can be cancelled.
    pub fn starting_at(board: &Board, listing: Listing, position: u128, options: &Options) -> Result<Self> {
        let producer = Some(producer_at(board, listing, position, options, Watch::new(options).caller())?);
        Ok(Self {
            board: board.with_queens([])?,
            options: options.clone(),
            producer,
            last_report: Instant::now(),
        })
    }

    /// The board's size: the length of one solution.
    pub fn size(&self) -> usize {
        self.board.size() as usize
    }

    /// Writes the next solutions end to end, and returns how many: 0 only at the end of the listing.
    /// It may write fewer than fit. A buffer too short for one is an error. After a stop, nothing is
    /// lost: the next call goes on. The time limit applies to each call, and progress to the whole listing.
    pub fn fill(&mut self, buffer: &mut [u32]) -> Result<usize> {
        self.fill_with(buffer, |row| row)
    }

    /// [`Cursor::fill`], for a buffer of anything that a row can be made into.
    pub(crate) fn fill_with<T>(&mut self, buffer: &mut [T], cell: impl Fn(u32) -> T) -> Result<usize> {
        let (size, board, options) = (self.size(), &self.board, &self.options);
        let capacity = buffer.len().checked_div(size).unwrap_or(1);
        if capacity == 0 {
            return Err(Error::InvalidArgument(format!(
                "a buffer of {} rows is too short for one solution of {size}",
                buffer.len()
            )));
        }
        let Some(producer) = &mut self.producer else { return Ok(0) };
        let watch = Watch::new(options);
        let poll = watch.caller();
        poll.reach(producer.fraction());
        poll.check()?;
        // A watch reports only from a tenth of a second into its call, and most of these are shorter.
        if let Some(progress) =
            options.progress.as_ref().filter(|_| self.last_report.elapsed() >= REPORT_INTERVAL)
        {
            self.last_report = Instant::now();
            if progress.0(producer.fraction().min(1.0 - f64::EPSILON)).is_break() {
                return Err(Error::Stopped(Stop::Cancelled));
            }
        }

        let mut write = |at: usize, rows: &[u32]| {
            buffer[at * size..][..size].iter_mut().zip(rows).for_each(|(place, &row)| *place = cell(row));
        };
        let first = producer.resume(board, options, poll, true, &mut |rows| {
            write(0, rows);
            Break(())
        })?;
        if first.is_continue() {
            self.producer = None;
            watch.report_done();
            return Ok(0);
        }
        let mut written = 1;
        if capacity > 1 {
            let top_up = Watch::new(&Options::new().time_limit(TOP_UP));
            // Running out of this time is no failure, and any other one comes again in the next call.
            let _ = producer.resume(board, options, top_up.worker(), true, &mut |rows| {
                write(written, rows);
                written += 1;
                if written < capacity { Continue(()) } else { Break(()) }
            });
        }
        Ok(written)
    }
}

impl fmt::Debug for Cursor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Cursor").field("size", &self.size()).finish_non_exhaustive()
    }
}
