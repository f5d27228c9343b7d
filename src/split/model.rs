//! Rough sizes and times. They steer keys, tiles, memory and progress, and never a result.

use super::join::Join;
use super::tuning::POSED;
use crate::plan::grid::{Grid, bits};

/// The sizes in one colour's join.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    side: f64,
    /// The chance that two queens of a quarter, on different rows and columns, share no diagonal.
    apart: f64,
    /// The columns that a streamed queen can choose from.
    pub(super) columns: f64,
    /// Streamed, and in the table.
    pub(super) queens: [u32; 2],
    /// The mean number on one set of rows and one of columns: streamed, and in the table.
    pub(super) placements: [f64; 2],
}

/// How much one join has to do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The sets of even rows.
    pub(super) sets: f64,
    /// The labels that a mean lane meets.
    pub(super) labels: f64,
    pub(super) lanes: f64,
}

impl Extent {
    pub(super) fn of(join: &Join<'_>) -> Self {
        let labels = join.layout.pairs() as f64 / join.layout.lanes.len() as f64;
        Self { sets: join.even_rows.len() as f64, labels, lanes: join.lanes() as f64 }
    }

    /// For one colour of a window with so many sets A, B and D.
    pub(super) fn typical(grid: &Grid, colour: usize, sets: [usize; 3]) -> Self {
        let ([sets, columns @ ..], [labels, lanes]) =
            (sets.map(|sets| sets as f64), if grid.is_plain() { POSED } else { [1.0; 2] });
        Self { sets, labels: labels * columns[colour], lanes: lanes * columns[1 - colour] }
    }
}

/// A key, or its first few queens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub(super) queens: u32,
    /// In how many ways they can stand.
    pub(super) nodes: f64,
    /// The mean number of a lane's placements that one of those spares.
    pub(super) survivors: f64,
    /// The share of the labels that has the columns of one of those.
    pub(super) label_share: f64,
}

impl Sizes {
    pub(super) fn new(grid: &Grid, colour: usize, queens: [u32; 2], reach: u32) -> Self {
        let side = (f64::from(grid.size) / 2.0).max(3.0);
        let apart = 1.0 - (4.0 * side - 2.0) / (3.0 * side * (side - 1.0));
        let placements = [0, 1].map(|parity| {
            let density = if grid.is_plain() { 1.0 } else { grid.density(colour, parity) };
            let (mut placements, mut spared) = (1.0, density);
            for placed in 1..=queens[parity] {
                (placements, spared) = (placements * f64::from(placed) * spared, spared * apart);
            }
            placements
        });
        let columns = f64::from(grid.columns[colour].count_ones().max(queens[0])) + 0.6 * f64::from(reach);
        Self { side, apart, columns, queens, placements }
    }

    pub(super) fn root(&self) -> Level {
        Level { queens: 0, nodes: 1.0, survivors: self.placements[1], label_share: 1.0 }
    }

    /// The level after one more queen, on a row that is `off_centre` even rows from the table's centre.
    pub(super) fn below(&self, level: Level, off_centre: f64) -> Level {
        let (placed, off_centre) = (f64::from(level.queens), off_centre / self.side);
        // A diagonal is taken in proportion to its length, whose mean falls towards the edge rows.
        let length = (0.75 - off_centre * off_centre).max(0.1);
        let taken = 2.0 * f64::from(self.queens[1]) * length / (2.0 * self.side - placed);
        Level {
            queens: level.queens + 1,
            nodes: level.nodes * (self.columns - placed) * self.apart.powi(level.queens as i32),
            survivors: level.survivors * (1.0 - taken).max(0.05).powi(2),
            label_share: level.label_share * (f64::from(self.queens[0]) - placed) / (self.columns - placed),
        }
    }

    /// The level of a key that leaves `tail` queens, on typical rows.
    pub(super) fn typical_leaf(&self, tail: u32) -> Level {
        (tail..self.queens[0]).fold(self.root(), |level, _| self.typical_below(level))
    }

    /// The level after one more queen, on a typical row of a key.
    pub(super) fn typical_below(&self, level: Level) -> Level {
        self.below(level, 0.15 * self.side)
    }
}

/// Tells how the choice of even rows changes the length of a join's lists. Queens on near rows clash most, and a
/// list's length is within some 5% of a constant times e to the power of a sum over its rows' distances.
pub(super) struct Spread {
    /// By even row, the sum of its distances from the odd rows.
    from_odd_rows: [f64; 32],
    /// The sum of distances that makes a list e times as long. It falls as the diagonals fill up.
    scale: f64,
}

impl Spread {
    pub(super) fn new(join: &Join<'_>) -> Self {
        let odd_rows = || join.odd_rows.iter().flat_map(|set| bits(set.0)).map(|row| f64::from(row) + 0.5);
        let distances = |row: usize| odd_rows().map(|odd| (odd - row as f64).abs()).sum::<f64>();
        let (size, queens) = (f64::from(join.frame.grid.size), f64::from(join.queens[0] + join.queens[1]));
        Self {
            from_odd_rows: std::array::from_fn(|row| distances(row) / join.odd_rows.len() as f64),
            scale: (size * (size - queens) / 6.0).max(8.0),
        }
    }

    /// The length of the lists of these rows, in no unit, and that of the shortest with one row fewer.
    pub(super) fn lengths(&self, rows: u32) -> [f64; 2] {
        let (mut all, mut most) = (0.0, 0.0f64);
        for row in bits(rows) {
            let from_even_rows = f64::from(bits(rows).map(|other| row.abs_diff(other)).sum::<u32>());
            all += self.from_odd_rows[row as usize] + from_even_rows / 2.0;
            most = most.max(self.from_odd_rows[row as usize] + from_even_rows);
        }
        // `exp` would make static linking need the maths library.
        [all, all - most].map(|distances| (1.0 + distances / self.scale / 1024.0).powi(1024))
    }
}
