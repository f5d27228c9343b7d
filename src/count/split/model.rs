//! Rough sizes and times. They steer batching, memory and progress, and never a result.

use crate::count::grid::Grid;
use crate::count::kernel::{LANES, SLOTS};
use crate::count::plan::Unit;
use crate::count::term::Term;

/// The mean number of placements of `queens` queens on given rows and columns of one quarter.
pub(crate) fn mean_placements(grid: &Grid, queens: u32) -> f64 {
    let side = (f64::from(grid.size) / 2.0).max(3.0);
    let clash = (4.0 * side - 2.0) / (3.0 * side * (side - 1.0));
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
