//! Sums a unit's states, on as many threads as the memory limit allows.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::columns::ColumnSets;
use super::join::{self, Pairing};
use super::lines::Set;
use super::term::UnitSets;
use crate::runtime::{Poll, run_workers, thread_count};
use crate::{Error, Options, Result};

/// Above the most that one thread takes for any n.
const THREAD_BYTES: u64 = 128 << 20;

pub(super) fn of_unit(unit: &UnitSets, options: &Options, poll: Poll<'_>) -> Result<u128> {
    let affordable = usize::try_from(options.memory_limit / THREAD_BYTES).unwrap_or(usize::MAX);
    if affordable == 0 {
        let least = THREAD_BYTES >> 20;
        return Err(Error::OutOfMemory(format!("the second join needs a memory limit of {least} MiB")));
    }
    let b_lines = |side: fn(&Set) -> u32| unit.b.iter().map(side).collect::<Vec<_>>();
    let columns = [b_lines(|b| b.lines), b_lines(|b| b.rest)];
    let [b, b_rest] = [ColumnSets::new(unit.size, &columns[0])?, ColumnSets::new(unit.size, &columns[1])?];

    let groups = || unit.d.chunks(join::most_labels(unit.size));
    let (tasks, next_task, done) = (unit.a.len() * groups().len(), AtomicUsize::new(0), AtomicUsize::new(0));
    let sums = run_workers(thread_count(options).min(affordable).min(tasks), poll, |poll| {
        let (mut joins, mut sum) = ([Pairing::default(), Pairing::default()], 0);
        loop {
            let task = next_task.fetch_add(1, Relaxed);
            let Some(mut group) = groups().nth(task / unit.a.len()) else { return Ok(sum) };
            while !group.is_empty() {
                let a = &unit.a[task % unit.a.len()];
                sum += of_tile(unit, a, [&b, &b_rest], &mut group, &mut joins, poll)?;
            }
            poll.reach((done.fetch_add(1, Relaxed) + 1) as f64 / tasks as f64);
        }
    })?;
    Ok(sums.iter().sum())
}

/// The sum of weight * black * white over one A, every B, and as many of `sets_d` as fit, which it removes.
fn of_tile(
    unit: &UnitSets,
    a: &Set,
    [b, b_rest]: [&ColumnSets; 2],
    sets_d: &mut &[Set],
    [black, white]: &mut [Pairing; 2],
    poll: Poll<'_>,
) -> Result<u128> {
    let c = unit.c;
    black.clear();
    white.clear();
    let mut tile = 0;
    while tile < sets_d.len() && !black.is_full() && !white.is_full() {
        poll.check()?;
        black.add_list(unit.size, c.lines, sets_d[tile].lines)?;
        white.add_list(unit.size, a.rest, sets_d[tile].rest)?;
        tile += 1;
    }
    black.run(a.lines, b, poll)?;
    white.run(c.rest, b_rest, poll)?;

    let mut sum = 0;
    for (index, b) in unit.b.iter().enumerate() {
        for ((d, &black), &white) in sets_d.iter().zip(black.pairs(index)).zip(white.pairs(index)) {
            sum += u128::from(unit.weight(a, b, d)) * u128::from(u64::from(black) * u64::from(white));
        }
    }
    *sets_d = &sets_d[tile..];
    Ok(sum)
}
