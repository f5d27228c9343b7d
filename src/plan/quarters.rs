//! The plans of a count by square. Only streamed queens can be told apart, so each quarter of the board gets a plan
//! in which it is streamed, and which uses only the symmetries that keep it. `docs/sampling.md` has the proof.

use super::bound::one_colour_holds;
use super::grid::{Grid, reversed};
use super::term::{LineSet, Symmetry, Term};
use super::units::Plan;
use crate::board::Remainder;
use crate::{Board, Result, Square};

pub(crate) struct QuarterPlan {
    pub(crate) plan: Plan,
    /// The colour whose even rows are the quarter, in the plan's grid.
    pub(crate) colour: usize,
    /// How many quarters it stands for.
    pub(crate) images: u32,
}

impl QuarterPlan {
    /// The plans that a board needs: if it is plain, for one quarter of each kind that the symmetries leave, and otherwise
    /// for all four.
    pub(crate) fn all(board: &Board, free: &Remainder) -> Result<Vec<Self>> {
        // The parity of its rows and of its columns, and its images.
        let quarters: &[(usize, usize, u32)] = match (board.is_plain(), board.size() % 2) {
            (true, 0) => &[(0, 0, 4)],
            (true, _) => &[(0, 0, 1), (0, 1, 2), (1, 1, 1)],
            (false, _) => &[(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)],
        };
        let grids = [false, true].map(|is_flipped| grid_of(board, free, is_flipped));
        let plan_of = |&(row_parity, colour, images): &(usize, usize, u32)| {
            let grid = grids[row_parity].clone();
            let lines = [grid.rows[1], grid.columns[colour], grid.columns[1 - colour]];
            let plan = Plan::amended(grid, Symmetry::None, 1, |terms| {
                terms.retain(|term| {
                    term.queens.iter().all(|[even, odd]| one_colour_holds(board.size(), even + odd))
                });
                for term in terms.iter_mut().filter(|_| board.is_plain()) {
                    use_symmetries(term, colour, lines, board.size() % 2 == 1, row_parity == colour);
                }
            })?;
            Ok(Self { plan, colour, images })
        };
        quarters.iter().map(plan_of).collect()
    }

    /// The board's square for a row and a column of the quarter.
    pub(crate) fn square(&self, row: u32, column: u32) -> Square {
        Square { row: self.plan.board_row(2 * row), column: 2 * column + self.colour as u32 }
    }
}

/// A plain board's grid stays plain, though it may have gained an empty row and column.
fn grid_of(board: &Board, free: &Remainder, is_flipped: bool) -> Grid {
    let restricted = Grid::restricted(board.size(), free, is_flipped);
    let mut plain = Grid::plain(restricted.size);
    (plain.rows, plain.columns, plain.is_flipped) = (restricted.rows, restricted.columns, is_flipped);
    if board.is_plain() { plain } else { restricted }
}

/// `lines` are all odd rows, all of the quarter's columns, and all other columns.
fn use_symmetries(term: &mut Term, colour: usize, lines: [u32; 3], can_reflect: bool, can_transpose: bool) {
    let amend = |sets: &mut Vec<LineSet>, all: u32, is_halved: bool, is_classed: bool| {
        sets.retain_mut(|set| {
            let word = set.word >> (all.trailing_zeros() % 32);
            let image = if can_reflect { reversed(word, all.count_ones()) } else { word };
            set.class = if is_classed { word.min(image) + 1 } else { 0 };
            set.images = 1 + u32::from(is_halved && word != image);
            !is_halved || word <= image
        });
        sets.sort_unstable_by_key(|set| (set.class, set.code));
    };
    amend(&mut term.odd_rows, lines[0], true, can_transpose);
    amend(&mut term.columns[colour], lines[1], true, false);
    amend(&mut term.columns[1 - colour], lines[2], false, can_transpose);
    term.odd_rows.reverse();
}
