//! Finds one of the pairs of placements that a state has in one colour.

use crate::plan::grid::{Grid, MAX_SIZE, bits};
use crate::runtime::Poll;
use crate::split::frame::Taken;
use crate::{Error, Result};

/// Puts a colour's queens in `rows`, as its pair number `index` has them. `lines` has words of its even and odd rows,
/// and then of its even and odd columns. The rows may be slid, so that `top` is the board's first.
pub(super) fn place(
    (grid, colour): (&Grid, usize),
    ([even_rows, odd_rows, even_columns, odd_columns], top): ([u32; 4], u32),
    index: u128,
    rows: &mut [u32],
    poll: Poll<'_>,
) -> Result<()> {
    let (mut choices, mut queens) = ([(0, 0); MAX_SIZE as usize], 0);
    for (parity, word) in [even_rows, odd_rows].into_iter().enumerate() {
        let column_parity = parity ^ colour;
        for row in bits(word) {
            let open = grid.open(colour, parity, row) & [even_columns, odd_columns][column_parity];
            choices[queens] = (2 * row + parity as u32 - top, every_other(open) << column_parity);
            queens += 1;
        }
    }
    let mut search = PairSearch { left: index, steps: 0, rows, poll };
    let is_found = search.extend(&choices[..queens], Taken::default())?;
    is_found
        .then_some(())
        .ok_or_else(|| Error::Internal("a bug in the nqueens library: a state lacks a solution".into()))
}

/// Moves bit i of a word to bit 2i.
fn every_other(word: u32) -> u32 {
    [8, 4, 2, 1].iter().fold(word, |word, step| (word | word << step) & (u32::MAX / ((1 << step) + 1)))
}

struct PairSearch<'a, 'b> {
    /// The pairs that it has yet to pass over.
    left: u128,
    steps: u16,
    rows: &'a mut [u32],
    poll: Poll<'b>,
}

impl PairSearch<'_, '_> {
    /// `choices` has each empty row with its columns. Returns whether it has come to the pair.
    fn extend(&mut self, choices: &[(u32, u32)], taken: Taken) -> Result<bool> {
        let Some((&(row, columns), later)) = choices.split_first() else {
            let is_found = self.left == 0;
            self.left = self.left.saturating_sub(1);
            return Ok(is_found);
        };
        self.steps = self.steps.wrapping_add(1);
        if self.steps == 0 {
            self.poll.check()?;
        }
        for column in taken.spared(row, columns) {
            if self.extend(later, taken.with_queen(row, column))? {
                self.rows[column as usize] = row;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
