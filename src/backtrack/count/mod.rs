//! Counting by backtracking.

mod doubt;
mod forecast;
mod prover;
mod tally;
#[cfg(test)]
mod tests;
mod turns;

pub(super) use forecast::Forecast;
pub(crate) use prover::Prover;
pub(crate) use turns::{count_turns, count_turns_of};

use std::sync::{Mutex, PoisonError};

use doubt::Doubt;
use tally::{SquareTally, Tally};

use super::bitboard::{Bitboard, MAX_FREE_ROWS, Subproblem};
use super::cutter::Cutter;
use super::judge::Judge;
use super::small;
use super::strategy::Strategy;
use super::tree::Tree;
use super::walker::SOLO_COST;
use crate::runtime::{Instructions, Poll, run_workers, thread_count};
use crate::{Board, Kernel, Options, Result, Square};

const OPERATION: &str = "a count by backtracking";

/// Counts by backtracking: any board with at most 64 free rows.
pub(crate) fn count(board: &Board, options: &Options, judge: Judge<'_>, poll: Poll<'_>) -> Result<u128> {
    if board.is_plain() && board.size() <= small::MAX_COUNTED {
        return Ok(small::count(board.size()).into());
    }
    let Some(mut bitboard) = Bitboard::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0) };
    tally(&mut bitboard, options, judge, poll)
}

/// The number of solutions, and of those with a queen on each free square that has any.
pub(crate) type FreeCounts = (u128, Vec<(Square, u128)>);

/// Counts by square, with the search of [`count`]. A column's squares go by rising row.
pub(crate) fn count_squares(
    board: &Board,
    options: &Options,
    judge: Judge<'_>,
    poll: Poll<'_>,
) -> Result<FreeCounts> {
    let Some(mut bitboard) = Bitboard::of(board, MAX_FREE_ROWS, OPERATION, poll)? else {
        return Ok((0, Vec::new()));
    };
    let counts: SquareTally = tally(&mut bitboard, options, judge, poll)?;
    Ok((counts.total, counts.squares(&bitboard)?))
}

/// About the nanoseconds that [`count`] takes on one thread, from random paths through its search, for comparing with
/// the colour split's cost. It fails where `count` would for the board's size.
pub(crate) fn estimate_nanos(board: &Board, options: &Options, poll: Poll<'_>) -> Result<f64> {
    let Some(mut bitboard) = Bitboard::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0.0) };
    let kernel = options.instructions()?;
    // The colour split's costs are the typical kernel's. Narrower vectors slow both methods alike, but wider ones
    // speed backtracking up far more.
    let pace = if kernel.kernel() == Kernel::Avx512 { Kernel::Avx512 } else { Forecast::TYPICAL_KERNEL };
    let nanos = Forecast::cheapest(&mut bitboard, kernel, pace)?.nanos;
    Ok(if bitboard.mirror_halves().is_some() { nanos / 2.0 } else { nanos })
}

fn tally<T: Tally>(
    bitboard: &mut Bitboard,
    options: &Options,
    judge: Judge<'_>,
    poll: Poll<'_>,
) -> Result<T> {
    let kernel = options.instructions()?;
    let strategy = Forecast::prepare(bitboard, kernel, kernel.kernel())?;
    let bitboard = &*bitboard;
    let search = Search { bitboard, strategy, kernel, options, doubt: Doubt::new(judge) };
    let Some([side, middle]) = bitboard.mirror_halves() else {
        return search.count(bitboard.root.clone(), poll);
    };
    let side_share = 1.0 - f64::from(bitboard.size % 2) / f64::from(bitboard.size);
    let side: T = search.count(side, poll.part(0.0, side_share))?;
    side.plus(search.count(middle, poll.part(side_share, 1.0))?)?.with_mirror_images(bitboard)
}

struct Search<'a> {
    bitboard: &'a Bitboard,
    strategy: Strategy,
    kernel: Instructions,
    options: &'a Options,
    doubt: Doubt<'a>,
}

impl Search<'_> {
    fn count<T: Tally>(&self, start: Subproblem, poll: Poll<'_>) -> Result<T> {
        let Self { bitboard, strategy, kernel, options, .. } = *self;
        let (each, fixed) = (strategy.bytes(bitboard), Tree::<u128>::bytes(bitboard));
        let walkers =
            bitboard.room_for(each + T::bytes(bitboard), fixed + 2 * T::bytes(bitboard), options)?;
        let cutter = Mutex::new(Cutter::new(bitboard, start, strategy, kernel)?);
        let (alone, finished) = self.count_pieces(&cutter, SOLO_COST, 1, poll)?;
        if finished {
            return Ok(alone);
        }
        let threads = thread_count(options).min(walkers);
        let parts = run_workers(threads, poll, |poll| self.count_pieces(&cutter, u64::MAX, threads, poll))?;
        parts.into_iter().try_fold(alone, |sum: T, (part, _)| sum.plus(part))
    }

    /// Counts pieces until `budget` is spent. Also returns whether none is left.
    fn count_pieces<T: Tally>(
        &self,
        cutter: &Mutex<Cutter>,
        mut budget: u64,
        threads: usize,
        poll: Poll<'_>,
    ) -> Result<(T, bool)> {
        let cutter = || cutter.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut node, mut tally) = (Subproblem::default(), T::empty(self.bitboard)?);
        let mut walker = self.strategy.walker(self.bitboard, self.kernel)?;
        while budget > 0 {
            let Some(cut) = cutter().next(self.bitboard, &mut node) else { return Ok((tally, true)) };
            poll.reach(cut.position);
            walker.start(self.bitboard, &node);
            let mut cost = 0;
            loop {
                poll.check()?;
                let stint = tally.advance(&mut *walker, self.bitboard)?;
                if self.doubt.is_hopeless(&stint, threads, poll)? {
                    return Ok((tally, true));
                }
                cost += stint.cost;
                if stint.finished {
                    break;
                }
            }
            cutter().learn(cut, cost);
            budget = budget.saturating_sub(cost);
        }
        Ok((tally, false))
    }
}
