//! Finds one solution, or proves that there is none. `docs/find.md` says which method does what.

use super::count::Counter;
use super::producer::Producer;
use crate::backtrack::{Prover, Verdict};
use crate::complete::{self, Finding};
use crate::runtime::{Poll, Watch};
use crate::{Board, Error, Listing, Method, Options, Plan, Result};

const OPERATION: &str = "finding a solution";

/// The steps of the search before counting is considered. Weighing it takes up to some milliseconds.
const HEAD_START: u64 = 1 << 25;

/// Finds one solution. `None` is a proof that there is none; a search that ran out of time is an error.
///
/// The default method gives the same solution for the same board and memory limit, but not the least
/// one. A classic method gives the least. Either works on the calling thread alone.
///
/// ```
/// use nqueens::{Board, Options};
///
/// let mut board = Board::new(1000)?;
/// board.add_queen(0, 0)?;
/// let rows = nqueens::find(&board, &Options::new())?.unwrap();
/// assert_eq!(nqueens::check(&board, &rows)?, None);
///
/// board.add_queen(7, 7)?;
/// assert_eq!(nqueens::find(&board, &Options::new())?, None);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn find(board: &Board, options: &Options) -> Result<Option<Vec<u32>>> {
    options.require_cpu_without_checkpoint(OPERATION)?;
    Watch::run(options, |poll| match options.method {
        Method::Auto => search(board, None, options, poll),
        _ => Producer::new(board, Listing::All, options, poll)?.advance(1, board, options, poll),
    })
}

/// Finds a solution that varies with the seed, or proves that there is none, as [`find`] does.
///
/// The same board, seed and memory limit give the same solution. The choice is **not uniform**: some
/// solutions are far likelier than others, and a board that is hard to solve may give one for every seed.
///
/// ```
/// use nqueens::{Board, Options, find_seeded};
///
/// let (board, options) = (Board::new(1000)?, Options::new());
/// assert_eq!(find_seeded(&board, 7, &options)?, find_seeded(&board, 7, &options)?);
/// assert_ne!(find_seeded(&board, 7, &options)?, find_seeded(&board, 8, &options)?);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn find_seeded(board: &Board, seed: u64, options: &Options) -> Result<Option<Vec<u32>>> {
    options.require_cpu_without_checkpoint(OPERATION)?;
    if options.method != Method::Auto {
        let name = options.method.name();
        return Err(Error::Unsupported(format!(
            "the {name} method finds the least solution, and takes no seed"
        )));
    }
    Watch::run(options, |poll| search(board, Some(seed), options, poll))
}

fn search(board: &Board, seed: Option<u64>, options: &Options, poll: Poll<'_>) -> Result<Option<Vec<u32>>> {
    let mut counting = CountingProof::Unweighed;
    let mut rival = |steps, bytes| {
        let options = options.holding(bytes).threads(1);
        match counting.refutes(board, steps, &options, poll.part(0.0, 0.0)) {
            Err(Error::TooLarge(_) | Error::OutOfMemory(_) | Error::Unsupported(_)) => {
                counting = CountingProof::Useless;
                Ok(None)
            }
            refuted => Ok(refuted?.then_some(Finding::NoSolution)),
        }
    };
    match complete::find(board, seed, options.memory_limit, poll, &mut rival)? {
        Finding::Solution(rows) => Ok(Some(rows)),
        Finding::NoSolution => Ok(None),
        // Only a rival gives up, and this one never does. It would prove nothing.
        Finding::GivenUp => Err(Error::Internal("a bug in the nqueens library: a search gave up".into())),
    }
}

/// A count of 0, which is the quicker proof on some boards. Each way has the nanoseconds expected of it.
enum CountingProof {
    Unweighed,
    BySplit(Box<Plan>, f64),
    ByBacktracking(Prover, f64),
    /// The board has a solution, or is past counting's limits.
    Useless,
}

impl CountingProof {
    /// Takes its turn, once the search for a solution has spent `steps`.
    fn refutes(&mut self, board: &Board, steps: u64, options: &Options, poll: Poll<'_>) -> Result<bool> {
        if matches!(self, Self::Unweighed) && steps >= HEAD_START {
            *self = match Counter::forecast(board, options, poll)? {
                (Counter::Split { plan, .. }, nanos) => Self::BySplit(plan, nanos),
                (Counter::Backtracking, nanos) => match Prover::new(board, options, poll)? {
                    Some(prover) => Self::ByBacktracking(prover, nanos),
                    None => return Ok(true),
                },
            };
        }
        let verdict = match self {
            Self::BySplit(plan, nanos) if 4.0 * steps as f64 >= *nanos => {
                if plan.sum(0..plan.units(), options, poll)? == 0 {
                    Verdict::Impossible
                } else {
                    Verdict::Solved
                }
            }
            // Backtracking's estimate can be far too low, so it has the larger share only while that holds.
            Self::ByBacktracking(prover, nanos) if 16.0 * steps as f64 >= *nanos => {
                prover.run(steps.saturating_mul(4).min((3.0 * *nanos) as u64).max(steps / 8), poll)?
            }
            _ => Verdict::Undecided,
        };
        if verdict == Verdict::Solved {
            *self = Self::Useless;
        }
        Ok(verdict == Verdict::Impossible)
    }
}
