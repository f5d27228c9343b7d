//! Iterative backtracking that keeps each column's set of open rows.

use std::ops::ControlFlow::{self, Continue};

use super::column::Column;
use super::observer::Observer;
use super::set::NumberSet;

/// A column being tried: its rows still to try, and those that earlier queens attack in it.
#[derive(Default)]
struct Trial<S> {
    untried: S,
    level: S,
    rising: S,
    falling: S,
}

pub(super) fn walk<S: NumberSet>(columns: &[Column<S>], observer: &mut Observer<'_>) -> ControlFlow<()> {
    let mut frames = Vec::with_capacity(columns.len());
    frames.push(Trial { untried: columns[0].open.clone(), ..Trial::default() });
    while let Some(depth) = frames.len().checked_sub(1) {
        let frame = &mut frames[depth];
        let Some((row, queen)) = frame.untried.pop_first() else {
            frames.pop();
            continue;
        };
        observer.placed(depth, row)?;
        let Some(next) = columns.get(depth + 1) else {
            observer.solved()?;
            continue;
        };
        let gap = columns[depth].gap;
        let level = frame.level.union(&queen);
        let rising = frame.rising.union(&queen).raised(gap);
        let falling = frame.falling.union(&queen).lowered(gap);
        let untried = next.open.minus(&level).minus(&rising).minus(&falling);
        frames.push(Trial { untried, level, rising, falling });
    }
    Continue(())
}
