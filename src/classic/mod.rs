//! The classic methods, written to be read: the oracles for everything faster.
//!
//! Each fills the free columns from left to right and tries their rows from 0 up, so solutions come
//! in lexicographic order. This file prepares the columns, and lets a stopped walk go on.

mod bitmask;
mod candidates;
mod column;
mod observer;
mod recursive;
mod scan;
mod set;

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use column::Column;
use observer::{MAX_FREE_ROWS, Observer, Visit, fraction_at};
use set::NumberSet;

use crate::board::Remainder;
use crate::runtime::Poll;
use crate::{Board, Method, Result};

/// Counts by one of the classic methods.
pub(crate) fn count(board: &Board, method: Method, poll: Poll<'_>) -> Result<u128> {
    // One at a time, it cannot overflow.
    let mut total = 0;
    let _ = ClassicListing::new(board, method, poll)?.resume(poll, &mut |_| {
        total += 1;
        ControlFlow::Continue(())
    })?;
    Ok(total)
}

/// A walk that can be stopped and taken up again.
pub(crate) struct ClassicListing {
    method: Method,
    /// `None` once no solution is left.
    remainder: Option<Remainder>,
    solution: Vec<u32>,
    /// Rows of the first free columns: all that sorts before them is done.
    position: Vec<u32>,
}

impl ClassicListing {
    pub(crate) fn new(board: &Board, method: Method, poll: Poll<'_>) -> Result<Self> {
        let remainder = Remainder::of(board, MAX_FREE_ROWS, "a classic method", poll)?;
        let solution = if remainder.is_some() { board.given_rows()? } else { Vec::new() };
        Ok(Self { method, remainder, solution, position: vec![0] })
    }

    /// Hands the solutions that are left to `visit`, and breaks if that does.
    pub(crate) fn resume(&mut self, poll: Poll<'_>, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        let Some(remainder) = &self.remainder else { return Ok(ControlFlow::Continue(())) };
        if remainder.columns.is_empty() {
            self.remainder = None;
            return Ok(visit(&self.solution));
        }
        let size = self.solution.len() as u32;
        // A board has 2n - 1 diagonals each way.
        let run = match size {
            ..=32 => run::<u64>,
            33..=64 => run::<u128>,
            _ => run::<BTreeSet<u32>>,
        };
        let mut observer = Observer::new(remainder, &mut self.solution, poll, visit);
        while !self.position.is_empty() {
            let _ = run(self.method, size, remainder, &self.position, &mut observer);
            if let Some((position, error)) = observer.stop.take() {
                // A stop on the way down to the old position must not go back on it.
                self.position = position.max(std::mem::take(&mut self.position));
                return error.map_or(Ok(ControlFlow::Break(())), Err);
            }
            self.position.pop();
            self.position.last_mut().into_iter().for_each(|row| *row += 1);
        }
        self.remainder = None;
        Ok(ControlFlow::Continue(()))
    }

    /// The fraction of the walk that is done.
    pub(crate) fn fraction(&self) -> f64 {
        self.remainder.as_ref().map_or(1.0, |remainder| fraction_at(&self.position, remainder))
    }
}

/// Walks the placements that start as `position` does, but for any row from its last one up.
fn run<S: NumberSet>(
    method: Method,
    size: u32,
    remainder: &Remainder,
    position: &[u32],
    observer: &mut Observer<'_>,
) -> ControlFlow<()> {
    let column = |(depth, &index): (usize, &u32)| {
        let is_ahead = |row: u32| match (depth + 1).cmp(&position.len()) {
            Ordering::Less => row == position[depth],
            Ordering::Equal => row >= position[depth],
            Ordering::Greater => true,
        };
        let mut choices = Vec::with_capacity(remainder.rows.len());
        let rows = remainder.rows.iter().enumerate();
        choices.extend(
            rows.filter(|&(at, &row)| remainder.is_open(depth, at) && is_ahead(row)).map(|(_, row)| row),
        );
        let open = choices.iter().copied().fold(S::default(), S::with);
        let gap = remainder.columns.get(depth + 1).map_or(0, |next| next - index);
        Column { index, depth, gap, choices, open }
    };
    let columns: Vec<Column<S>> = remainder.columns.iter().enumerate().map(column).collect();
    match method {
        Method::Scan => scan::walk(&columns, observer),
        Method::Bitmask => bitmask::walk(size, &columns, observer),
        Method::Candidates => candidates::walk(&columns, observer),
        Method::Recursive | Method::Auto => recursive::walk(&columns, observer),
    }
}
