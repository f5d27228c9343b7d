//! What the parts of a table join cost.

use crate::split::blocks::PlaneMap;
use crate::split::cpu::crew::Crew;
use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::kernel::tables::{MAX_TAIL, MIN_TAIL, OrderWord, SLOTS};
use crate::split::model::{Extent, Level, Sizes};
use crate::split::tuning::{MAX_ORDERS, PRICES, Prices, STREAM_BYTES};

/// Above this, a pass has too many numbers.
const MAX_PASS_QUEENS: usize = 4;
/// The bytes that a leaf takes beside its queries.
const LEAF_BYTES: f64 = 320.0;

/// The layers of a table whose lanes hold `mean` placements on average.
fn depth(mean: f64) -> f64 {
    ((1.8 * mean + 2.5 * mean.sqrt()) / SLOTS as f64 + 0.5).max(1.0).min(32.0 * mean)
}

/// The tables that a mean label meets.
#[derive(Clone, Copy)]
struct Tables<'a> {
    prices: &'a Prices,
    sizes: Sizes,
    labels: f64,
    blocks: f64,
}

impl Tables<'_> {
    /// To write one query and to sweep all lanes with it, in tables that come in so many pieces.
    fn query(&self, leaf: Level, pieces: f64) -> f64 {
        let (depth, tail) = (depth(leaf.survivors), (self.sizes.queens[0] - leaf.queens).max(MIN_TAIL));
        let per_block = self.prices.hits * depth.min(1.0) + self.prices.sweep * depth * f64::from(tail + 4);
        self.prices.query + self.blocks * per_block * pieces.sqrt()
    }

    /// To make one node's tables from those of its parent, which is at this level.
    fn node(&self, parent: Level) -> f64 {
        let depth = depth(parent.survivors);
        self.blocks * (self.prices.node * depth.min(1.0) + self.prices.narrowing * (depth - 1.0).max(0.0))
    }

    /// All that one leaf takes but its queries.
    fn leaf(&self, leaf: Level, pieces: f64) -> f64 {
        self.prices.leaf
            + self.prices.leaf_label * self.labels * leaf.label_share
            + self.prices.leaf_layer * self.blocks * depth(leaf.survivors) * pieces
    }
}

/// About the time of a whole join, on typical keys.
pub(crate) fn nanos(prices: &Prices, sizes: &Sizes, Extent { sets, labels, lanes }: Extent) -> f64 {
    let tables = Tables { prices, sizes: *sizes, labels, blocks: lanes / LANES as f64 + 0.2 };
    let with_tail = |tail: u32| {
        let leaf = sizes.typical_leaf(tail);
        // The longer a key, the fewer sets have it.
        let keys = sets.sqrt().sqrt().sqrt().powi([0, 2, 3, 4][leaf.queens.min(3) as usize]) * leaf.nodes;
        let per_key = 1.5 * tables.node(sizes.typical_leaf(tail + 1)) + tables.leaf(leaf, 1.0);
        sets * labels * sizes.placements[0] * tables.query(leaf, 1.0) + keys * per_key
    };
    with_tail(MIN_TAIL).min(with_tail(MAX_TAIL)) + sets * labels * tables.blocks * prices.flush
}

/// How the sets that have one key are best counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    /// The most of the sets that one batch should have.
    pub(super) sets: usize,
    pub(super) pass_queens: usize,
    pub(super) cost_per_set: f64,
}

/// The costs of one join's batches.
pub(super) struct Costs<'a> {
    tables: Tables<'static>,
    /// Those that a mean label meets.
    lanes: f64,
    /// The rows of 64 counts in a plane, and in its mean block.
    rows: [f64; 2],
    count_bytes: f64,
    crew: &'a Crew,
}

impl<'a> Costs<'a> {
    pub(super) fn new(join: &Join<'_>, count_bytes: usize, crew: &'a Crew) -> Self {
        let (labels, rows) = (join.layout.labels.len() as f64, (PlaneMap::length(join) / LANES) as f64);
        let blocks = join.lanes().div_ceil(LANES).max(1) as f64;
        let met = rows / blocks / labels;
        Self {
            tables: Tables { prices: &PRICES, sizes: join.sizes(), labels, blocks: met * blocks },
            lanes: met * join.lanes() as f64,
            rows: [rows, rows / blocks],
            count_bytes: count_bytes as f64,
            crew,
        }
    }

    /// The best way to run the batches of `having` sets with one key, whose levels go from the root to the leaves.
    pub(super) fn offer(&self, levels: &[Level], having: usize) -> Offer {
        let offers =
            (0..levels.len().min(MAX_PASS_QUEENS + 1)).map(|queens| self.offer_with(levels, having, queens));
        let Some((best, _)) = offers.min_by(|x, y| x.1.total_cmp(&y.1)) else {
            unreachable!("a key has a root")
        };
        best
    }

    /// With its cost raised where it would not fit, or would keep other threads waiting.
    fn offer_with(&self, levels: &[Level], having: usize, pass_queens: usize) -> (Offer, f64) {
        let (Self { tables, rows: [rows, block_rows], crew, .. }, allowance) = (self, self.crew.allowance);
        let Tables { prices, sizes, labels, blocks } = *tables;
        let (pass, leaf, queries) =
            (levels[pass_queens], levels[levels.len() - 1], labels * sizes.placements[0]);
        let orders: usize = (1..=(sizes.queens[0] - leaf.queens) as usize).product();

        let query_bytes = 8.0 * queries / pass.nodes;
        // Passes differ, and the fullest must fit.
        let by_stream = (allowance.stream / 2.0 - LEAF_BYTES * leaf.nodes / pass.nodes) / query_bytes;
        let fitting = by_stream.min(allowance.counters / block_rows / pass.label_share / LANES as f64);
        let sets = (fitting as usize).clamp(1, OrderWord::MOST_SETS.min(MAX_ORDERS / orders));
        let per_batch = having as f64 / having.div_ceil(sets) as f64;

        let pieces = (depth(pass.survivors) / allowance.layers as f64).max(1.0);
        let below: f64 =
            levels[pass_queens..].windows(2).map(|pair| pair[1].nodes * tables.node(pair[0])).sum();
        let root = prices.filter * self.lanes * sizes.placements[1]
            + prices.slicing * blocks * depth(pass.survivors);
        let keys =
            pass.nodes * (prices.pass + labels + root) + below + leaf.nodes * tables.leaf(leaf, pieces);
        let streaming = prices.streaming * (query_bytes * per_batch / STREAM_BYTES).min(1.0) * (3.0 + blocks);
        // Each pass moves the counters of its labels to their planes.
        let per_pass =
            rows * pass.label_share * prices.flush * self.count_bytes + prices.order * orders as f64;
        let cost =
            queries * (tables.query(leaf, pieces) + streaming) + pass.nodes * per_pass + keys / per_batch;

        // `clamp` would link the printing of floats, for its panic.
        let too_long = (cost * per_batch / pass.nodes / 1e8).min((crew.threads as f64).sqrt()).max(1.0);
        let too_large = if fitting < 1.0 {
            100.0 / (fitting.max(0.0) + 0.01 * (1 + 2 * pass_queens) as f64)
        } else {
            1.0
        };
        (Offer { sets, pass_queens, cost_per_set: cost }, cost * too_long * too_large)
    }
}
