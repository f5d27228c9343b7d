//! What an engine is asked to compute. It holds sets and weights, and nothing of the plan that made it.

use std::array::from_fn;

use super::bound::drop_empty_sets;
use super::grid::Grid;
use crate::{Result, memory};

/// The lines of one parity that each colour takes, as words.
pub(crate) type Colouring = [u32; 2];

/// A column set's part in a weight: the dot product of B's and D's multiplies that of the rows.
/// A set whose factor is zero is not in the window's states.
pub(crate) type Factor = [u8; 2];

/// A request for one sum of weight * black * white for each window. The windows are computed together,
/// since those with the same rows in a colour have the same counts in it.
#[derive(Clone, Debug)]
pub(crate) struct Strip<'a> {
    pub(crate) grid: &'a Grid,
    /// By colour, the queens on even rows and on odd rows.
    pub(crate) queens: [[u32; 2]; 2],
    /// The sets B and the sets D.
    pub(crate) columns: [Vec<Colouring>; 2],
    pub(crate) windows: Vec<Window>,
}

/// The states of one set C. On a plain board its rows may be shifted off the board, or mirrored.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub(crate) odd_rows: Colouring,
    /// The sets A, each with its weight, which may be 0. Every window of a strip has as many, and those at
    /// one index have most rows in common.
    pub(crate) even_rows: Vec<(Colouring, u32)>,
    /// The factor of each of the strip's sets B, and of each of its sets D.
    pub(crate) factors: [Vec<Factor>; 2],
}

impl Strip<'_> {
    /// How many sets A, B and D it has.
    pub(crate) fn extent(&self) -> [usize; 3] {
        let even_rows = self.windows.first().map_or(0, |window| window.even_rows.len());
        [even_rows, self.columns[0].len(), self.columns[1].len()]
    }

    /// The strip with only some of its sets A, B and D, given by their indices.
    pub(crate) fn part(&self, [a, b, d]: [&[usize]; 3]) -> Result<Self> {
        fn picked<T: Copy>(items: &[T], indices: &[usize]) -> Result<Vec<T>> {
            memory::collect(indices.iter().map(|&index| items[index]))
        }
        let window = |window: &Window| {
            Ok(Window {
                odd_rows: window.odd_rows,
                even_rows: picked(&window.even_rows, a)?,
                factors: [picked(&window.factors[0], b)?, picked(&window.factors[1], d)?],
            })
        };
        Ok(Self {
            columns: [picked(&self.columns[0], b)?, picked(&self.columns[1], d)?],
            windows: memory::try_collect(self.windows.iter().map(window))?,
            ..*self
        })
    }

    /// Two parts that each have half of one list's sets: of A, B or D for a `list` of 0, 1 or 2.
    /// `order` has that list's indices, those of the first part first.
    pub(crate) fn halves(&self, list: usize, order: &[usize]) -> Result<[Self; 2]> {
        let extent = self.extent();
        let all = memory::collect(0..extent.into_iter().fold(0, usize::max))?;
        let part =
            |half| self.part(from_fn(|other| if other == list { half } else { &all[..extent[other]] }));
        let (first, second) = order.split_at(order.len() / 2);
        Ok([part(first)?, part(second)?])
    }

    /// The strip without the sets that have no weight, or that the moment bound shows to hold no solution.
    pub(crate) fn without_empty_sets(mut self) -> Result<Self> {
        drop_empty_sets(&mut self)?;
        self.trimmed()
    }

    /// The strip without the sets that have no weight in any window.
    pub(crate) fn trimmed(&self) -> Result<Self> {
        let [a, b, d] = self.extent();
        let used = |sets: usize, has_weight: &dyn Fn(&Window, usize) -> bool| {
            memory::collect(
                (0..sets).filter(|&set| self.windows.iter().any(|window| has_weight(window, set))),
            )
        };
        self.part([
            &used(a, &|window, set| window.even_rows[set].1 > 0)?,
            &used(b, &|window, set| window.factors[0][set] != [0; 2])?,
            &used(d, &|window, set| window.factors[1][set] != [0; 2])?,
        ])
    }
}
