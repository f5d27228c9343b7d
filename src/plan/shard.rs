//! Deals a plan's units out to shards. Who gets which is part of the plan's version, and must never
//! change: `docs/journal.md` defines it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::runtime::Poll;
use crate::{Error, Plan, Result, memory};

/// One of several parts of a count, which take about the same time. Its text is `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole count, as its only shard.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index` of `count`. Shards count from 0.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        match count.checked_sub(1) {
            None => Err(Error::InvalidArgument("a count has at least one shard".into())),
            Some(last) if index > last => Err(Error::InvalidArgument(format!(
                "there is no shard {index}/{count}: shards count from 0, so the last is {last}/{count}"
            ))),
            Some(_) => Ok(Self { index, count }),
        }
    }

    /// Which shard it is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) => Self::new(index, count),
            None => Err(Error::InvalidArgument(format!(
                "a shard is its index and the number of shards, such as 17/400, not {text:?}"
            ))),
        }
    }
}

impl Plan {
    pub(crate) fn members(&self, shard: Shard, poll: Poll<'_>) -> Result<Vec<u64>> {
        let mut units = Vec::new();
        for (unit, _) in (0..).zip(self.owners(shard.count, poll)?).filter(|&(_, owner)| owner == shard.index)
        {
            memory::push(&mut units, unit)?;
        }
        Ok(units)
    }

    /// For each unit, the index of its shard.
    ///
    /// The time per state differs between terms, between chunks and between machines, so every shard
    /// gets about an equal share of every chunk.
    pub(crate) fn owners(&self, shards: u32, poll: Poll<'_>) -> Result<Vec<u32>> {
        let mut owners = memory::reserved(self.units() as usize)?;
        for term in self.term_units() {
            let used = (term.end - term.start).min(shards.into());
            let mut piles = memory::reserved(used as usize)?;
            piles.extend((0..used).map(|pile| Reverse((0, pile))));
            let mut piles = BinaryHeap::from(piles);
            for unit in term.clone() {
                if unit % 4096 == 0 {
                    poll.check()?;
                }
                let Some(mut lightest) = piles.peek_mut() else { unreachable!("a unit has a pile") };
                let Reverse((load, pile)) = &mut *lightest;
                *load += self.weight(unit);
                owners.push(((term.start + *pile) % u64::from(shards)) as u32);
            }
        }
        Ok(owners)
    }

    /// A unit's states, with allowances for its tables and for part-filled vectors.
    fn weight(&self, unit: u64) -> u64 {
        let [a, b, d] = self.unit(unit).extent().map(|sets| sets as u64);
        (a + 2) * (b + 32) * (d + 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::runtime::Watch;

    fn owners(plan: &Plan, shards: u32) -> Vec<u32> {
        Watch::run(&Options::new(), |poll| plan.owners(shards, poll)).unwrap()
    }

    #[test]
    fn a_hundred_shards_of_24_are_balanced_however_the_chunks_differ() {
        let (plan, mut random) = (Plan::new(24).unwrap(), fastrand::Rng::with_seed(24));
        let paces: Vec<f64> = plan.chunks.iter().map(|_| 1.0 + 4.0 * random.f64()).collect();
        let mut costs = [0.0; 100];
        for (unit, owner) in (0..).zip(owners(&plan, 100)) {
            costs[owner as usize] += plan.cost(unit) * paces[plan.unit(unit).chunk];
        }
        let mean = costs.iter().sum::<f64>() / 100.0;
        let (least, most) = (costs.into_iter().fold(mean, f64::min), costs.into_iter().fold(mean, f64::max));
        assert!(0.9 * mean < least && most < 1.1 * mean, "{least} to {most}, around {mean}");
    }
}
