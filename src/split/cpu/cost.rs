//! How long a window takes on a core, and so which join is quicker.

use super::budget::Allowance;
use super::{lists, tables};
use crate::plan::Strip;
use crate::plan::grid::Grid;
use crate::split::model::{Extent, Sizes};
use crate::split::tuning::{PRICES, Prices, RESTRICTED_SHARE, list_factor};
use crate::{JoinKind, Kernel};

/// The windows of one term, by a model.
#[derive(Clone, Copy)]
pub(crate) struct Windows<'a> {
    pub(crate) grid: &'a Grid,
    /// By colour, the queens on even rows and on odd rows.
    pub(crate) queens: [[u32; 2]; 2],
    /// The join that the user has asked for.
    pub(crate) join: JoinKind,
    pub(crate) kernel: Kernel,
    pub(crate) prices: &'a Prices,
}

impl<'a> Windows<'a> {
    pub(super) fn of(strip: &Strip<'a>, &Allowance { join, kernel, .. }: &Allowance) -> Self {
        Self { grid: strip.grid, queens: strip.queens, join, kernel, prices: &PRICES }
    }

    /// The join that fills one colour's planes, and its nanoseconds, with so many sets A, B and D.
    pub(super) fn join(&self, colour: usize, sets: [usize; 3]) -> (JoinKind, f64) {
        let sizes = Sizes::new(self.grid, colour, self.queens[colour], 0);
        let extent = Extent::typical(self.grid, colour, sets);
        let by_lists =
            || (JoinKind::Lists, list_factor(self.kernel) * lists::nanos(self.prices, &sizes, extent));
        let by_tables = || (JoinKind::Tables, self.share() * tables::nanos(self.prices, &sizes, extent));
        let (join, nanos) = match self.join {
            JoinKind::Lists => by_lists(),
            JoinKind::Tables => by_tables(),
            JoinKind::Auto => std::cmp::min_by(by_tables(), by_lists(), |x, y| x.1.total_cmp(&y.1)),
        };
        (join, nanos + self.share() * extent.lanes * sizes.placements[1] * self.prices.placement)
    }

    /// The nanoseconds of one that shares no plane.
    pub(crate) fn nanos(&self, sets: [usize; 3]) -> f64 {
        let states: f64 = sets.iter().map(|&sets| sets as f64).product();
        let joins = self.join(0, sets).1 + self.join(1, sets).1;
        joins + self.share() * (self.prices.window + states * self.prices.state)
    }

    fn share(&self) -> f64 {
        if self.grid.is_plain() { 1.0 } else { RESTRICTED_SHARE }
    }
}

/// About the time of one window that shares no plane, with so many sets A, B and D, by the quicker joins.
pub(crate) fn nanos(grid: &Grid, queens: [[u32; 2]; 2], sets: [usize; 3]) -> f64 {
    Windows { grid, queens, join: JoinKind::Auto, kernel: Kernel::Avx2, prices: &PRICES }.nanos(sets)
}
