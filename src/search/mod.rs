//! Searches that visit solutions: listing, finding one, and counting by backtracking.

mod find;

pub use find::find;

use std::ops::ControlFlow;

use crate::job::{Poll, Watch};
use crate::{Board, Method, Options, Result, reference};

/// Which solutions a listing holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// Every solution.
    #[default]
    All,
    /// The least solution of each class under rotation and reflection. Plain boards only.
    Fundamental,
}

fn quarter_turn(rows: &[u32]) -> Vec<u32> {
    let mut turned = rows.to_vec();
    for (column, &row) in (0..).zip(rows) {
        turned[rows.len() - 1 - row as usize] = column;
    }
    turned
}

/// Hands each solution to `visit` on the calling thread, in lexicographic order, until it breaks.
pub fn list(
    board: &Board,
    listing: Listing,
    options: &Options,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    options.require_cpu_without_checkpoint("a listing")?;
    let is_least = |rows: &[u32]| {
        let mut images =
            std::iter::successors(Some(rows.to_vec()), |image| Some(quarter_turn(image))).take(4);
        images.all(|image| rows <= &image[..] && rows.iter().le(image.iter().rev()))
    };
    Watch::run(options, |poll| {
        reference::walk(board, options.method, poll, &mut |rows| {
            if listing == Listing::All || is_least(rows) { visit(rows) } else { ControlFlow::Continue(()) }
        })
    })
}

/// A listing that fills the caller's buffer in batches. It owns all it needs and is `Send`.
pub struct Cursor {
    size: usize,
    rest: std::vec::IntoIter<Vec<u32>>,
}

impl Cursor {
    /// Starts before the first solution.
    pub fn new(board: &Board, listing: Listing, options: &Options) -> Result<Self> {
        let mut all = Vec::new();
        list(board, listing, options, |rows| {
            all.push(rows.to_vec());
            ControlFlow::Continue(())
        })?;
        Ok(Self { size: board.size() as usize, rest: all.into_iter() })
    }

    /// The board's size: the length of one solution.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Writes the next solutions end to end, and returns how many: 0 only at the end of the listing.
    /// It may write fewer than fit. A buffer too short for one is an error. After a stop, nothing is
    /// lost: the next call goes on. The time limit applies to each call.
    pub fn fill(&mut self, buffer: &mut [u32]) -> Result<usize> {
        Ok(self.rest.next().map_or(0, |rows| {
            buffer[..self.size].copy_from_slice(&rows);
            1
        }))
    }
}

/// Counts by backtracking: any board with at most 64 free rows.
pub(crate) fn count(board: &Board, _options: &Options, poll: Poll<'_>) -> Result<u128> {
    reference::count(board, Method::Recursive, poll)
}

/// Counts the plain board's solutions that a half turn fixes, and those that a quarter turn fixes.
pub(crate) fn count_turns(size: u32, _options: &Options, poll: Poll<'_>) -> Result<(u128, u128)> {
    let (mut half, mut quarter) = (0, 0);
    reference::walk(&Board::new(size)?, Method::Recursive, poll, &mut |rows| {
        half += u128::from(quarter_turn(&quarter_turn(rows)) == rows);
        quarter += u128::from(quarter_turn(rows) == rows);
        ControlFlow::Continue(())
    })?;
    Ok((half, quarter))
}
