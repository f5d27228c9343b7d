//! Picks units to audit. `docs/journal.md` defines the samples and the seed, which must never change.

use sha2::{Digest, Sha256};

use super::ledger::Ledger;
use crate::journal::Source;
use crate::{Result, memory};

impl Ledger {
    /// Up to `units` different units, in random order, from those that an `eligible` source recorded.
    /// A seed gives the same ones in every release, and a larger sample starts with the smaller.
    pub fn sample(&self, units: usize, seed: u64, eligible: impl Fn(&Source) -> bool) -> Result<Vec<u64>> {
        self.weighted_sample(units, seed, eligible, |_| 1)
    }

    /// As [`Ledger::sample`], but a unit's chance is about in proportion to its subtotal.
    pub fn sample_by_subtotal(
        &self,
        units: usize,
        seed: u64,
        eligible: impl Fn(&Source) -> bool,
    ) -> Result<Vec<u64>> {
        self.weighted_sample(units, seed, eligible, |subtotal| subtotal.saturating_add(1))
    }

    /// A seed that follows from the plan and the subtotals alone, so that their author cannot choose it.
    pub fn seed(&self) -> u64 {
        let mut hash = Sha256::new_with_prefix(format!("{} {}\n", self.plan().size(), self.plan().version()));
        for finished in self.records.distinct() {
            hash.update(format!("{} {}\n", finished.unit, finished.subtotal));
        }
        hash.finalize()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte))
    }

    fn weighted_sample(
        &self,
        units: usize,
        seed: u64,
        eligible: impl Fn(&Source) -> bool,
        weight: impl Fn(u128) -> u128,
    ) -> Result<Vec<u64>> {
        let is_eligible: Vec<bool> = self.records.sources.iter().map(eligible).collect();
        let mut ranked = Vec::new();
        for entries in self.records.by_unit() {
            if entries.iter().any(|entry| is_eligible[entry.source]) {
                let finished = entries[0].finished;
                let draw = u128::from(split_mix(split_mix(seed, 0), finished.unit)) << 64;
                memory::push(&mut ranked, (draw / weight(finished.subtotal), finished.unit))?;
            }
        }
        ranked.sort_unstable();
        let mut sample = memory::reserved(units.min(ranked.len()))?;
        sample.extend(ranked.iter().take(units).map(|&(_, unit)| unit));
        Ok(sample)
    }
}

/// Output `index` of the generator SplitMix64, counted from 0. It is spelt out because it must not change.
fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add(0x9e37_79b9_7f4a_7c15u64.wrapping_mul(index + 1));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
