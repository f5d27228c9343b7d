//! What the parts of a join cost on a core, in nanoseconds. The figures are those of AVX2, and steer choices only.

use super::budget::Allowance;
use super::combine::NANOS_PER_STATE;
use super::crew::Crew;
use crate::plan::grid::Grid;
use crate::plan::knob;
use crate::split::batch::{MIN_TAIL, Offer};
use crate::split::join::Join;
use crate::split::kernel::{LANES, SLOTS};
use crate::split::layout::Layout;
use crate::split::model::{Level, Sizes};

/// Above this, a pass has too many numbers.
const MAX_PASS_QUEENS: usize = 4;
/// The most orders of a batch's tails, which should stay in the nearest cache.
const MAX_ORDERS: usize = 1024;
/// The bytes that a leaf takes beside its records.
const LEAF_BYTES: f64 = 320.0;

/// The layers of a table whose lanes hold `mean` placements on average.
fn depth(mean: f64) -> f64 {
    ((1.5 * mean + 2.5 * mean.sqrt()) / SLOTS as f64 + 0.5).max(1.0).min(32.0 * mean)
}

/// One record against one block of lanes.
fn sweep(tail: u32, leaf: Level) -> f64 {
    let depth = depth(leaf.survivors);
    1.2 * depth.min(1.0) + if tail > MIN_TAIL { 2.0 } else { 1.7 } * depth
}

/// One node's table from that of its parent, which is at this level.
fn narrowing(parent: Level) -> f64 {
    let depth = depth(parent.survivors);
    100.0 * depth.min(1.0) + *NARROW * (depth - 1.0).max(0.0)
}
static NARROW: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| knob("NARROW", 300.0));
static FLUSH: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| knob("FLUSH", 8.0));

pub(super) struct Costs {
    pub(super) sizes: Sizes,
    blocks: f64,
    /// All of them, and those of a mean block.
    labels: [f64; 2],
    count_bytes: f64,
    allowance: Allowance,
    threads: f64,
}

impl Costs {
    pub(super) fn new(join: &Join<'_>, layout: &Layout, count_bytes: usize, crew: &Crew) -> Self {
        Self {
            sizes: Sizes::new(join.frame.grid, join.frame.colour, join.queens, layout.reach),
            blocks: join.lanes().div_ceil(LANES).max(1) as f64,
            labels: [layout.labels.len() as f64, layout.pairs() as f64 / layout.lanes.len() as f64],
            count_bytes: count_bytes as f64,
            allowance: crew.allowance,
            threads: crew.threads as f64,
        }
    }

    /// The best way to run the batches of `having` sets with one key.
    pub(super) fn offer(&self, levels: &[Level], having: usize) -> Offer {
        let (Self { sizes, blocks, labels: [all_labels, labels], allowance, .. }, leaf) =
            (self, levels[levels.len() - 1]);
        let tail = sizes.queens[0] - leaf.queens;
        let (records, orders) = (sizes.placements[0], (1..=tail as usize).product::<usize>());
        let offer = |(pass_queens, pass): (usize, &Level)| {
            // Passes differ, and the fullest must fit.
            let counter_bytes = labels * pass.label_share * LANES as f64;
            let record_bytes = 2.5 * 8.0 * all_labels * records / pass.nodes;
            let room = allowance.stream - 2.0 * LEAF_BYTES * leaf.nodes / pass.nodes;
            let fitting = (allowance.counters / counter_bytes).min(room / record_bytes);
            let sets = (fitting as usize).clamp(1, MAX_ORDERS / orders);
            let per_batch = having as f64 / having.div_ceil(sets) as f64;

            let pieces = (depth(pass.survivors) / allowance.layers as f64).max(1.0);
            let below = levels[pass_queens..].windows(2).map(|pair| pair[1].nodes * narrowing(pair[0]));
            let slicing =
                pass.nodes * (0.5 * LANES as f64 * sizes.placements[1] + 700.0 * depth(pass.survivors));
            let tables = blocks * (slicing + below.sum::<f64>() + leaf.nodes * 60.0 * pieces);
            let keys = leaf.nodes * (300.0 + 10.0 * all_labels * leaf.label_share)
                + pass.nodes * (3000.0 + all_labels);
            let flushes = pass.nodes * pass.label_share * *FLUSH * self.count_bytes / 2.0;
            let own =
                all_labels * records + blocks * labels * (records * sweep(tail, leaf) * pieces + flushes);
            let cost = own + (tables + keys) / per_batch;
            // One long task would keep the other threads waiting.
            let too_long = (cost * per_batch / pass.nodes / 1e8).clamp(1.0, self.threads.sqrt());
            let too_large =
                if fitting < 1.0 { 100.0 / (fitting.max(0.0) + 0.01 * pass.nodes.ln_1p()) } else { 1.0 };
            (Offer { sets, pass_queens, cost_per_set: cost }, cost * too_long * too_large)
        };
        let offers = levels.iter().enumerate().take(MAX_PASS_QUEENS + 1).map(offer);
        let Some((best, _)) = offers.min_by(|x, y| x.1.total_cmp(&y.1)) else {
            unreachable!("a key has a root")
        };
        best
    }
}

/// About the time of one window that shares no plane, with so many sets A, B and D.
pub(crate) fn nanos(grid: &Grid, queens: [[u32; 2]; 2], [a, b, d]: [usize; 3]) -> f64 {
    let [a, b, d] = [a, b, d].map(|sets| sets as f64);
    let colour_nanos = |colour: usize, labels: f64, lanes: f64| {
        let sizes = Sizes::new(grid, colour, queens[colour], 0);
        // Poses give more labels, and far fewer lanes.
        let (labels, lanes) = if grid.is_plain() { (1.6 * labels, 0.4 * lanes) } else { (labels, lanes) };
        let (blocks, records) = (lanes / LANES as f64 + 0.3, a * labels * sizes.placements[0]);
        let with_tail = |tail: u32| {
            let leaf = sizes.typical_leaf(tail);
            let narrowing = 1.6 * narrowing(sizes.typical_leaf(tail + 1)) + 60.0;
            let keys = leaf.nodes * (2.0 * a).powf(0.35 + 0.1 * f64::from(MIN_TAIL + 1 - tail));
            records * (1.2 + blocks * (1.0 + sweep(tail, leaf))) + keys * (500.0 + blocks * narrowing)
        };
        with_tail(MIN_TAIL).min(with_tail(MIN_TAIL + 1))
            + lanes * sizes.placements[1] * 30.0
            + a * labels * blocks * 4.0
    };
    2e4 + colour_nanos(0, b, d) + colour_nanos(1, d, b) + a * b * d * NANOS_PER_STATE
}
