//! The quick proof of "no solution" that every operation shares: `find`'s own search, cut short.

use crate::backtrack::Verdict;
use crate::complete::{self, Finding};
use crate::runtime::Poll;
use crate::{Board, Error, Options, Result, Square};

/// About the nanoseconds that a proof spends on each row and rule before it searches.
const SET_UP_NANOS: u64 = 20;

/// A proof may run beside a search that has claimed the memory limit, so it takes only this part of it.
const MEMORY_SHARE: u64 = 16;

/// Whether about `nanos` of work prove that the board has no solution.
pub(super) fn refutes(board: &Board, nanos: u64, options: &Options, poll: Poll<'_>) -> Result<bool> {
    Ok(judge(board, options)(&[], nanos, poll)? == Verdict::Impossible)
}

/// The proof, for a search of `board` to call on its branches.
pub(super) fn judge(
    board: &Board,
    options: &Options,
) -> impl Fn(&[Square], u64, Poll<'_>) -> Result<Verdict> + Sync {
    move |queens, nanos, poll| {
        let rules = board.queens().len() + board.blocked().len() + board.excluded().len();
        if SET_UP_NANOS * (u64::from(board.size()) + rules as u64) > nanos {
            return Ok(Verdict::Undecided);
        }
        let (memory_limit, poll) = (options.memory_limit / MEMORY_SHARE, poll.part(0.0, 0.0));
        // Each turn of the search is as long as all before it.
        let mut rival = |steps, _| Ok((2 * steps >= nanos).then_some(Finding::GivenUp));
        let finding = board
            .with_queens(queens.iter().copied())
            .and_then(|branch| complete::find(&branch, None, memory_limit, poll, &mut rival));
        match finding {
            Ok(Finding::Solution(_)) => Ok(Verdict::Solved),
            Ok(Finding::NoSolution) => Ok(Verdict::Impossible),
            Ok(Finding::GivenUp) | Err(Error::OutOfMemory(_) | Error::TooLarge(_)) => Ok(Verdict::Undecided),
            Err(error) => Err(error),
        }
    }
}
