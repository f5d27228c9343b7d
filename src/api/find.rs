//! Finds one solution, or proves that there is none. `docs/find.md` says which method does what.

use std::ops::ControlFlow;

use super::list::list;
use crate::runtime::Watch;
use crate::{Board, Listing, Method, Options, Result, complete, memory};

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
    options.require_cpu_without_checkpoint("finding a solution")?;
    if options.method != Method::Auto {
        return first_listed(board, options);
    }
    Watch::run(options, |poll| complete::find(board, options, poll))
}

fn first_listed(board: &Board, options: &Options) -> Result<Option<Vec<u32>>> {
    let mut first = None;
    list(board, Listing::All, options, |rows| {
        first = Some(memory::reserved(rows.len()).map(|mut copy| {
            copy.extend_from_slice(rows);
            copy
        }));
        ControlFlow::Break(())
    })?;
    first.transpose()
}
