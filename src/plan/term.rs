//! The states with one number of queens on even rows and even columns, and their symmetry weights.
//! `docs/algorithm.md` proves the weights.

use super::bound::one_colour_holds;
use super::grid::{Grid, bits};

/// Which symmetries of the board a count uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    EvenBoard,
    OddBoard,
}

/// A set of rows or of columns, all of one parity, that the black queens take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    pub(crate) mask: u32,
    /// A bit for each free line of the parity, the most central one highest.
    pub(crate) code: u32,
    /// A state counts only if no set's class is above that of its odd rows.
    pub(crate) class: u32,
    /// How many sets it stands for: 2 if its mirror image is left out.
    pub(crate) images: u32,
}

impl Lines {
    /// The lines that `colour` takes, out of the `free` ones of this parity.
    pub(crate) fn of_colour(self, colour: usize, free: u32) -> u32 {
        if colour == 0 { self.mask } else { self.mask ^ free }
    }
}

/// A state is one set from each of the four lists.
#[derive(Debug)]
pub(crate) struct Term {
    pub(crate) symmetry: Symmetry,
    /// By colour, the queens on even rows and on odd rows.
    pub(crate) queens: [[u32; 2]; 2],
    /// A, by rising code.
    pub(crate) even_rows: Vec<Lines>,
    /// C, by falling class.
    pub(crate) odd_rows: Vec<Lines>,
    /// B and D, each by rising class.
    pub(crate) columns: [Vec<Lines>; 2],
}

impl Term {
    /// The terms that can hold a solution, by rising number of queens on even rows and even columns.
    pub(crate) fn all(grid: &Grid, symmetry: Symmetry) -> Vec<Self> {
        let [even_rows, odd_rows] = grid.rows.map(u32::count_ones);
        let queens = (0..=even_rows).filter_map(|even_even| {
            let odd_even = grid.columns[0].count_ones().checked_sub(even_even)?;
            Some([[even_even, odd_rows.checked_sub(odd_even)?], [even_rows - even_even, odd_even]])
        });
        queens
            .filter(|[black, white]| symmetry != Symmetry::EvenBoard || black[0] >= white[0])
            .filter(|colours| colours.iter().all(|[even, odd]| one_colour_holds(grid.size, even + odd)))
            .map(|queens| Self::new(grid, symmetry, queens))
            .collect()
    }

    fn new(grid: &Grid, symmetry: Symmetry, queens: [[u32; 2]; 2]) -> Self {
        let sets = |free: [u32; 2], parity: usize, halved: bool| {
            let order: Vec<u32> = grid.inwards(free[parity]).collect();
            let every = (1u32 << order.len()) - 1;
            let codes = (0..=every).filter(|code| code.count_ones() == queens[0][parity]);
            let sets = codes.filter_map(|code| {
                let mask = bits(code).map(|bit| 1 << order[bit as usize]).sum();
                // The code of the set that a reflection puts in its place; one of another term ranks last.
                let image = match symmetry {
                    Symmetry::None => code,
                    Symmetry::EvenBoard if queens[0] == queens[1] => code ^ every,
                    Symmetry::EvenBoard => u32::MAX,
                    Symmetry::OddBoard => {
                        let mirrored = grid.reversed(mask);
                        order.iter().rev().fold(0, |code, line| code << 1 | mirrored >> line & 1)
                    }
                };
                let ordered =
                    symmetry == Symmetry::EvenBoard || symmetry == Symmetry::OddBoard && parity == 1;
                let class = if ordered { 1 + code.min(image) } else { 0 };
                let images = if halved && code != image { 2 } else { 1 };
                (!halved || code <= image).then_some(Lines { mask, code, class, images })
            });
            sets.collect::<Vec<_>>()
        };
        let mut odd_rows = sets(grid.rows, 1, true);
        odd_rows.reverse();
        let mut columns =
            [sets(grid.columns, 0, symmetry == Symmetry::OddBoard), sets(grid.columns, 1, false)];
        columns.iter_mut().for_each(|sets| sets.sort_by_key(|set| set.class));
        Self { symmetry, queens, even_rows: sets(grid.rows, 0, false), odd_rows, columns }
    }

    /// The sets B and D that count beside the odd rows `c`: a prefix of each list.
    pub(crate) fn columns_beside(&self, c: Lines) -> [&[Lines]; 2] {
        self.columns.each_ref().map(|sets| &sets[..sets.partition_point(|set| set.class <= c.class)])
    }

    /// The part of a state's weight that its rows decide: 0 if it does not count, and at most 4.
    pub(crate) fn row_weight(&self, a: Lines, c: Lines) -> u32 {
        let stands_for_half_turn = self.symmetry == Symmetry::EvenBoard && a.class < c.class;
        if a.class > c.class { 0 } else { c.images << u32::from(stands_for_half_turn) }
    }

    /// The rest of a state's weight, at most 4. Of D it needs only whether its class is below that of `c`.
    pub(crate) fn column_weight(b: Lines, d_is_below: bool, c: Lines) -> u32 {
        b.images << u32::from(b.class < c.class && d_is_below)
    }
}
