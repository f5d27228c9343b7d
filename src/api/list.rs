//! Listing solutions in lexicographic order.

use std::ops::ControlFlow;

use crate::backtrack::{Listing, Tuned, is_least};
use crate::classic::Walk;
use crate::runtime::{Poll, Watch};
use crate::{Board, Error, Method, Options, Result};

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
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    let watch = Watch::new(options);
    let mut source = Source::new(board, listing, options, watch.caller())?;
    watch.caller().check()?;
    if source.resume(options, watch.caller(), false, &mut visit)?.is_continue() {
        watch.report_done();
    }
    Ok(())
}

/// A listing that can be stopped and taken up again.
pub(super) enum Source {
    Tuned(Box<Tuned>),
    Classic(Walk, Listing),
    Empty,
}

impl Source {
    pub(super) fn new(board: &Board, listing: Listing, options: &Options, poll: Poll<'_>) -> Result<Self> {
        options.require_cpu_without_checkpoint("a listing")?;
        if listing == Listing::Fundamental && !board.is_plain() {
            return Err(Error::Unsupported(
                "a listing of fundamental solutions takes plain boards only".into(),
            ));
        }
        Ok(match options.method {
            Method::Auto => {
                Tuned::new(board, listing, options, poll)?.map(Box::new).map_or(Self::Empty, Self::Tuned)
            }
            method => Self::Classic(Walk::new(board, method, poll)?, listing),
        })
    }

    /// Hands the solutions that are left to `visit`, and breaks if that does. With `linger`, more
    /// calls follow.
    pub(super) fn resume(
        &mut self,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        match self {
            Self::Tuned(tuned) => tuned.resume(options, poll, linger, visit),
            Self::Classic(walk, Listing::All) => walk.resume(poll, visit),
            Self::Classic(walk, Listing::Fundamental) => {
                walk.resume(poll, &mut |rows| match is_least(rows, &mut [0; 128][..rows.len()]) {
                    true => visit(rows),
                    false => ControlFlow::Continue(()),
                })
            }
            Self::Empty => Ok(ControlFlow::Continue(())),
        }
    }

    /// The fraction of the listing that is handed over.
    pub(super) fn fraction(&self) -> f64 {
        match self {
            Self::Tuned(tuned) => tuned.fraction,
            Self::Classic(walk, _) => walk.fraction(),
            Self::Empty => 0.0,
        }
    }
}
