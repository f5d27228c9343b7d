//! Counting by backtracking.

mod doubt;
mod forecast;
mod probe;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use probe::Probe;
pub(crate) use turns::{count_turns, count_turns_of};

use std::sync::{Mutex, PoisonError};

use doubt::Doubt;
use forecast::Forecast;

use super::bitboard::{Bitboard, MAX_FREE_ROWS, Subproblem};
use super::cutter::Cutter;
use super::judge::Judge;
use super::small;
use super::strategy::Strategy;
use super::tree::Tree;
use super::walker::SOLO_COST;
use crate::runtime::{Instructions, Poll, run_workers, thread_count};
use crate::{Board, Error, Options, Result};

const OPERATION: &str = "a count by backtracking";

/// Counts by backtracking: any board with at most 64 free rows.
pub(crate) fn count(board: &Board, options: &Options, judge: Judge<'_>, poll: Poll<'_>) -> Result<u128> {
    if board.is_plain() && board.size() <= small::MAX_COUNTED {
        return Ok(small::count(board.size()).into());
    }
    let kernel = options.instructions()?;
    let Some(bitboard) = Bitboard::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0) };
    let strategy = Forecast::strategy_for(&bitboard, kernel)?;
    let search = Search { bitboard: &bitboard, strategy, kernel, options, doubt: Doubt::new(judge) };
    let Some([side, middle]) = bitboard.mirror_halves() else {
        return search.count(bitboard.root.clone(), poll);
    };
    let side_share = 1.0 - f64::from(bitboard.size % 2) / f64::from(bitboard.size);
    let side = search.count(side, poll.part(0.0, side_share))?;
    let half = add(side, search.count(middle, poll.part(side_share, 1.0))?)?;
    add(half, half)
}

/// About the nanoseconds that [`count`] takes on one thread, from random paths through its search.
/// It fails where `count` would for the board's size.
pub(crate) fn estimate_nanos(board: &Board, options: &Options, poll: Poll<'_>) -> Result<f64> {
    let Some(bitboard) = Bitboard::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0.0) };
    let nanos = Forecast::cheapest(&bitboard, options.instructions()?)?.nanos;
    Ok(if bitboard.mirror_halves().is_some() { nanos / 2.0 } else { nanos })
}

fn add(one: u128, other: u128) -> Result<u128> {
    one.checked_add(other).ok_or(Error::Overflow)
}

struct Search<'a> {
    bitboard: &'a Bitboard,
    strategy: Strategy,
    kernel: Instructions,
    options: &'a Options,
    doubt: Doubt<'a>,
}

impl Search<'_> {
    fn count(&self, start: Subproblem, poll: Poll<'_>) -> Result<u128> {
        let Self { bitboard, strategy, kernel, options, .. } = *self;
        let walkers = bitboard.room_for(strategy.bytes(bitboard), Tree::<u128>::bytes(bitboard), options)?;
        let cutter = Mutex::new(Cutter::new(bitboard, start, strategy, kernel)?);
        let (alone, finished) = self.count_pieces(&cutter, SOLO_COST, 1, poll)?;
        if finished {
            return Ok(alone);
        }
        let threads = thread_count(options).min(walkers);
        let parts = run_workers(threads, poll, |poll| self.count_pieces(&cutter, u64::MAX, threads, poll))?;
        parts.into_iter().try_fold(alone, |total, (part, _)| add(total, part))
    }

    /// Counts pieces until `budget` is spent. Also returns whether none is left.
    fn count_pieces(
        &self,
        cutter: &Mutex<Cutter>,
        mut budget: u64,
        threads: usize,
        poll: Poll<'_>,
    ) -> Result<(u128, bool)> {
        let cutter = || cutter.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut node, mut total) = (Subproblem::default(), 0);
        let mut walker = self.strategy.walker(self.bitboard, self.kernel)?;
        while budget > 0 {
            let Some(ticket) = cutter().next(self.bitboard, &mut node) else { return Ok((total, true)) };
            poll.reach(ticket.position);
            walker.start(self.bitboard, &node);
            let mut cost = 0;
            loop {
                poll.check()?;
                let stint = walker.advance(self.bitboard, None)?;
                total = add(total, stint.solutions.into())?;
                if self.doubt.is_hopeless(&stint, threads, poll)? {
                    return Ok((0, true));
                }
                cost += stint.cost;
                if stint.finished {
                    break;
                }
            }
            cutter().learn(ticket, cost);
            budget = budget.saturating_sub(cost);
        }
        Ok((total, false))
    }
}
