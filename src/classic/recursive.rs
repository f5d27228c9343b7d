//! Recursion on shifted masks.

use std::ops::ControlFlow::{self, Continue};

use super::column::Column;
use super::observer::Observer;
use super::set::NumberSet;

pub(super) fn walk<S: NumberSet>(columns: &[Column<S>], observer: &mut Observer<'_>) -> ControlFlow<()> {
    place(columns, columns[0].open.clone(), S::default(), S::default(), S::default(), observer)
}

/// Fills `columns`, the first with one of the rows in `open`. The three masks hold the rows that
/// earlier queens attack in that column.
fn place<S: NumberSet>(
    columns: &[Column<S>],
    mut open: S,
    level: S,
    rising: S,
    falling: S,
    observer: &mut Observer<'_>,
) -> ControlFlow<()> {
    let [column, later @ ..] = columns else { return Continue(()) };
    while let Some((row, queen)) = open.pop_first() {
        observer.placed(column.depth, row)?;
        let Some(next) = later.first() else {
            observer.solved()?;
            continue;
        };
        let level = level.union(&queen);
        let rising = rising.union(&queen).raised(column.gap);
        let falling = falling.union(&queen).lowered(column.gap);
        let open = next.open.minus(&level).minus(&rising).minus(&falling);
        if !open.is_empty() {
            place(later, open, level, rising, falling, observer)?;
        }
    }
    Continue(())
}
