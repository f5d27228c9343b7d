//! What the parts of a join cost on a core, in nanoseconds. The figures are those of AVX2, and steer choices only.

use super::budget::Allowance;
use super::crew::Crew;
use super::hit_rate;
use super::lanes::Lanes;
use crate::Result;
use crate::plan::grid::Grid;
use crate::split::batch::{Batch, MAX_TAIL, MIN_TAIL, Offer};
use crate::split::frame::MAX_REACH;
use crate::split::join::Join;
use crate::split::kernel::{LANES, OrderWord, PACKED_SLOTS, SLOTS};
use crate::split::layout::Layout;
use crate::split::model::{Level, Sizes};

/// Above this, a pass has too many numbers.
const MAX_PASS_QUEENS: usize = 4;
/// The most orders of a batch's tails, which should stay in the nearest cache.
const MAX_ORDERS: usize = 1024;
/// A stream that is longer comes from main memory.
const CACHE_BYTES: f64 = 4e6;
/// The bytes that a leaf takes beside its queries.
const LEAF_BYTES: f64 = 320.0;
/// To multiply one state's two counts.
pub(super) const NANOS_PER_STATE: f64 = 0.7;
/// To write one query.
const QUERY: f64 = 1.8;
/// To move one row of counters to its plane, for each byte of a count.
const FLUSH: f64 = 15.0;
/// To fetch one row of counters that a thread holds.
const FETCH: f64 = 6.0;
/// To read one query from main memory. Writing it takes three times that.
const STREAMING: f64 = 0.5;
/// To filter one placement of a list.
const FILTER: f64 = 0.5;
/// To slice one layer of a block.
const SLICING: f64 = 600.0;
/// To narrow one layer of a block.
const NARROWING: f64 = 150.0;
/// To pick one hit out of a packed table.
const HIT: f64 = 7.0;
/// Unless their hits are measured, the model flatters packed tables. So they must come to less than this share.
const PACKED_MARGIN: f64 = 0.65;
/// A batch's hits are measured if that takes less than this share of its time.
const MEASURING_SHARE: f64 = 0.01;

/// For so many lane sets. A longer reach makes fewer pairs but more queries and keys, which only many lanes pay for.
pub(super) fn cheapest_reach(lane_sets: usize) -> u32 {
    match lane_sets {
        ..750 => 0,
        750..2100 => 1,
        _ => MAX_REACH as u32,
    }
}

/// The layers of a table whose lanes hold `mean` placements on average.
fn depth(mean: f64) -> f64 {
    ((1.8 * mean + 2.5 * mean.sqrt()) / SLOTS as f64 + 0.5).max(1.0).min(32.0 * mean)
}

/// The lanes of a join, and the kind of table that they get.
#[derive(Clone, Copy)]
struct Tables {
    sizes: Sizes,
    /// Those that a mean label meets.
    lanes: f64,
    blocks: f64,
    /// Those of a mean query.
    hits: f64,
    packed: bool,
}

impl Tables {
    /// With a byte for each lane.
    fn new(sizes: Sizes, lanes: f64, blocks: f64) -> Self {
        Self { sizes, lanes, blocks, hits: lanes * sizes.typical_leaf(0).survivors, packed: false }
    }

    fn packed_layers(&self, level: Level) -> f64 {
        let placements = self.lanes * level.survivors;
        (placements / PACKED_SLOTS as f64 + 0.5).max(1.0).min(placements)
    }

    /// One query against all lanes.
    fn query(&self, leaf: Level) -> f64 {
        let has_four = self.sizes.queens[0] - leaf.queens > MIN_TAIL;
        if self.packed {
            2.0 + self.packed_layers(leaf) * if has_four { 2.0 } else { 1.6 } + HIT * self.hits
        } else {
            let depth = depth(leaf.survivors);
            self.blocks * (1.2 * depth.min(1.0) + depth * if has_four { 2.0 } else { 1.7 })
        }
    }

    /// One node's placements from those of its parent, which is at this level.
    fn node(&self, parent: Level) -> f64 {
        if self.packed {
            return 60.0 + FILTER * self.lanes * parent.survivors;
        }
        let depth = depth(parent.survivors);
        self.blocks * (100.0 * depth.min(1.0) + NARROWING * (depth - 1.0).max(0.0))
    }

    /// A leaf's squares.
    fn leaf(&self, leaf: Level) -> f64 {
        if self.packed {
            500.0 * self.packed_layers(leaf)
        } else {
            40.0 * self.blocks * depth(leaf.survivors)
        }
    }

    /// The table of a pass from its placements.
    fn root(&self, pass: Level) -> f64 {
        if self.packed { 0.0 } else { SLICING * self.blocks * depth(pass.survivors) }
    }

