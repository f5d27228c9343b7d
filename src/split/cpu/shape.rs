//! How large a tile of a term can be within a thread's memory.

use super::lanes::WINDOW;
use super::model::{depth, mean_placements, survivors};
use crate::plan::grid::Grid;
use crate::plan::term::Term;
use crate::split::kernel::{Block, LANES};

/// With fewer sets A in a tile, building tables costs more than splitting the columns would.
const GOOD_BAND: usize = 6;
/// No chunk has more sets.
const WIDEST_BAND: usize = 126;
/// A record's counter is named by 16 bits.
pub(super) const MAX_COUNTERS: usize = u16::MAX as usize;
/// Enough for every term of n = 32 within the default memory limit.
pub(super) const MAX_PINNED_QUEENS: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The most sets A in a tile.
    pub(super) band: usize,
    /// The most sets B, and the most sets D, in a tile.
    pub(super) span: usize,
    /// By colour, the queens that are fixed during one pass: at most 2, so at most 240 passes add
    /// to a 16-bit sum. Passes keep streams short and byte counters below 255.
    pub(super) pass_queens: [u32; 2],
    /// By colour, the queens on odd rows that are given each column in turn. It shrinks the tables,
    /// but repeats the streams' work, so it is the last resort.
    pub(super) pinned_queens: [u32; 2],
}

impl Shape {
    fn smallest(grid: &Grid, term: &Term, pinned: u32) -> Self {
        let pass_queens = [0, 1].map(|colour| {
            let queens = term.queens[colour][0];
            let count = survivors(grid, term, colour, queens) * mean_placements(grid, queens);
            let records = term.columns[colour].len() as f64 * mean_placements(grid, queens);
            // Each pass moves the stored counts through the cache, but a full counter costs far more.
            u32::from(count > 20.0 || records > 4e5) + u32::from(count > 120.0 || records > 1e7)
        });
        let [black, white] = term.queens.map(|queens| queens[1]);
        let pinned_queens = if black >= white { [pinned.min(black), 0] } else { [0, pinned.min(white)] };
        Self { band: 1, span: LANES, pass_queens, pinned_queens }
    }

    /// With less, a term has no shape.
    pub(super) fn least_bytes(grid: &Grid, term: &Term) -> f64 {
        Self::smallest(grid, term, MAX_PINNED_QUEENS).bytes(grid, term)
    }

    /// The best shape with `pinned` pinned queens within `bytes`, if there is one.
    pub(super) fn within(grid: &Grid, term: &Term, pinned: u32, bytes: f64) -> Option<Self> {
        let smallest = Self::smallest(grid, term, pinned);
        let blocks = widest(term).div_ceil(LANES);
        (1..=blocks).find_map(|parts| {
            let span = blocks.div_ceil(parts) * LANES;
            let least = if span == LANES { 1 } else { GOOD_BAND };
            let mut shapes = (least..=WIDEST_BAND).rev().map(|band| Self { band, span, ..smallest });
            shapes.find(|shape| shape.bytes(grid, term) <= bytes)
        })
    }

    /// Whether a tile has all of the term's columns and placements.
    pub(super) fn is_whole(&self, term: &Term) -> bool {
        self.span >= widest(term) && self.pinned_queens == [0; 2]
    }

    /// About the most memory that a thread takes for such tiles.
    pub(super) fn bytes(&self, grid: &Grid, term: &Term) -> f64 {
        let block = size_of::<Block>() as f64;
        let band = self.band.min(term.even_rows.len());
        let sets = term.columns.each_ref().map(|sets| sets.len().min(self.span));
        let [b, d] = sets.map(|sets| sets.next_multiple_of(LANES) as f64);
        let stored = band as f64 * b * d * if self.pass_queens[0] > 0 { 2.0 } else { 1.0 };
        let [mut tables, mut lists, mut work] = [0.0f64; 3];
        for (colour, lanes) in [d, b].into_iter().enumerate() {
            let [streamed, tabled] = term.queens[colour];
            let side = f64::from(grid.columns[colour].count_ones().max(1));
            let pass_queens = self.pass_queens[colour];
            let diagonals = f64::from(2 * grid.size + 1) * block;
            // A pinned queen's likeliest column has about twice its share of a lane.
            let kept: f64 =
                (0..self.pinned_queens[colour]).map(|pin| (2.0 / f64::from(tabled - pin)).min(1.0)).product();
            let listed = mean_placements(grid, tabled) * kept;
            tables += lanes / LANES as f64 * depth(listed) * diagonals;
            lists = lists.max(lanes.min(WINDOW as f64) * listed * 2.0 * 8.0 * 2.0);

            let batch = band.min(MAX_COUNTERS / sets[colour]) as f64;
            let narrowed =
                depth(survivors(grid, term, colour, pass_queens) * kept) * side * side * block * 3.0;
            let records =
                sets[colour] as f64 * mean_placements(grid, streamed) / side.powi(pass_queens as i32);
            let tails = side.powi(streamed.min(3) as i32) * 16.0 * 3.0;
            work = work
                .max(narrowed + batch * (records * RECORD_BYTES * 2.0 + tails + sets[colour] as f64 * block));
        }
        FIXED_BYTES + stored + tables + lists + work
    }
}

const FIXED_BYTES: f64 = 256e3;
/// With a share of the keys' bytes, and room for the estimate's error.
const RECORD_BYTES: f64 = 12.0;

fn widest(term: &Term) -> usize {
    term.columns[0].len().max(term.columns[1].len())
}

/// About the memory that the streams of `sets` sets A take, if they are kept for all C.
pub(super) fn stream_bytes(grid: &Grid, term: &Term, sets: usize) -> f64 {
    let records = [0, 1]
        .map(|colour| term.columns[colour].len() as f64 * mean_placements(grid, term.queens[colour][0]));
    sets as f64 * (records[0] + records[1]) * RECORD_BYTES
}
