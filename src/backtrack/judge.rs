//! A search that finds nothing for a while asks its caller whether there is anything to find.

use crate::runtime::Poll;
use crate::{Result, Square};

/// What a search of limited length found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved,
    Impossible,
    Undecided,
}

/// Judges the board under search with these further queens, in about so many nanoseconds.
pub(crate) type Judge<'a> = &'a (dyn Fn(&[Square], u64, Poll<'_>) -> Result<Verdict> + Sync);

/// The cost that a search spends without a solution before it first asks.
pub(super) const FIRST_DROUGHT: u64 = 1 << 22;

/// The time to give a judge of the whole board, after this much of it has brought no solution. Most
/// hopeless boards are refuted at once, so an equal share pays early and an eighth is enough later.
pub(super) fn hearing(drought: u64) -> u64 {
    drought.min(8 * FIRST_DROUGHT).max(drought / 8)
}