    /// About all of a join with so many sets of even rows and labels, on typical keys.
    fn typical(&self, sets: f64, labels: f64) -> f64 {
        let with_tail = |tail: u32| {
            let leaf = self.sizes.typical_leaf(tail);
            // The longer a key, the fewer sets have it.
            let keys = sets.sqrt().sqrt().sqrt().powi([0, 2, 3, 4][leaf.queens.min(3) as usize]) * leaf.nodes;
            let per_key = 300.0
                + 10.0 * labels * leaf.label_share
                + 1.5 * self.node(self.sizes.typical_leaf(tail + 1))
                + self.leaf(leaf);
            sets * labels * self.sizes.placements[0] * (QUERY + self.query(leaf)) + keys * per_key
        };
        with_tail(MIN_TAIL).min(with_tail(MAX_TAIL))
    }

    /// The time with packed tables, as a share of that with the other kind.
    fn packed_share(self, sets: f64, labels: f64) -> f64 {
        let [sliced, packed] = [false, true].map(|packed| Self { packed, ..self }.typical(sets, labels));
        packed / sliced
    }

    /// The same lanes with the cheaper kind of table.
    fn cheaper(self, sets: f64, labels: f64) -> Self {
        Self { packed: self.packed_share(sets, labels) < PACKED_MARGIN, ..self }
    }
}

/// The costs of one join.
pub(super) struct Costs {
    pub(super) sizes: Sizes,
    tables: Tables,
    sets: f64,
    labels: f64,
    /// Of 64 counts each, in a plane and in its mean block.
    rows: [f64; 2],
    count_bytes: f64,
    allowance: Allowance,
    threads: f64,
}

impl Costs {
    /// With tables that have a byte for each lane, and counters that serve one pass.
    pub(super) fn new(join: &Join<'_>, layout: &Layout, count_bytes: usize, crew: &Crew) -> Self {
        let sizes = Sizes::new(join.frame.grid, join.frame.colour, join.queens, layout.reach);
        let (labels, rows) = (layout.labels.len() as f64, (Lanes::plane_length(join, layout) / LANES) as f64);
        let blocks = join.lanes().div_ceil(LANES).max(1) as f64;
        let met = rows / blocks / labels;
        Self {
            sizes,
            tables: Tables::new(sizes, met * join.lanes() as f64, met * blocks),
            sets: join.even_rows.len() as f64,
            labels,
            rows: [rows, rows / blocks],
            count_bytes: count_bytes as f64,
            allowance: Allowance { held: 0.0, packs: Some(false), ..crew.allowance },
            threads: crew.threads as f64,
        }
    }

    /// The same with whatever tables and counters are cheapest.
    pub(super) fn for_counting(self, crew: &Crew) -> Self {
        let packed =
            crew.allowance.packs.unwrap_or_else(|| self.tables.cheaper(self.sets, self.labels).packed);
        Self { tables: Tables { packed, ..self.tables }, allowance: crew.allowance, ..self }
    }

    /// Whether a batch's tables are packed. It calls `measure_hits` where the answer may turn on them.
    pub(super) fn packs(&self, batch: &Batch, measure_hits: impl FnOnce() -> Result<f64>) -> Result<bool> {
        let Self { sizes, tables, allowance, .. } = *self;
        let packs_with = |hits: f64| Tables { hits, ..tables }.packed_share(self.sets, self.labels) < 1.0;
        // A packed table adds to the counters of all blocks at once.
        let pass = (0..batch.pass_queens).fold(sizes.root(), |level, _| sizes.below(level, 0.0));
        let counter_bytes = batch.sets.len() as f64 * self.rows[0] * pass.label_share * LANES as f64;
        let is_open = allowance.packs.is_none()
            && (tables.packed || counter_bytes <= allowance.counters.max(allowance.held))
            && packs_with(tables.hits / 30.0)
            && hit_rate::nanos(tables.lanes * sizes.placements[1]) < MEASURING_SHARE * batch.cost;
        Ok(if is_open { packs_with(measure_hits()?) } else { tables.packed })
    }

    /// Whether a thread has room to hold a batch's counters over many passes.
    pub(super) fn holds(&self, batch: &Batch) -> bool {
        batch.pass_queens > 0 && batch.sets.len() as f64 * self.rows[0] * LANES as f64 <= self.allowance.held
    }

    /// The best way to run the batches of `having` sets with one key.
    pub(super) fn offer(&self, levels: &[Level], having: usize) -> Offer {
        let lengths = 0..levels.len().min(MAX_PASS_QUEENS + 1);
        let ways =
            lengths.clone().map(|queens| (queens, false)).chain(lengths.skip(1).map(|queens| (queens, true)));
        let offers = ways.map(|(pass_queens, holds)| self.offer_with(levels, having, pass_queens, holds));
        let Some((best, _)) = offers.min_by(|x, y| x.1.total_cmp(&y.1)) else {
            unreachable!("a key has a root")
        };
        best
    }

