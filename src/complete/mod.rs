//! Finds one solution, or proves that there is none. `docs/find.md` says which method does what.

mod bits;
mod bound;
mod exact;
mod greedy;
mod meter;
mod open;
mod plain;
mod random;
mod repair;
#[cfg(test)]
mod tests;
mod turns;

use meter::Meter;
use open::{EMPTY, Open};

use crate::runtime::Poll;
use crate::{Board, Error, Options, Result, Square, check};

/// [`check`] cannot be stopped, so it gets boards of at most this many columns and rules.
const MAX_UNSTOPPABLE_CHECK: usize = 12_000_000;

/// One solution, or `None` as a proof that there is none.
pub(crate) fn find(board: &Board, options: &Options, poll: Poll<'_>) -> Result<Option<Vec<u32>>> {
    if board.is_plain() && board.size() >= plain::MIN_SIZE {
        return plain::solution(board.size(), poll).map(Some);
    }
    complete(board, &Meter::new(poll, options.memory_limit))
}

fn complete(board: &Board, meter: &Meter<'_>) -> Result<Option<Vec<u32>>> {
    // The result is the caller's, and no working memory.
    let mut rows = meter.filled_unclaimed(EMPTY, board.size() as usize)?;
    let Some(open) = Open::new(board, &mut rows, meter)? else { return Ok(None) };
    let is_solved = greedy::fill(&open, &mut rows, meter)?
        || !bound::refutes(&open, meter)? && meter.scoped(|| turns::search(&open, &mut rows, meter))?;
    if !is_solved {
        return Ok(None);
    }
    if !is_solution(board, open, &rows, meter)? {
        return Err(Error::Internal(
            "a bug in the nqueens library: the search gave a placement that fails the check".into(),
        ));
    }
    Ok(Some(rows))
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
    Ok(open.free_count() == 0)
}
