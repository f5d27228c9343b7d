//! Listing solutions in lexicographic order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::position::producer_at;
use crate::backtrack::small;
use crate::runtime::{Poll, Watch};
use crate::{Board, Listing, Method, Options, Result};

/// Hands each solution to `visit` on the calling thread, in lexicographic order, until it breaks.
///
/// It takes any board up to n = 128, and a larger one with at most 64 free rows.
///
/// ```
/// use nqueens::{Board, Listing, Options};
///
/// let mut solutions = Vec::new();
/// nqueens::list(&Board::new(4)?, Listing::All, &Options::new(), |rows| {
///     solutions.push(rows.to_vec());
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(solutions, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn list(
    board: &Board,
    listing: Listing,
    options: &Options,
    visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    list_from(board, listing, 0, options, visit)
}

/// [`list`] without the first `position` solutions. Past the last one, it lists nothing.
///
/// The default method reaches the position by counting parts of the board, which can take a dozen counts' time.
/// A classic method, a fundamental listing and a board with over 64 free rows list what they leave out.
///
/// ```
/// use nqueens::{Board, Listing, Options};
///
/// let mut last = Vec::new();
/// nqueens::list_from(&Board::new(14)?, Listing::All, 365_595, &Options::new(), |rows| {
///     last.extend_from_slice(rows);
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(last, [13, 11, 9, 7, 2, 4, 1, 10, 0, 5, 12, 8, 6, 3]);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn list_from(
    board: &Board,
    listing: Listing,
    position: u128,
    options: &Options,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    let watch = Watch::new(options);
    let is_small = board.is_plain() && board.size() <= small::MAX_LISTED;
    let flow = if is_small && (listing, position, options.method) == (Listing::All, 0, Method::Auto) {
        list_small(board.size(), options, watch.caller(), visit)?
    } else {
        let start = if position == 0 { 0.0 } else { 0.5 };
        let mut producer = producer_at(board, listing, position, options, watch.caller().part(0.0, start))?;
        watch.caller().check()?;
        producer.resume(board, options, watch.caller().part(start, 1.0), false, &mut visit)?
    };
    if flow.is_continue() {
        watch.report_done();
    }
    Ok(())
}

fn list_small(
    size: u32,
    options: &Options,
    poll: Poll<'_>,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    options.require_cpu_without_checkpoint("a listing")?;
    if options.kernel.is_some() {
        options.instructions()?;
    }
    poll.check()?;
    let flow = small::list(size, |rows| {
        visit(rows).map_break(Ok)?;
        poll.check().map_or_else(|error| Break(Err(error)), Continue)
    });
    flow.break_value().map_or(Ok(Continue(())), |cause| cause.map(Break))
}
