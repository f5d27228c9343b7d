//! What a classic method tells its steps to: the visitor, the clock and the progress report.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::Error;
use crate::board::Remainder;
use crate::runtime::Poll;

/// The most rows with no given queen. It bounds the depth of `recursive`, whose caller may have a small stack.
pub(super) const MAX_FREE_ROWS: usize = 128;

/// Takes each solution, and breaks to end the walk.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// Few enough for the slowest method on the largest board to stop in time.
const STEPS_PER_POLL: u32 = 2048;

pub(super) struct Observer<'a> {
    remainder: &'a Remainder,
    solution: &'a mut [u32],
    poll: Poll<'a>,
    visit: Visit<'a>,
    /// The rows of the queens in the free columns.
    path: [u32; MAX_FREE_ROWS],
    steps_to_poll: u32,
    /// Where the walk was stopped, and the error unless the visitor stopped it.
    pub(super) stop: Option<(Vec<u32>, Option<Error>)>,
}

impl<'a> Observer<'a> {
    /// `solution` holds the given queens.
    pub(super) fn new(
        remainder: &'a Remainder,
        solution: &'a mut [u32],
        poll: Poll<'a>,
        visit: Visit<'a>,
    ) -> Self {
        let path = [0; MAX_FREE_ROWS];
        Self { remainder, solution, poll, visit, path, steps_to_poll: STEPS_PER_POLL, stop: None }
    }

    /// The free column at `depth` has a new queen, and the later ones have none.
    #[inline]
    pub(super) fn placed(&mut self, depth: usize, row: u32) -> ControlFlow<()> {
        self.path[depth] = row;
        self.steps_to_poll -= 1;
        if self.steps_to_poll == 0 { self.poll(depth) } else { Continue(()) }
    }

    /// Every column has its queen.
    #[inline(never)]
    pub(super) fn solved(&mut self) -> ControlFlow<()> {
        for (&column, &row) in self.remainder.columns.iter().zip(&self.path) {
            self.solution[column as usize] = row;
        }
        // A visitor may take long over each solution.
        let error = match (self.visit)(self.solution) {
            Break(()) => None,
            Continue(()) => match self.poll.check() {
                Ok(()) => return Continue(()),
                Err(error) => Some(error),
            },
        };
        let mut next = self.path[..self.remainder.columns.len()].to_vec();
        next.last_mut().into_iter().for_each(|row| *row += 1);
        self.stop = Some((next, error));
        Break(())
    }

    #[cold]
    fn poll(&mut self, depth: usize) -> ControlFlow<()> {
        self.steps_to_poll = STEPS_PER_POLL;
        let path = &self.path[..=depth];
        self.poll.reach(fraction_at(path, self.remainder));
        let Err(error) = self.poll.check() else { return Continue(()) };
        self.stop = Some((path.to_vec(), Some(error)));
        Break(())
    }
}

/// Reads the first rows of a path as the digits of a fraction.
pub(super) fn fraction_at(path: &[u32], remainder: &Remainder) -> f64 {
    let rows = &remainder.rows;
    let digit = |row: &u32| rows.partition_point(|other| other < row) as f64;
    path.iter().take(4).rev().fold(0.0, |rest, row| (digit(row) + rest) / rows.len().max(1) as f64)
}
