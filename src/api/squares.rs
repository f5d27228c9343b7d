//! Counts by square.

use super::count::Counter;
use super::proof;
use crate::backtrack::{self, FreeCounts, MAX_FREE_ROWS};
use crate::board::Remainder;
use crate::campaign::{for_each_portion, require_memory};
use crate::plan::QuarterPlan;
use crate::runtime::{Poll, Watch};
use crate::split::cpu::detail::count_squares;
use crate::{Board, Error, Method, Options, Plan, Result, Square, memory};

const OPERATION: &str = "a count by square";

/// The colour split takes about eight counts for the squares, and backtracking under two.
const SPLIT_LEAD: f64 = 5.0;

/// For each square, the number of solutions that have a queen on it. Each row and each column adds up to the total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareCounts {
    size: u32,
    total: u128,
    /// The counts above 0, by rising square. A huge board has few.
    counts: Vec<(Square, u128)>,
}

impl SquareCounts {
    /// The board's number of rows, and of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The number of all solutions.
    pub fn total(&self) -> u128 {
        self.total
    }

    /// The number of solutions with a queen on a square. Off the board it is 0.
    pub fn get(&self, row: u32, column: u32) -> u128 {
        let index = self.counts.binary_search_by_key(&Square { row, column }, |count| count.0);
        index.map_or(0, |index| self.counts[index].1)
    }

    /// All n × n counts, row after row, as [`text::heat_map`](crate::text::heat_map) takes them.
    pub fn to_vec(&self) -> Result<Vec<u128>> {
        let size = self.size as usize;
        let mut all = memory::filled(0, size.saturating_mul(size))?;
        for &(Square { row, column }, count) in &self.counts {
            all[row as usize * size + column as usize] = count;
        }
        Ok(all)
    }
}

/// Counts, for each square, the solutions that have a queen on it.
///
/// It takes the boards that [`count`](crate::count) takes, in about ten times as long.
///
/// ```
/// let counts = nqueens::count_per_square(&nqueens::Board::new(8)?, &nqueens::Options::new())?;
/// assert_eq!((counts.total(), counts.get(0, 0), counts.get(3, 0)), (92, 4, 18));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn count_per_square(board: &Board, options: &Options) -> Result<SquareCounts> {
    Watch::run(options, |poll| {
        let (total, mut counts) = match method_for(board, OPERATION, SPLIT_LEAD, [options, options], poll)? {
            None => (0, Vec::new()),
            Some((Counter::Backtracking, _)) => by_backtracking(board, options, poll)?,
            Some((Counter::Split { plan, is_transposed }, _)) => {
                // Each quarter gets a plan of its own.
                drop(plan);
                if is_transposed {
                    let (total, mut counts) = by_split(&board.transposed()?, options, poll)?;
                    counts
                        .iter_mut()
                        .for_each(|(square, _)| std::mem::swap(&mut square.row, &mut square.column));
                    (total, counts)
                } else {
                    by_split(board, options, poll)?
                }
            }
        };
        memory::reserve(&mut counts, board.queens().len())?;
        counts.extend(board.queens().iter().map(|&queen| (queen, total)));
        counts.retain(|count| count.1 > 0);
        counts.sort_unstable();
        counts.dedup();
        Ok(SquareCounts { size: board.size(), total, counts })
    })
}

/// Checks the first options, and picks a method by the second and by `lead`, as [`Counter::of`] does.
/// `None` if the board plainly has no solution.
pub(super) fn method_for(
    board: &Board,
    operation: &str,
    lead: f64,
    [options, for_choice]: [&Options; 2],
    poll: Poll<'_>,
) -> Result<Option<(Counter, Remainder)>> {
    options.require_cpu_without_checkpoint(operation)?;
    options.instructions()?;
    if options.method != Method::Auto {
        return Err(Error::Unsupported(format!(
            "the {} method does not give {operation}",
            options.method.name()
        )));
    }
    poll.check()?;
    let limit = if board.is_plain() { Plan::MAX_SIZE as usize } else { MAX_FREE_ROWS };
    let Some(free) = Remainder::of(board, limit, operation, poll)? else { return Ok(None) };
    Ok(Counter::of(board, lead, for_choice, poll)?.map(|counter| (counter, free)))
}

