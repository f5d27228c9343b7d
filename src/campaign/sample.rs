//! Picks units to audit. `docs/journal.md` defines the samples and the seed, which must never change.

use sha2::{Digest, Sha256};

use super::logbook::Logbook;
use crate::journal::Source;
use crate::{Plan, Result, memory};

/// The seed that follows from the plan and the subtotals.
pub(super) fn seed(plan: &Plan, records: &Logbook) -> u64 {
    let mut hash = Sha256::new_with_prefix(format!("{} {}\n", plan.size(), plan.version()));
    for finished in records.distinct() {
        hash.update(format!("{} {}\n", finished.unit, finished.subtotal));
    }
    hash.finalize()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte))
}

/// Up to `units` of those that an `eligible` source recorded. A unit's chance goes by the `weight` of its subtotal.
pub(super) fn pick(
    records: &Logbook,
    units: usize,
    seed: u64,
    eligible: &dyn Fn(&Source) -> bool,
    weight: fn(u128) -> u128,
) -> Result<Vec<u64>> {
    let is_eligible: Vec<bool> = records.sources.iter().map(eligible).collect();
    let mut ranked = Vec::new();
    for entries in records.by_unit() {
        if entries.iter().any(|entry| is_eligible[entry.source]) {
            let finished = entries[0].finished;
            let draw = u128::from(split_mix(split_mix(seed, 0), finished.unit)) << 64;
            memory::push(&mut ranked, (draw / weight(finished.subtotal), finished.unit))?;
        }
    }
    ranked.sort_unstable();
    memory::collect(ranked.iter().take(units).map(|&(_, unit)| unit))
}

/// Output `index` of the generator SplitMix64, counted from 0. It is spelt out because it must not change.
fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add(0x9e37_79b9_7f4a_7c15u64.wrapping_mul(index + 1));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
