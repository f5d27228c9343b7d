//! The moment bound on single states, for the colour with more queens. `docs/gpu.md` proves it.
//!
//! Distances from the centre are in half squares, so moments are four times those of the proof.

use crate::plan::bound::needed;
use crate::plan::grid::{Grid, bits};
use crate::plan::term::{Lines, Term};

pub(super) struct Bound<'a> {
    grid: &'a Grid,
    colour: usize,
    queens: i32,
}

impl<'a> Bound<'a> {
    pub(super) fn new(grid: &'a Grid, term: &Term) -> Self {
        let [black, white] = term.queens.map(|[even, odd]| (even + odd) as i32);
        Self { grid, colour: usize::from(white > black), queens: black.max(white) }
    }

    fn offsets(&self, set: Lines, parity: usize) -> impl Iterator<Item = i32> + use<> {
        let size = self.grid.size as i32;
        bits(set.of_colour(self.colour, self.grid.rows[parity])).map(move |line| 2 * line as i32 + 1 - size)
    }

    /// The sum of the squared distances from the centre, for a set of rows or columns of this parity.
    pub(super) fn moment(&self, set: Lines, parity: usize) -> i32 {
        self.offsets(set, parity).map(|offset| offset * offset).sum()
    }

    /// The least sum of the four moments of a state that holds a solution.
    pub(super) fn least_moment(&self) -> i32 {
        needed(self.queens as u32) as i32
    }

    /// The least sum of the moments of B and D in a state with these rows that holds a solution.
    pub(super) fn columns_need(&self, a: Lines, c: Lines) -> i32 {
        let off_centre: i32 = self.offsets(a, 0).chain(self.offsets(c, 1)).sum();
        self.least_moment() - self.moment(a, 0) - self.moment(c, 1) + off_centre.pow(2) / self.queens.max(1)
    }

    /// About the share of the term's states that the bound rules out.
    pub(super) fn share_ruled_out(&self, term: &Term) -> f64 {
        const SAMPLES: usize = 1000;
        let is_ruled_out = |&sample: &usize| {
            let pick = |sets: &[Lines], prime: usize| sets[sample * prime % sets.len()];
            let need = self.columns_need(pick(&term.even_rows, 7919), pick(&term.odd_rows, 6007));
            self.moment(pick(&term.columns[0], 4099), 0) + self.moment(pick(&term.columns[1], 2503), 1) < need
        };
        (0..SAMPLES).filter(is_ruled_out).count() as f64 / SAMPLES as f64
    }
}
