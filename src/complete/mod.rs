//! Finds one solution, or proves that there is none. `docs/find.md` says which method does what.

mod bound;
mod exact;
mod greedy;
mod meter;
mod open;
mod pattern;
mod plain;
mod race;
mod repair;
#[cfg(test)]
mod tests;

use meter::Meter;
use open::Open;
pub(crate) use race::Finding;
use race::Rival;

use crate::board::NO_QUEEN;
use crate::runtime::Poll;
use crate::{Board, Error, Result, Square, check};

/// [`check`] cannot be stopped, so it gets boards of at most this many columns and rules.
const MAX_UNSTOPPABLE_CHECK: usize = 12_000_000;

/// One solution, which varies with the `seed`, or a proof that there is none, unless the `rival` ends it first.
pub(crate) fn find(
    board: &Board,
    seed: Option<u64>,
    memory_limit: u64,
    poll: Poll<'_>,
    rival: Rival<'_>,
) -> Result<Finding> {
    if seed.is_none() && board.is_plain() && board.size() >= plain::MIN_SIZE {
        return plain::solution(board.size(), poll).map(Finding::Solution);
    }
    let meter = &Meter::new(poll, memory_limit, seed);
    // The result is the caller's, and no working memory.
    let mut rows = meter.filled_unclaimed(NO_QUEEN, board.size() as usize)?;
    let Some(open) = Open::new(board, &mut rows, meter)? else { return Ok(Finding::NoSolution) };
    let finding = if greedy::fill(&open, &mut rows, meter)? {
        Finding::Solution(rows)
    } else if bound::refutes(&open, meter)? {
        Finding::NoSolution
    } else {
        meter.scoped(|| race::search(board, &open, rows, rival, meter))?
    };
    match &finding {
        Finding::Solution(rows) if !is_solution(board, open, rows, meter)? => Err(Error::Internal(
            "a bug in the nqueens library: the search gave a placement that fails the check".into(),
        )),
        _ => Ok(finding),
    }
}

fn is_solution(board: &Board, open: Open, rows: &[u32], meter: &Meter<'_>) -> Result<bool> {
    if rows.len() + board.blocked().len() + board.excluded().len() + board.queens().len()
        <= MAX_UNSTOPPABLE_CHECK
    {
        meter.claim::<u8>(rows.len())?;
        return Ok(check(board, rows)?.is_none());
    }
    check_in_steps(board, open, rows, meter)
}

fn check_in_steps(board: &Board, mut open: Open, rows: &[u32], meter: &Meter<'_>) -> Result<bool> {
    for queen in board.queens() {
        meter.spend(4)?;
        if rows[queen.column as usize] != queen.row {
            return Ok(false);
        }
    }
    // A given queen's square is closed already. Every other queen must stand on an open one.
    for (column, &row) in (0..).zip(rows) {
        meter.spend(8)?;
        if row < board.size() {
            open.give(Square { row, column });
        }
    }
    Ok(open.lines.free_count() == 0)
}
