//! The walk of `scan`, over row, diagonal and anti-diagonal masks.

use std::mem::take;
use std::ops::ControlFlow::{self, Continue};

use super::column::Column;
use super::observer::Observer;
use super::set::NumberSet;

/// Queens in the first columns, and the lines that they take.
#[derive(Default)]
struct Position<S> {
    size: u32,
    rows: S,
    sums: S,
    differences: S,
}

impl<S: NumberSet> Position<S> {
    fn diagonals(&self, row: u32, column: u32) -> (u32, u32) {
        (row + column, row + (self.size - 1 - column))
    }

    /// Places a queen, unless the square is attacked.
    fn set(&mut self, row: u32, column: u32) -> bool {
        let (sum, difference) = self.diagonals(row, column);
        if self.rows.contains(row) || self.sums.contains(sum) || self.differences.contains(difference) {
            return false;
        }
        self.rows = take(&mut self.rows).with(row);
        self.sums = take(&mut self.sums).with(sum);
        self.differences = take(&mut self.differences).with(difference);
        true
    }

    fn roll_back(&mut self, row: u32, column: u32) {
        let (sum, difference) = self.diagonals(row, column);
        self.rows.remove(row);
        self.sums.remove(sum);
        self.differences.remove(difference);
    }
}

pub(super) fn walk<S: NumberSet>(
    size: u32,
    columns: &[Column<S>],
    observer: &mut Observer<'_>,
) -> ControlFlow<()> {
    let mut position = Position::<S> { size, ..Position::default() };
    // For each filled column, its queen's place among the column's choices.
    let mut places: Vec<usize> = Vec::with_capacity(columns.len());
    let mut next = 0;
    loop {
        let depth = places.len();
        match columns.get(depth).and_then(|column| Some((*column.choices.get(next)?, column.index))) {
            Some((row, column)) if position.set(row, column) => {
                observer.placed(depth, row)?;
                places.push(next);
                next = 0;
            }
            Some(_) => next += 1,
            None => {
                if depth == columns.len() {
                    observer.solved()?;
                }
                let Some(last) = places.pop() else { return Continue(()) };
                let column = &columns[depth - 1];
                position.roll_back(column.choices[last], column.index);
                next = last + 1;
            }
        }
    }
}
