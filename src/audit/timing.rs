//! Extrapolates a unit's time from a random part of its work, for the benchmark of units that take hours.

use std::time::Duration;

use super::join::{Colour, Join};
use super::recount::Recount;
use super::sum::{Budget, side_to_halve, sort_into_halves};
use crate::runtime::Poll;
use crate::{Options, Result};

/// An unbiased estimate of the time that a unit's joins take on one core. It times one count of each colour in
/// one tile by `clock`. `below` draws a random number below its argument.
pub(crate) fn sampled_time(
    recount: &Recount,
    number: u64,
    options: &Options,
    clock: &dyn Fn() -> Duration,
    below: &mut dyn FnMut(usize) -> usize,
    poll: Poll<'_>,
) -> Result<Duration> {
    let Some(unit) = recount.unit(number)? else { return Ok(Duration::ZERO) };
    let (budget, mut sets) = (Budget::new(options)?, [&unit.a, &unit.b, &unit.d].map(Vec::clone));
    if sets.iter().any(Vec::is_empty) {
        return Ok(Duration::ZERO);
    }
    // A tile is drawn in proportion to its states, and stands for all those of the unit.
    let mut tiles = 1.0;
    while let Some(side) = side_to_halve(&unit, sets.each_ref().map(Vec::len), budget) {
        let (middle, whole) = (sort_into_halves(unit.size, &mut sets[side]), sets[side].len());
        let upper = sets[side].split_off(middle);
        if below(whole) >= middle {
            sets[side] = upper;
        }
        tiles *= whole as f64 / sets[side].len() as f64;
    }
    let [a, b, d] = &sets;
    let mut time = |colour: Colour, columns: Vec<u32>| -> Result<Duration> {
        let mut join = Join::new(&colour, budget.list_bytes, poll)?;
        let drawn = columns[below(columns.len())];
        // The first count also allocates the lists, which the others of a tile do not.
        join.counts(drawn)?;
        let start = clock();
        join.counts(drawn)?;
        Ok((clock() - start) * columns.len() as u32)
    };
    let black = time(Colour::black(&unit, a, b)?, d.iter().map(|set| set.lines).collect())?;
    let white = time(Colour::white(&unit, a, d)?, b.iter().map(|set| set.rest).collect())?;
    Ok((black + white).mul_f64(tiles))
}