    /// With its cost raised where it would not fit, or would keep other threads waiting.
    fn offer_with(&self, levels: &[Level], having: usize, pass_queens: usize, holds: bool) -> (Offer, f64) {
        let Self { sizes, tables, labels, rows: [rows, block_rows], allowance, .. } = self;
        let (pass, leaf, queries) =
            (levels[pass_queens], levels[levels.len() - 1], labels * sizes.placements[0]);
        let orders: usize = (1..=(sizes.queens[0] - leaf.queens) as usize).product();

        let query_bytes = 8.0 * queries / pass.nodes;
        // Passes differ, and the fullest must fit.
        let by_stream = (allowance.stream / 2.0 - LEAF_BYTES * leaf.nodes / pass.nodes) / query_bytes;
        let by_counters = match (tables.packed, holds) {
            (false, _) => allowance.counters / block_rows / pass.label_share,
            (true, false) => allowance.counters.max(allowance.held) / rows / pass.label_share,
            (true, true) => f64::MAX,
        };
        let by_held = if holds { allowance.held / rows } else { f64::MAX };
        let fitting = by_stream.min(by_counters.min(by_held) / LANES as f64);
        let sets = (fitting as usize).clamp(1, OrderWord::MOST_SETS.min(MAX_ORDERS / orders));
        let per_batch = having as f64 / having.div_ceil(sets) as f64;

        let layers = if tables.packed { tables.packed_layers(pass) } else { depth(pass.survivors) };
        let pieces = (layers / allowance.layers as f64).max(1.0);
        let below: f64 =
            levels[pass_queens..].windows(2).map(|pair| pair[1].nodes * tables.node(pair[0])).sum();
        let sieve = levels[pass_queens.saturating_sub(1)];
        let sieve = if 8.0 * tables.lanes * sieve.survivors < allowance.sieve { sieve } else { levels[0] };
        let filtered = tables.lanes * (sieve.nodes * sizes.placements[1] + pass.nodes * sieve.survivors);
        let keys = pass.nodes * (3000.0 + labels + tables.root(pass))
            + FILTER * filtered
            + below
            + leaf.nodes * (300.0 + 10.0 * labels * leaf.label_share + tables.leaf(leaf) * pieces);
        // Each pass fetches the counters of its labels, or moves them to their planes.
        let (visits, flush) = (pass.nodes * pass.label_share, FLUSH * self.count_bytes);
        let moving = match (holds, tables.packed) {
            (false, _) => flush * visits,
            (true, false) => flush + FETCH * visits,
            (true, true) => flush,
        };
        let readings = if tables.packed { 1.0 } else { tables.blocks };
        let streaming = STREAMING * (query_bytes * per_batch / CACHE_BYTES).min(1.0) * (3.0 + readings);
        let cost = queries * (QUERY + streaming + tables.query(leaf) * pieces.sqrt())
            + rows * moving
            + 12.0 * orders as f64 * pass.nodes
            + keys / per_batch;

        let too_long = (cost * per_batch / pass.nodes / 1e8).clamp(1.0, self.threads.sqrt());
        let too_large = if fitting < 1.0 {
            100.0 / (fitting.max(0.0) + 0.01 * (1 + 2 * pass_queens) as f64)
        } else {
            1.0
        };
        (Offer { sets, pass_queens, cost_per_set: cost }, cost * too_long * too_large)
    }
}

/// About the time of one window that shares no plane, with so many sets A, B and D.
pub(crate) fn nanos(grid: &Grid, queens: [[u32; 2]; 2], [a, b, d]: [usize; 3]) -> f64 {
    let [a, b, d] = [a, b, d].map(|sets| sets as f64);
    let colour_nanos = |colour: usize, labels: f64, lanes: f64| {
        let sizes = Sizes::new(grid, colour, queens[colour], 0);
        // Poses give more labels, and far fewer lanes.
        let (labels, lanes) = if grid.is_plain() { (1.8 * labels, 0.34 * lanes) } else { (labels, lanes) };
        let tables = Tables::new(sizes, lanes, lanes / LANES as f64 + 0.2).cheaper(a, labels);
        tables.typical(a, labels) + lanes * sizes.placements[1] * 20.0 + a * labels * tables.blocks * FLUSH
    };
    // The sum overrates a restricted board. Timed against backtracking's forecast, it takes this share.
    let share = if grid.is_plain() { 1.0 } else { 0.4 };
    share * (2e4 + colour_nanos(0, b, d) + colour_nanos(1, d, b) + a * b * d * NANOS_PER_STATE)
}
