//! Deals a plan's units out to shards. Who gets which is part of the plan's version, and must never
//! change: `docs/algorithm.md` defines it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shard::Shard;
use super::units::Plan;
use crate::runtime::Poll;
use crate::{Result, memory};

/// A shard's units, in rising order.
pub(crate) fn units_of_shard(plan: &Plan, shard: Shard, poll: Poll<'_>) -> Result<Vec<u64>> {
    let mut units = Vec::new();
    for (unit, _) in
        (0..).zip(shards_of_units(plan, shard.count(), poll)?).filter(|unit| unit.1 == shard.index())
    {
        memory::push(&mut units, unit)?;
    }
    Ok(units)
}

/// For each unit, the index of its shard.
///
/// The time per state differs between terms, between chunks and between machines, so every shard
/// gets about an equal share of all of them.
pub(crate) fn shards_of_units(plan: &Plan, shards: u32, poll: Poll<'_>) -> Result<Vec<u32>> {
    let mut owners = memory::reserved(plan.units() as usize)?;
    for term in plan.term_units() {
        let used = (term.end - term.start).min(shards.into());
        let mut piles = memory::reserved(used as usize)?;
        piles.extend((0..used).map(|pile| Reverse((0, pile))));
        let (mut piles, mut unit) = (BinaryHeap::from(piles), term.start);
        while unit < term.end {
            let units = plan.inseparable_from(unit);
            if unit % 4096 < units {
                poll.check()?;
            }
            let Some(mut lightest) = piles.peek_mut() else { unreachable!("a unit has a pile") };
            let Reverse((load, pile)) = &mut *lightest;
            *load += units * load_of(plan, unit);
            owners.resize(owners.len() + units as usize, ((term.start + *pile) % u64::from(shards)) as u32);
            unit += units;
        }
    }
    Ok(owners)
}

/// A unit's states, with allowances for its tables and for part-filled vectors.
fn load_of(plan: &Plan, unit: u64) -> u64 {
    let [a, b, d] = plan.extent(unit).map(|sets| sets as u64);
    (a + 2) * (b + 32) * (d + 32)
}
