//! The moment bound, which `docs/algorithm.md` proves. Distances from the centre are in half squares
//! here, so moments are four times those of the proof.

use super::grid::{Grid, bits};
use super::term::{Lines, Term};

fn moment(size: u32, lines: impl Iterator<Item = u32>) -> u32 {
    lines.map(|line| (2 * line + 1).abs_diff(size).pow(2)).sum()
}

/// The least moment of the rows and columns of this many queens on one colour.
pub(crate) fn needed(queens: u32) -> u32 {
    4 * (queens.pow(3) - queens) / 3
}

/// Whether `queens` queens might fit on one colour.
pub(crate) fn one_colour_holds(size: u32, queens: u32) -> bool {
    needed(queens) <= 2 * moment(size, (0..queens).map(|rank| rank / 2))
}

/// The term without the sets that fall short of the bound even beside the best of the other three lists.
pub(crate) fn without_empty_sets(grid: &Grid, term: &Term) -> Term {
    let queens = term.queens.map(|[even, odd]| even + odd);
    let colour = usize::from(queens[1] > queens[0]);
    let lists = [
        (&term.even_rows, grid.rows[0]),
        (&term.odd_rows, grid.rows[1]),
        (&term.columns[0], grid.columns[0]),
        (&term.columns[1], grid.columns[1]),
    ];
    let moment_of = |set: &Lines, free| moment(grid.size, bits(set.of_colour(colour, free)));
    let best = lists.map(|(sets, free)| sets.iter().map(|set| moment_of(set, free)).max().unwrap_or(0));
    let [even_rows, odd_rows, b, d] = std::array::from_fn(|list| {
        let (sets, free) = lists[list];
        let others = best.iter().sum::<u32>() - best[list];
        sets.iter().filter(|set| moment_of(set, free) + others >= needed(queens[colour])).copied().collect()
    });
    Term { even_rows, odd_rows, columns: [b, d], ..*term }
}
