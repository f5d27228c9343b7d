//! The moment bound, which `docs/algorithm.md` proves. Distances are in half squares here, so moments are
//! four times those of the proof.

use super::grid::bits;
use super::strip::Strip;
use crate::{Result, memory};

/// The sum of the squared distances of some lines from the centre of the board.
fn moment(size: u32, lines: impl Iterator<Item = u32>) -> u32 {
    lines.map(|line| (2 * line + 1).abs_diff(size).pow(2)).sum()
}

/// The moment of some lines about their own mean, rounded up. Shifting or mirroring them does not change it.
fn spread(lines: impl Iterator<Item = u32>) -> u32 {
    let [count, sum, squares] =
        lines.fold([0, 0, 0], |[count, sum, squares], line| [count + 1, sum + line, squares + line * line]);
    4 * squares - 4 * sum * sum / count.max(1)
}

fn lines(word: u32, parity: usize) -> impl Iterator<Item = u32> {
    bits(word).map(move |bit| 2 * bit + parity as u32)
}

/// The least moment of the rows and columns of this many queens on one colour.
fn needed(queens: u32) -> u32 {
    4 * (queens.pow(3) - queens) / 3
}

/// Whether `queens` queens might fit on one colour.
pub(super) fn one_colour_holds(size: u32, queens: u32) -> bool {
    needed(queens) <= 2 * moment(size, (0..queens).map(|rank| rank / 2))
}

/// Takes the weight from each set that falls short of the bound even beside the best of the other lists.
pub(super) fn drop_empty_sets(strip: &mut Strip<'_>) -> Result<()> {
    let queens = strip.queens.map(|[even, odd]| even + odd);
    let colour = usize::from(queens[1] > queens[0]);
    let (size, needed) = (strip.grid.size, needed(queens[colour]));
    let moments = |parity: usize| {
        memory::collect(strip.columns[parity].iter().map(|set| moment(size, lines(set[colour], parity))))
    };
    let columns = [moments(0)?, moments(1)?];
    for window in &mut strip.windows {
        let best_columns = [0, 1].map(|parity| {
            let weighted = columns[parity].iter().zip(&window.factors[parity]).filter(|set| *set.1 != [0; 2]);
            weighted.map(|set| *set.0).max().unwrap_or(0)
        });
        let mut best_rows = 0;
        for (set, weight) in window.even_rows.iter_mut().filter(|set| set.1 > 0) {
            let rows = spread(lines(set[colour], 0).chain(lines(window.odd_rows[colour], 1)));
            best_rows = best_rows.max(rows);
            if rows + best_columns[0] + best_columns[1] < needed {
                *weight = 0;
            }
        }
        for parity in 0..2 {
            for (factor, own) in window.factors[parity].iter_mut().zip(&columns[parity]) {
                if best_rows + own + best_columns[1 - parity] < needed {
                    *factor = [0; 2];
                }
            }
        }
    }
    Ok(())
}
