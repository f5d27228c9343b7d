//! Sums a unit's states, in tiles that fit the memory limit.
//!
//! Black is counted for one set D at a time, and white for one set B. So all of a tile's black counts are kept,
//! and each white count is multiplied as it comes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::join::{Colour, Join};
use super::keys::moment;
use super::lines::Set;
use super::queens::ones;
use super::term::UnitSets;
use crate::runtime::{Poll, run_workers, thread_count};
use crate::{Error, Options, Result, memory};

/// Each thread needs this much of the memory limit.
const LIMIT_PER_THREAD: u64 = 128 << 20;
/// A thread gains nothing from more room for its lists.
const MOST_LIST_BYTES: usize = 256 << 20;
/// What a thread takes beside its lists: at most 16 MiB of counts, as a tile has at most [`MOST_SETS_A`].
const THREAD_BYTES: usize = 18 << 20;
const MOST_SETS_A: usize = 160;
/// With fewer sets A, too few share a key, and a tile is cut by its columns instead.
const FEW_SETS_A: usize = 40;
/// A colour is counted fastest with all the columns of its even rows together. The colour with more queens costs
/// more, so it keeps this many times as many sets of those as the other.
const HEAVY_COLOURS_LEAD: usize = 8;
/// A colour takes about this many times as long as the other for each queen that it has more. Only progress uses it.
const COST_OF_A_QUEEN: f64 = 1.5;

/// How a unit's sum may use the machine.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) threads: usize,
    /// The most memory that each thread's lists may take.
    pub(super) list_bytes: usize,
    pub(super) tile_states: usize,
}

impl Budget {
    pub(super) fn new(options: &Options) -> Result<Self> {
        options.require_memory("the second join", LIMIT_PER_THREAD)?;
        let threads = (options.memory_limit / LIMIT_PER_THREAD).min(thread_count(options) as u64) as usize;
        // The rest is for the program, the unit's sets and the allocator's waste.
        let usable = (options.memory_limit / 8 * 7).min(isize::MAX as u64) as usize;
        let list_bytes = (usable / 2 / threads).min(MOST_LIST_BYTES);
        let tile_bytes = usable - threads * (list_bytes + THREAD_BYTES);
        Ok(Self { threads, list_bytes, tile_states: tile_bytes / size_of::<u32>() })
    }
}

pub(super) fn of_unit(unit: &UnitSets, budget: Budget, poll: Poll<'_>) -> Result<u128> {
    let [mut a, mut b, mut d] =
        [memory::copied(&unit.a)?, memory::copied(&unit.b)?, memory::copied(&unit.d)?];
    of_states(unit, [&mut a, &mut b, &mut d], budget, poll)
}

/// The sum over these sets A, B and D, which it reorders.
fn of_states(unit: &UnitSets, sets: [&mut [Set]; 3], budget: Budget, poll: Poll<'_>) -> Result<u128> {
    let lengths = sets.each_ref().map(|sets| sets.len());
    if lengths.contains(&0) {
        return Ok(0);
    }
    let Some(side) = side_to_halve(unit, lengths, budget) else {
        return of_tile(unit, sets.map(|sets| &*sets), budget, poll);
    };
    let (mut sets, mut sum) = (sets, 0);
    let middle = sort_into_halves(unit.size, sets[side]);
    for half in [0..middle, middle..lengths[side]] {
        let [from, to] = [half.start, half.end].map(|end| end as f64 / lengths[side] as f64);
        let mut part = sets.each_mut().map(|sets| &mut **sets);
        part[side] = &mut std::mem::take(&mut part[side])[half];
        sum += of_states(unit, part, budget, poll.part(from, to))?;
    }
    Ok(sum)
}

/// Which of the lists A, B and D of these lengths to cut, or `None` if they make one tile.
pub(super) fn side_to_halve(unit: &UnitSets, lengths: [usize; 3], budget: Budget) -> Option<usize> {
    let [a, b, d] = lengths;
    let [heavy, light] = if unit.black_surplus() > 0 { [1, 2] } else { [2, 1] };
    match () {
        () if (a * b).saturating_mul(d) <= budget.tile_states && a <= MOST_SETS_A => None,
        () if a > FEW_SETS_A || b * d == 1 => Some(0),
        () if lengths[heavy] > HEAVY_COLOURS_LEAD * lengths[light] || lengths[light] == 1 => Some(heavy),
        () => Some(light),
    }
}

/// Sorts two or more sets by the most central line on which they differ, and returns how many lack it.
pub(super) fn sort_into_halves(size: u32, sets: &mut [Set]) -> usize {
    let differing = sets.iter().fold(0, |lines, set| lines | set.lines ^ sets[0].lines);
    let line = ones(differing).min_by_key(|line| moment(size, 1 << line)).unwrap_or(0);
    sets.sort_unstable_by_key(|set| (set.lines >> line & 1, set.lines));
    sets.partition_point(|set| set.lines >> line & 1 == 0)
}

/// The sum of weight * black * white over the states of these sets.
fn of_tile(unit: &UnitSets, [a, b, d]: [&[Set]; 3], budget: Budget, poll: Poll<'_>) -> Result<u128> {
    let black_share = 1.0 / (1.0 + COST_OF_A_QUEEN.powi(-unit.black_surplus()));

    // The counts are ordered by D, then by B, and then by A.
    let mut black = memory::filled(0u32, a.len() * b.len() * d.len())?;
    let colour = Colour::black(unit, a, b)?;
    let tasks = d.iter().zip(black.chunks_mut(a.len() * b.len()));
    share_out(&colour, tasks, budget, poll.part(0.0, black_share), |join, (d, kept)| {
        for (kept, &count) in kept.iter_mut().zip(join.counts(d.lines)?) {
            // The largest that is known has under 20 bits.
            *kept =
                count.try_into().map_err(|_| Error::Internal("a colour's count passed 32 bits".into()))?;
        }
        Ok(0)
    })?;

    let colour = Colour::white(unit, a, d)?;
    share_out(&colour, b.iter().enumerate(), budget, poll.part(black_share, 1.0), |join, (index, set_b)| {
        let (white, mut sum) = (join.counts(set_b.rest)?, 0);
        let black = black.chunks(a.len()).skip(index).step_by(b.len());
        for ((set_d, black), white) in d.iter().zip(black).zip(white.chunks(a.len())) {
            for ((set_a, &black), &white) in a.iter().zip(black).zip(white) {
                let weighted = u64::from(unit.weight(set_a, set_b, set_d)) * u64::from(black);
                sum += u128::from(weighted) * u128::from(white);
            }
        }
        Ok(sum)
    })
}

/// Hands each task to `work` on some thread, with that thread's join, and adds up the results.
fn share_out<T>(
    colour: &Colour,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    budget: Budget,
    poll: Poll<'_>,
    work: impl Fn(&mut Join<'_>, T) -> Result<u128> + Sync,
) -> Result<u128> {
    let (all, done, tasks) = (tasks.len(), AtomicUsize::new(0), Mutex::new(tasks));
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let sums = run_workers(budget.threads.min(all), poll, |poll| {
        let (mut join, mut sum) = (Join::new(colour, budget.list_bytes, poll)?, 0);
        while let Some(task) = next() {
            sum += work(&mut join, task)?;
            poll.reach((done.fetch_add(1, Relaxed) + 1) as f64 / all as f64);
        }
        Ok(sum)
    })?;
    Ok(sums.iter().sum())
}
