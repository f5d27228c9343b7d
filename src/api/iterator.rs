//! A listing as an [`Iterator`].

use std::iter::FusedIterator;
use std::ops::Range;

use super::cursor::Cursor;
use crate::{Board, Listing, Options, Result, memory};

/// The buffer starts with room for one solution, and doubles until it holds this many rows.
const BUFFER_ROWS: usize = 1 << 18;

/// The solutions in lexicographic order. It takes the boards that [`list`](crate::list) does, which is
/// quicker, since it allocates nothing for each solution.
///
/// ```
/// use nqueens::{Board, Listing, Options};
///
/// let solutions = nqueens::solutions(&Board::new(4)?, Listing::All, &Options::new())?;
/// assert_eq!(solutions.collect::<Result<Vec<_>, _>>()?, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn solutions(board: &Board, listing: Listing, options: &Options) -> Result<SolutionIter> {
    Ok(Cursor::new(board, listing, options)?.into_iter())
}

/// An iterator over solutions, from [`solutions`] or a [`Cursor`]. An error, such as a stop, is its last
/// item. The time limit applies to each wait for more solutions.
#[derive(Debug)]
#[must_use = "an iterator lists nothing until it is asked"]
pub struct SolutionIter {
    /// `None` after the end or an error.
    cursor: Option<Cursor>,
    buffer: Vec<u32>,
    /// The solutions of `buffer` that are yet to come.
    waiting: Range<usize>,
}

impl SolutionIter {
    fn next_solution(&mut self) -> Result<Option<Vec<u32>>> {
        let Some(cursor) = &mut self.cursor else { return Ok(None) };
        let size = cursor.size();
        if self.waiting.is_empty() {
            let length = (2 * self.buffer.len()).min(BUFFER_ROWS).max(size);
            memory::grow(&mut self.buffer, length, 0)?;
            self.waiting = 0..cursor.fill(&mut self.buffer)?;
        }
        self.waiting.next().map(|at| memory::copied(&self.buffer[at * size..][..size])).transpose()
    }
}

impl Iterator for SolutionIter {
    type Item = Result<Vec<u32>>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_solution().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.cursor = None;
        }
        item
    }
}

impl FusedIterator for SolutionIter {}

impl IntoIterator for Cursor {
    type Item = Result<Vec<u32>>;
    type IntoIter = SolutionIter;

    fn into_iter(self) -> SolutionIter {
        SolutionIter { cursor: Some(self), buffer: Vec::new(), waiting: 0..0 }
    }
}
