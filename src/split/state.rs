//! Plain backtracking within one state. It finds single solutions, and checks a few counts of every tile.

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::frame::Taken;
use super::tuning::{PRICES, SPOT_SHARE};
use crate::plan::Strip;
use crate::plan::grid::{MAX_SIZE, bits};
use crate::runtime::Poll;
use crate::{Error, Result};

/// The most counts of a tile that are checked.
const SPOTS: usize = 4;

/// One of a strip's states.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) window: usize,
    /// The indices of its sets A, B and D.
    pub(super) sets: [usize; 3],
}

/// One colour's count of a state, as backtracking found it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) state: State,
    pub(super) colour: usize,
    count: u128,
}

impl Spot {
    /// Counts a few random states that have a weight, in a small share of the `nanos` that the strip will take.
    pub(super) fn some_of(strip: &Strip<'_>, nanos: f64, poll: Poll<'_>) -> Result<Vec<Self>> {
        let rows = strip.windows[0].odd_rows[0] ^ strip.windows[0].even_rows[0].0[0] << 12;
        let mut random = ChaCha8Rng::seed_from_u64(u64::from(rows) << 32 | u64::from(strip.columns[0][0][0]));
        let mut below = |count: usize| random.next_u32() as usize % count;
        let (mut steps, mut spots) = ((SPOT_SHARE * nanos / PRICES.step) as u64, Vec::new());
        for _ in 0..16 * SPOTS {
            let state = State { window: below(strip.windows.len()), sets: strip.extent().map(&mut below) };
            let ([a, b, d], window) = (state.sets, &strip.windows[state.window]);
            if window.even_rows[a].1 == 0 || window.factors[0][b] == [0; 2] || window.factors[1][d] == [0; 2]
            {
                continue;
            }
            // The colour with fewer queens is quicker, so it has the first turn.
            let lighter = usize::from(strip.queens[1] < strip.queens[0]);
            let mut search = Search { left: u128::MAX, steps, rows: &mut [], poll };
            let colour = lighter ^ (spots.len() % 2);
            search.run(strip, state, colour)?;
            steps = search.steps;
            if steps == 0 {
                break;
            }
            spots.push(Self { state, colour, count: u128::MAX - search.left });
            if spots.len() == SPOTS {
                break;
            }
        }
        Ok(spots)
    }

    /// Says what is wrong, unless a join has found the same count.
    pub(super) fn disagreement(&self, joined: u64) -> Option<String> {
        (u128::from(joined) != self.count)
            .then(|| format!("counted {joined} placements where backtracking finds {}", self.count))
    }
}

impl State {
    /// Puts a colour's queens in `rows`, as its pair of placements number `index` has them.
    pub(super) fn place(
        self,
        strip: &Strip<'_>,
        colour: usize,
        index: u128,
        rows: &mut [u32],
        poll: Poll<'_>,
    ) -> Result<()> {
        let is_found = Search { left: index, steps: u64::MAX, rows, poll }.run(strip, self, colour)?;
        is_found
            .then_some(())
            .ok_or_else(|| Error::Internal("a bug in the nqueens library: a state lacks a solution".into()))
    }
}

/// Moves bit i of a word to bit 2i.
fn every_other(word: u32) -> u32 {
    [8, 4, 2, 1].iter().fold(word, |word, step| (word | word << step) & (u32::MAX / ((1 << step) + 1)))
}

struct Search<'a, 'b> {
    /// The pairs that it has yet to pass over.
    left: u128,
    /// It gives up when these have run out.
    steps: u64,
    rows: &'a mut [u32],
    poll: Poll<'b>,
}

impl Search<'_, '_> {
    /// Returns whether it has come to the pair.
    fn run(&mut self, strip: &Strip<'_>, state: State, colour: usize) -> Result<bool> {
        let ([a, b, d], window) = (state.sets, &strip.windows[state.window]);
        let (rows, columns) =
            ([window.even_rows[a].0, window.odd_rows], [strip.columns[0][b], strip.columns[1][d]]);
        // A window's rows may be slid down, and its first one is then the board's.
        let first_row =
            |parity: usize| 2 * (rows[parity][0] | rows[parity][1]).trailing_zeros() + parity as u32;
        let top = if strip.grid.is_plain() { first_row(0).min(first_row(1)) } else { 0 };
        let (mut choices, mut queens) = ([(0, 0); MAX_SIZE as usize], 0);
        for parity in 0..2 {
            for row in bits(rows[parity][colour]) {
                let open = strip.grid.open(colour, parity, row) & columns[parity ^ colour][colour];
                choices[queens] = (2 * row + parity as u32 - top, every_other(open) << (parity ^ colour));
                queens += 1;
            }
        }
        self.extend(&choices[..queens], Taken::default())
    }

    /// `choices` has each empty row with its columns.
    fn extend(&mut self, choices: &[(u32, u32)], taken: Taken) -> Result<bool> {
        let Some((&(row, columns), later)) = choices.split_first() else {
            let is_found = self.left == 0;
            self.left = self.left.saturating_sub(1);
            return Ok(is_found);
        };
        let Some(steps) = self.steps.checked_sub(1) else { return Ok(false) };
        self.steps = steps;
        if steps.is_multiple_of(1 << 16) {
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
