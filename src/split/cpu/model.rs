//! Rough sizes and times. They steer batching, memory and progress, and never a result.

use crate::plan::Unit;
use crate::plan::grid::Grid;
use crate::plan::term::Term;
use crate::split::kernel::{LANES, SLOTS};

/// For each layer of the table that is narrowed.
const NARROWING_CYCLES: f64 = 600.0;

/// The chance that two queens of a quarter, on different rows and columns, share a diagonal.
fn clash(grid: &Grid) -> f64 {
    let side = (f64::from(grid.size) / 2.0).max(3.0);
    (4.0 * side - 2.0) / (3.0 * side * (side - 1.0))
}

/// The mean number of placements of `queens` queens on given rows and columns of one quarter.
pub(crate) fn mean_placements(grid: &Grid, queens: u32) -> f64 {
    let clash = clash(grid);
    let density = grid.density();
    (0..queens).map(|placed| f64::from(placed + 1) * density * (1.0 - clash).powi(placed as i32)).product()
}

/// The mean number of a lane's placements that survive `key_queens` of the stream's queens.
pub(super) fn survivors(grid: &Grid, term: &Term, colour: usize, key_queens: u32) -> f64 {
    let queens = term.queens[colour][1];
    let diagonals = 0.75 * f64::from(grid.size);
    let spared =
        |placed| (1.0 - f64::from(queens) / (diagonals - f64::from(placed)).max(1.0)).max(0.0).powi(2);
    mean_placements(grid, queens) * (0..key_queens).map(spared).product::<f64>()
}

/// The layers of a table whose lanes hold `mean` placements on average.
pub(super) fn depth(mean: f64) -> f64 {
    ((1.5 * mean + 2.5 * mean.sqrt()) / SLOTS as f64 + 0.5).max(1.0)
}

/// The costs of one colour's join.
pub(super) struct Model {
    size: f64,
    columns: f64,
    clash: f64,
    queens: [u32; 2],
    placements: [f64; 2],
}

impl Model {
    pub(super) fn new(grid: &Grid, term: &Term, colour: usize) -> Self {
        let queens = term.queens[colour];
        let columns = f64::from(grid.columns[colour].count_ones());
        let placements = queens.map(|queens| mean_placements(grid, queens));
        Self { size: f64::from(grid.size), columns, clash: clash(grid), queens, placements }
    }

    /// For one block of lanes, the cycles that the tables of a key take, and those of each set's records.
    pub(super) fn key_costs(&self, key_rows: impl Iterator<Item = u32>, labels: usize) -> [f64; 2] {
        let (mut survivors, mut tables, mut narrowing, mut tail) =
            (self.placements[1], 1.0, 0.0, self.queens[0]);
        for (placed, row) in (0..).zip(key_rows) {
            // A diagonal is taken in proportion to its length, whose mean falls towards the edge rows.
            let off_centre = (f64::from(row) + 0.5) / self.size - 0.5;
            let taken = 2.0 * f64::from(self.queens[1]) * (0.75 - off_centre * off_centre)
                / (self.size - f64::from(placed));
            tables *= (self.columns - f64::from(placed)) * (1.0 - self.clash).powi(placed);
            narrowing += tables * NARROWING_CYCLES * depth(survivors);
            survivors *= (1.0 - taken).max(0.0).powi(2);
            tail -= 1;
        }
        let per_record = 4.0 + (0.8 + 0.4 * f64::from(tail)) * depth(survivors);
        [narrowing, labels as f64 * self.placements[0] * per_record]
    }
}

/// About the nanoseconds that a unit takes on one core.
pub(crate) fn cost(grid: &Grid, unit: &Unit<'_>) -> f64 {
    let [rows, b, d] = unit.extent();
    let colour_cost = |colour: usize, labels: usize, lanes: usize| {
        let [streamed, tabled] = unit.term.queens[colour];
        let per_record = 0.7 + 1.0 * depth(survivors(grid, unit.term, colour, streamed.saturating_sub(3)));
        let per_label = 3.0 + mean_placements(grid, streamed) * per_record;
        (rows * labels * lanes.div_ceil(LANES)) as f64 * per_label
            + lanes as f64 * mean_placements(grid, tabled) * 25.0
    };
    2000.0 + colour_cost(0, b, d) + colour_cost(1, d, b)
}
