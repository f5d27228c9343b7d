//! Iterative backtracking that checks each square against the placed queens.

use std::ops::ControlFlow::{self, Continue};

use super::column::Column;
use super::observer::Observer;
use super::set::NumberSet;

pub(super) fn walk<S: NumberSet>(columns: &[Column<S>], observer: &mut Observer<'_>) -> ControlFlow<()> {
    // For each filled column, its queen's row and that row's place among the column's choices.
    let mut queens: Vec<(u32, usize)> = Vec::with_capacity(columns.len());
    let mut next = 0;
    loop {
        let depth = queens.len();
        let column = &columns[depth];
        let Some(&row) = column.choices.get(next) else {
            let Some((_, last)) = queens.pop() else { return Continue(()) };
            next = last + 1;
            continue;
        };
        let attacks = |(earlier, &(other, _)): (&Column<S>, &(u32, usize))| {
            other == row || other.abs_diff(row) == column.index - earlier.index
        };
        if !columns.iter().zip(&queens).any(attacks) {
            observer.placed(depth, row)?;
            if depth + 1 < columns.len() {
                queens.push((row, next));
                next = 0;
                continue;
            }
            observer.solved()?;
        }
        next += 1;
    }
}
