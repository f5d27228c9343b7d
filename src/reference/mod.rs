//! The classic methods, written to be read: the oracles for everything faster.

use std::ops::ControlFlow;

use crate::job::Poll;
use crate::{Board, Method, Result, check};

/// Hands each solution to `visit`, in lexicographic order.
pub(crate) fn walk(
    board: &Board,
    poll: Poll<'_>,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    let (n, mut rows, mut row) = (board.size(), Vec::<u32>::new(), 0);
    loop {
        poll.check()?;
        if row == 0 && rows.len() == n as usize && check(board, &rows)?.is_none() && visit(&rows).is_break() {
            return Ok(());
        }
        if row >= n {
            let Some(last) = rows.pop() else { return Ok(()) };
            row = last + 1;
        } else if rows.iter().rev().zip(1..).all(|(&other, gap)| other != row && other.abs_diff(row) != gap) {
            rows.push(row);
            row = 0;
        } else {
            row += 1;
        }
    }
}

/// Counts by one of the classic methods.
pub(crate) fn count(board: &Board, _method: Method, poll: Poll<'_>) -> Result<u128> {
    let mut total = 0;
    walk(board, poll, &mut |_| {
        total += 1;
        ControlFlow::Continue(())
    })?;
    Ok(total)
}
