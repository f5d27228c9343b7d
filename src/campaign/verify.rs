//! Audits recorded units by the second join.

use super::Ledger;
use crate::audit::Census;
use crate::journal::Source;
use crate::runtime::Watch;
use crate::{Error, Options, Plan, Result, memory};

impl Plan {
    /// A unit's subtotal by a second, simple join that shares no code with [`Plan::count`]. It runs on the
    /// host's cores, and is slower: `docs/performance.md` says how much.
    pub fn recount(&self, unit: u64, options: &Options) -> Result<u128> {
        options.require_cpu_without_checkpoint("the second join")?;
        Watch::run(options, |poll| self.census()?.subtotal(unit, options, poll))
    }

    fn census(&self) -> Result<Census> {
        memory::require(Plan::most_bytes(self.size()))?;
        let census = Census::new(self.size());
        let (size, own, other) = (self.size(), self.units(), census.units());
        if own != other {
            return Err(Error::Mismatch(format!(
                "n = {size} has {own} units, but the second join finds {other}"
            )));
        }
        Ok(census)
    }
}

impl Ledger {
    /// Up to `units` different units, in random order, from those that an `eligible` source recorded.
    /// A seed gives the same ones in every release, and a larger sample starts with the smaller.
    pub fn sample(&self, units: usize, seed: u64, eligible: impl Fn(&Source) -> bool) -> Result<Vec<u64>> {
        let is_eligible: Vec<bool> = self.records.sources.iter().map(eligible).collect();
        let mut sample = Vec::new();
        for entries in self.records.by_unit() {
            if entries.iter().any(|entry| is_eligible[entry.source]) {
                memory::push(&mut sample, entries[0].unit)?;
            }
        }
        sample.sort_unstable_by_key(|&unit| split_mix(split_mix(seed, 0), unit));
        sample.truncate(units);
        Ok(sample)
    }

    /// Recomputes `units` as [`Plan::recount`] does. It calls `confirmed` on the calling thread with each
    /// unit and its subtotal, and ends at the first that a journal has wrong, with [`Error::Mismatch`].
    pub fn verify(
        &self,
        units: &[u64],
        options: &Options,
        mut confirmed: impl FnMut(u64, u128),
    ) -> Result<()> {
        options.require_cpu_without_checkpoint("the second join")?;
        if let Some(unit) = units.iter().find(|&&unit| self.subtotal(unit).is_none()) {
            return Err(Error::InvalidArgument(format!("no journal has unit {unit}")));
        }
        Watch::run(options, |poll| {
            let (plan, census) = (self.plan(), self.plan().census()?);
            let (whole, mut done) = (plan.total_cost(units, poll)?, 0.0);
            for &unit in units {
                let from = done / whole;
                done += plan.cost(unit);
                let subtotal = census.subtotal(unit, options, poll.part(from, done / whole))?;
                if let Some(entry) = self.records.of(unit).iter().find(|entry| entry.subtotal != subtotal) {
                    let recorded = self.records.describe(entry);
                    return Err(Error::Mismatch(format!(
                        "unit {unit} recounts to {subtotal}, not {recorded}"
                    )));
                }
                confirmed(unit, subtotal);
            }
            Ok(())
        })
    }
}

/// Output `index` of the generator SplitMix64, counted from 0. It is spelt out because it must not change.
fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add(0x9e37_79b9_7f4a_7c15u64.wrapping_mul(index + 1));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_cheap_units_of_large_boards_agree_in_both_joins() {
        let (options, mut random) = (Options::new(), fastrand::Rng::with_seed(6));
        for size in 17..=26 {
            let plan = Plan::new(size).unwrap();
            let drawn = std::iter::repeat_with(|| random.u64(..plan.units()));
            let cheap = |&unit: &u64| plan.unit(unit).extent().iter().product::<usize>() < 20_000;
            for unit in drawn.filter(cheap).take(2) {
                let fast = plan.count(unit..unit + 1, &options).unwrap();
                assert_eq!(plan.recount(unit, &options), Ok(fast), "n = {size}, unit {unit}");
            }
        }
    }

    #[test]
    fn both_joins_find_as_many_units_for_every_n() {
        for size in 0..=Plan::MAX_SIZE {
            assert_eq!(Census::new(size).units(), Plan::new(size).unwrap().units(), "n = {size}");
        }
    }
}
