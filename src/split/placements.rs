//! Lists the placements of one quarter on given rows and columns.

use crate::plan::grid::{Grid, Taken, bits};
use crate::runtime::Poll;
use crate::{Result, memory};

/// The partial placements that are extended at a time. Breadth first, the loops have no branch to mispredict.
const BREADTH: usize = 512;

/// Queens on some of the rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub(crate) diagonals: u64,
    free_columns: u32,
    /// Which of the column sets it is on.
    pub(crate) set: u32,
}

/// One row's step of the search.
struct Step {
    open: u32,
    /// By column.
    diagonals: [u64; 32],
    placements: Vec<Placement>,
}

/// Lists the ways to add a queen on each of some rows.
pub(crate) struct Lister {
    taken: Taken,
    steps: Vec<Step>,
}

impl Lister {
    /// The queens `taken`, and all to come, must be on one colour.
    pub(crate) fn new(grid: &Grid, rows: u32, taken: Taken) -> Self {
        let step = |row| Step {
            open: grid.open(row, taken),
            diagonals: std::array::from_fn(|column| {
                grid.with_queen(Taken::default(), row, column as u32).diagonals()
            }),
            placements: Vec::new(),
        };
        // Neighbouring rows clash most, and central ones have the most neighbours.
        Self { taken, steps: grid.inwards(rows).rev().map(step).collect() }
    }

    /// Hands `visit` the placements on each of `column_sets` in turn, some at a time. Their diagonals
    /// are those of the added queens alone.
    pub(crate) fn list(
        &mut self,
        column_sets: &[u32],
        poll: Poll<'_>,
        visit: &mut dyn FnMut(&[Placement]) -> Result<()>,
    ) -> Result<()> {
        let empty = |(set, columns): (u32, &u32)| Placement {
            diagonals: 0,
            free_columns: columns & !self.taken.columns,
            set,
        };
        let starts: Vec<Placement> = (0..).zip(column_sets).map(empty).collect();
        extend(&starts, &mut self.steps, poll, visit)
    }
}

fn extend(
    placements: &[Placement],
    steps: &mut [Step],
    poll: Poll<'_>,
    visit: &mut dyn FnMut(&[Placement]) -> Result<()>,
) -> Result<()> {
    let Some((step, later)) = steps.split_first_mut() else { return visit(placements) };
    for placements in placements.chunks(BREADTH) {
        poll.check()?;
        memory::grow(&mut step.placements, placements.len() * (later.len() + 1), Placement::default())?;
        let (extended, mut count) = (&mut step.placements[..], 0);
        for &Placement { diagonals, free_columns, set } in placements {
            for column in bits(free_columns & step.open) {
                let own = step.diagonals[column as usize % 32];
                extended[count] =
                    Placement { diagonals: diagonals | own, free_columns: free_columns ^ 1 << column, set };
                count += usize::from(diagonals & own == 0);
            }
        }
        extend(&extended[..count], later, poll, visit)?;
    }
    Ok(())
}

impl Grid {
    /// The number of ways to add queens to `taken` on two quarters of one colour, each given as its
    /// rows and columns, by testing every pair of placements.
    pub(crate) fn count_pairs(&self, quarters: [(u32, u32); 2], taken: Taken, poll: Poll<'_>) -> Result<u64> {
        let [(first_rows, first_columns), (second_rows, second_columns)] = quarters;
        let (mut firsts, mut pairs) = (Vec::new(), 0);
        Lister::new(self, first_rows, taken).list(&[first_columns], poll, &mut |placements| {
            placements.iter().try_for_each(|placement| memory::push(&mut firsts, placement.diagonals))
        })?;
        Lister::new(self, second_rows, taken).list(&[second_columns], poll, &mut |placements| {
            for second in placements {
                pairs += firsts.iter().filter(|&first| first & second.diagonals == 0).count() as u64;
            }
            Ok(())
        })?;
        Ok(pairs)
    }
}