fn by_backtracking(board: &Board, options: &Options, poll: Poll<'_>) -> Result<FreeCounts> {
    backtrack::count_squares(board, options, &proof::judge(board, options), poll)
}

fn by_split(board: &Board, options: &Options, poll: Poll<'_>) -> Result<FreeCounts> {
    let Some(free) = Remainder::of(board, Plan::MAX_SIZE as usize, OPERATION, poll)? else {
        return Ok((0, Vec::new()));
    };
    let (size, quarters) = (board.size(), QuarterPlan::all(board, &free)?);
    let (mut sums, mut done) = (vec![vec![0; size as usize]; size as usize], 0.0);
    let plan_bytes: u64 = quarters.iter().map(|quarter| quarter.plan.bytes()).sum();
    let beside_others = |plan: &Plan| options.holding(plan_bytes - plan.bytes());
    quarters.iter().try_for_each(|quarter| require_memory(&quarter.plan, &beside_others(&quarter.plan)))?;
    for quarter in &quarters {
        let (plan, share) = (&quarter.plan, f64::from(quarter.images) / 4.0);
        let (options, poll) = (beside_others(plan), poll.part(done, done + share));
        for_each_portion(plan, 0..plan.units(), &options, poll, &mut |strips, options, poll| {
            let strip = |index: usize| plan.strip(strips.units[index]);
            let credits =
                count_squares((plan.grid(), &strips.outlines), strip, quarter.colour, options, poll)?;
            for (row, credits) in (0..).zip(credits.0) {
                for (column, credit) in (0..).zip(credits).filter(|credit| credit.1 > 0) {
                    let Square { row, column } = quarter.square(row, column);
                    sums[row as usize][column as usize] += credit * u128::from(quarter.images);
                }
            }
            Ok(())
        })?;
        done += share;
    }

    // On a plain board, only the sums over all images of a square mean something.
    let count_of = |row: u32, column: u32| {
        let [rows, columns] = [row, column].map(|line| [line, size - 1 - line].map(|line| line as usize));
        let images = rows.iter().flat_map(|&row| columns.map(|column| (row, column)));
        match board.is_plain() {
            true => images.map(|(row, column)| sums[row][column] + sums[column][row]).sum::<u128>() / 8,
            false => sums[rows[0]][columns[0]],
        }
    };
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| Square { row, column }));
    let counts: Vec<_> = squares.map(|square| (square, count_of(square.row, square.column))).collect();
    let total = counts.chunks(size as usize).map(|row| row.iter().map(|count| count.1).sum()).max();
    Ok((total.unwrap_or(0), counts))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boards::{nearly_full_board, random_board};

    #[test]
    fn the_colour_split_agrees_with_backtracking_on_boards_that_it_would_not_get() {
        let (mut rng, options) = (fastrand::Rng::with_seed(2), Options::new());
        let mut boards: Vec<_> = (4..12).map(|n| Board::new(n).unwrap()).collect();
        boards.extend((0..100).map(|turn| random_board(&mut rng, 4 + turn % 9)));
        boards.extend((20..=32).map(|n| nearly_full_board(&mut rng, n, 13)));
        let watch = Watch::new(&options);
        for board in boards {
            let counts = [
                by_split(&board, &options, watch.caller()),
                by_backtracking(&board, &options, watch.caller()),
            ];
            let [split, searched] = counts.map(Result::unwrap).map(|(total, mut counts)| {
                counts.retain(|count| count.1 > 0);
                counts.sort_unstable();
                (total, counts)
            });
            assert_eq!(split, searched, "{board:?}");
        }
    }
}
