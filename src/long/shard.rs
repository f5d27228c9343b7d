//! Deals a plan's units out to shards. Who gets which is part of the plan's version, and must never
//! change: `docs/journal.md` defines it.

use std::fmt;
use std::str::FromStr;

use crate::job::{Poll, Watch};
use crate::{Error, Options, Plan, Result, memory};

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
    /// The sum of the subtotals of a shard's units. It honours [`Options::checkpoint`].
    pub fn count_shard(&self, shard: Shard, options: &Options) -> Result<u128> {
        Watch::run(options, |poll| self.sum_units(self.members(shard, poll)?, Some(shard), options, poll))
    }

    /// A shard's units, in rising order.
    pub fn shard_units(&self, shard: Shard, options: &Options) -> Result<Vec<u64>> {
        Watch::run(options, |poll| self.members(shard, poll))
    }

    fn members(&self, shard: Shard, poll: Poll<'_>) -> Result<Vec<u64>> {
        let mut units = Vec::new();
        for (unit, _) in (0..).zip(self.owners(shard.count, poll)?).filter(|&(_, owner)| owner == shard.index)
        {
            memory::push(&mut units, unit)?;
        }
        Ok(units)
    }

    /// For each unit, the index of its shard.
    ///
    /// Every shard gets an equal slice of every term, since the time per state differs between terms and
    /// machines. A slice stays within few chunks, whose set-up its units share. Bit reversal gives it a
    /// mix of a chunk's large and small units, and every other term runs backwards, so that no shard gets
    /// the same end of each.
    pub(super) fn owners(&self, shards: u32, poll: Poll<'_>) -> Result<Vec<u32>> {
        let mut owners = memory::filled(0, self.units() as usize)?;
        for chunks in self.chunks.chunk_by(|x, y| x.term == y.term) {
            let mut row = memory::reserved(chunks.iter().map(|chunk| chunk.units.clone().count()).sum())?;
            for chunk in chunks {
                poll.check()?;
                let start = row.len();
                row.extend(chunk.units.clone().map(|unit| (unit, self.weight(unit))));
                row[start..].sort_unstable_by_key(|(unit, _)| (unit - chunk.units.start).reverse_bits());
            }
            let whole: u128 = row.iter().map(|&(_, weight)| u128::from(weight)).sum();
            let (mut before, is_backwards) = (0, self.terms[chunks[0].term].queens[0][0] % 2 == 1);
            for (unit, weight) in row.into_iter().map(|(unit, weight)| (unit as usize, u128::from(weight))) {
                let slice = ((2 * before + weight) * u128::from(shards) / (2 * whole)) as u32;
                owners[unit] = if is_backwards { shards - 1 - slice } else { slice };
                before += weight;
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

    #[test]
    fn a_hundred_shards_of_24_are_balanced_by_the_cost_model() {
        let plan = Plan::new(24).unwrap();
        let owners = Watch::run(&Options::new(), |poll| plan.owners(100, poll)).unwrap();
        let mut costs = [0.0; 100];
        (0..).zip(owners).for_each(|(unit, owner)| costs[owner as usize] += plan.cost(unit));
        let mean = costs.iter().sum::<f64>() / 100.0;
        let (least, most) = (costs.into_iter().fold(mean, f64::min), costs.into_iter().fold(mean, f64::max));
        assert!(0.9 * mean < least && most < 1.1 * mean, "{least} to {most}, around {mean}");
    }
}
