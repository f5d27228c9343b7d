//! What a batch costs on a large card, in cycles of one multiprocessor. The figures come from counting
//! instructions and bytes, not from a clock, and steer choices only.

use super::program::{KEPT_PER_LANE, LANES, WORDS};
use crate::split::batch::Offer;
use crate::split::model::{Level, Sizes};

/// The work-groups that run at one time: eight on each of 132 multiprocessors.
const GROUPS_AT_ONCE: f64 = 1056.0;
/// The cache in which the counters of those groups should stay.
const CACHE_BYTES: f64 = 32e6;
/// A group that takes this long holds up the end of its launch so much that it costs double.
const LONG_GROUP: f64 = 4e6;
/// The most key queens in a pass, and below it. Either's columns make a number of 32 bits.
const MOST_LEVELS: usize = 5;

/// The most bytes of narrow counters that are live for each set of a batch with so many passes. Groups take
/// the blocks in turn.
pub(super) fn live_bytes_per_set(labels: usize, passes: f64, blocks: usize) -> f64 {
    (2 * LANES * labels) as f64 * ((GROUPS_AT_ONCE / passes).ceil() + 1.0).min(blocks as f64)
}

/// The best way to run the batches of `having` sets with one key.
pub(super) fn offer(sizes: &Sizes, [labels, blocks]: [usize; 2], levels: &[Level], having: usize) -> Offer {
    let (leaf, key_queens) = (levels[levels.len() - 1], levels.len() - 1);
    let tail = sizes.queens[0] - leaf.queens;
    let orders: usize = (1..=tail as usize).product();
    // A table is as deep as its fullest lane, and a leaf with no survivor is skipped.
    let fullest = 1.5 * leaf.survivors + 2.5 * leaf.survivors.sqrt();
    let layers = (fullest / 16.0 + 0.5).max(1.0).min(32.0 * leaf.survivors);
    let offer = |pass_queens: usize| {
        let pass = levels[pass_queens];
        let fitting = CACHE_BYTES / live_bytes_per_set(labels, pass.nodes, blocks);
        let sets = (fitting as usize).clamp(1, 32 * WORDS / orders);
        let per_batch = having as f64 / having.div_ceil(sets) as f64;

        let rounds = (3.0 * pass.survivors / KEPT_PER_LANE as f64).max(1.0);
        let lists = pass.nodes * (2000.0 + 20.0 * sizes.placements[1]) + leaf.nodes * 16.0 * pass.survivors;
        let tasks = labels as f64 * leaf.label_share * (per_batch * orders as f64 / 32.0).ceil();
        let tables = leaf.nodes * rounds * (600.0 + layers * (1500.0 + 2.0 * tasks));
        let queries = per_batch * labels as f64 * sizes.placements[0];
        let cycles = lists + tables + queries * layers * rounds * (5.0 + 2.0 * f64::from(tail));
        let cost_per_set = cycles * (1.0 + cycles / pass.nodes / LONG_GROUP) * blocks as f64 / per_batch;
        Offer { sets, pass_queens, cost_per_set }
    };
    let least = key_queens.saturating_sub(MOST_LEVELS);
    (least + 1..=key_queens.min(MOST_LEVELS))
        .map(offer)
        .fold(offer(least), |best, other| if other.cost_per_set < best.cost_per_set { other } else { best })
}
