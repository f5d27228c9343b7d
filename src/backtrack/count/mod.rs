//! Counting by backtracking.

mod estimate;
mod small;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use turns::count_turns;

use std::sync::{Mutex, PoisonError};

use estimate::Plan;

use super::grid::{Grid, MAX_FREE_ROWS, Node};
use super::split::Splitter;
use super::tree::Tree;
use super::walker::{Engine, SOLO_COST};
use crate::runtime::{Poll, run_workers, thread_count};
use crate::{Board, Error, Kernel, Options, Result};

const OPERATION: &str = "a count by backtracking";

/// Counts by backtracking: any board with at most 64 free rows.
pub(crate) fn count(board: &Board, options: &Options, poll: Poll<'_>) -> Result<u128> {
    if board.is_plain() && board.size() <= small::MAX_SIZE {
        return Ok(small::count(board.size()).into());
    }
    let kernel = options.instructions()?.kernel();
    let Some(grid) = Grid::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0) };
    let engine = Plan::engine_for(&grid, kernel)?;
    let search = Search { grid: &grid, engine, kernel, options };
    let Some([side, middle]) = mirror_halves(&grid) else { return search.count(grid.root.clone(), poll) };
    let side_share = 1.0 - f64::from(grid.size % 2) / f64::from(grid.size);
    let side = search.count(side, poll.part(0.0, side_share))?;
    let half = add(side, search.count(middle, poll.part(side_share, 1.0))?)?;
    add(half, half)
}

/// About the nanoseconds that [`count`] takes on one thread, from random paths through its search.
/// It fails where `count` would for the board's size.
pub(crate) fn estimate_nanos(board: &Board, options: &Options, poll: Poll<'_>) -> Result<f64> {
    let Some(grid) = Grid::of(board, MAX_FREE_ROWS, OPERATION, poll)? else { return Ok(0.0) };
    let nanos = Plan::cheapest(&grid, options.instructions()?.kernel())?.nanos;
    Ok(if mirror_halves(&grid).is_some() { nanos / 2.0 } else { nanos })
}

fn add(one: u128, other: u128) -> Result<u128> {
    one.checked_add(other).ok_or(Error::Overflow)
}

/// If turning the board upside down changes nothing, two searches that hold one of each pair of
/// mirrored solutions: the first queen above the middle, or in the middle row with the second above it.
fn mirror_halves(grid: &Grid) -> Option<[Node; 2]> {
    let size = grid.size as usize;
    if grid.columns.len() < 2 || grid.rows.len() != size {
        return None;
    }
    let is_symmetric = |&rows: &u128| rows.reverse_bits() >> (128 - size) == rows;
    grid.root.open.iter().chain([&grid.root.rows]).all(is_symmetric).then(|| {
        let upper = (1 << (size / 2)) - 1;
        let [mut side, mut middle] = [grid.root.clone(), grid.root.clone()];
        side.open[0] &= upper;
        middle.open[0] &= (size as u128 % 2) << (size / 2);
        middle.open[1] &= upper;
        [side, middle]
    })
}

struct Search<'a> {
    grid: &'a Grid,
    engine: Engine,
    kernel: Kernel,
    options: &'a Options,
}

impl Search<'_> {
    fn count(&self, start: Node, poll: Poll<'_>) -> Result<u128> {
        let Self { grid, engine, kernel, options } = *self;
        let walkers = grid.room_for(engine.bytes(grid), Tree::<u128>::bytes(grid), options)?;
        let splitter = Mutex::new(Splitter::new(grid, start, engine, kernel)?);
        let (alone, finished) = self.count_units(&splitter, SOLO_COST, poll)?;
        if finished {
            return Ok(alone);
        }
        let threads = thread_count(options).min(walkers);
        let parts = run_workers(threads, poll, |poll| self.count_units(&splitter, u64::MAX, poll))?;
        parts.into_iter().try_fold(alone, |total, (part, _)| add(total, part))
    }

    /// Counts units until `budget` is spent. Also returns whether none is left.
    fn count_units(
        &self,
        splitter: &Mutex<Splitter>,
        mut budget: u64,
        poll: Poll<'_>,
    ) -> Result<(u128, bool)> {
        let splitter = || splitter.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut node, mut total) = (Node::default(), 0);
        let mut walker = self.engine.walker(self.grid, self.kernel)?;
        while budget > 0 {
            let Some(ticket) = splitter().next(self.grid, &mut node) else { return Ok((total, true)) };
            poll.reach(ticket.position);
            walker.start(self.grid, &node);
            let mut cost = 0;
            loop {
                poll.check()?;
                let slice = walker.advance(self.grid, None)?;
                total = add(total, slice.solutions.into())?;
                cost += slice.cost;
                if slice.finished {
                    break;
                }
            }
            splitter().learn(ticket, cost);
            budget = budget.saturating_sub(cost);
        }
        Ok((total, false))
    }
}
