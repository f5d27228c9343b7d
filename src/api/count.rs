//! Counting solutions.

use super::proof;
use crate::campaign::Fundamental;
use crate::runtime::{Poll, Watch, thread_count};
use crate::{Backend, Board, Error, JoinKind, Method, Options, Plan, Result, backtrack, campaign, classic};

/// A board's symmetric solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetric {
    /// Solutions that a half turn leaves as they are, those of `quarter_turn` included.
    pub half_turn: u128,
    /// Solutions that a quarter turn leaves as they are.
    pub quarter_turn: u128,
}

/// The nanoseconds of a count from which each step of weighing it costs about a hundredth or less.
const LONG_COUNT: f64 = 2e7;
const WORTH_PLANNING: f64 = 2e8;
const WORTH_TRANSPOSING: f64 = 2e8;

/// The nanoseconds that the colour split takes beyond its units: to plan, and to touch fresh memory.
const SPLIT_START: f64 = 3e6;

/// With fewer free rows, backtracking ends before the colour split has its tables.
const SMALLEST_SPLIT: u32 = 12;
/// The same for a plain board, whose symmetry helps backtracking more.
const SMALLEST_PLAIN_SPLIT: u32 = 14;

/// Counts the solutions of `board`.
///
/// A plain board may have up to 32 rows, and any other up to 64 without a given queen.
pub fn count(board: &Board, options: &Options) -> Result<u128> {
    Watch::run(options, |poll| total(board, options, poll))
}

/// Counts the solutions of a plain board, up to rotation and reflection.
pub fn count_fundamental(board: &Board, options: &Options) -> Result<Fundamental> {
    if !board.is_plain() {
        return Err(Error::Unsupported("the fundamental count takes plain boards only".into()));
    }
    Watch::run(options, |poll| {
        // The total goes first: it refuses bad options at once, and a journal keeps its progress.
        let total = total(board, options, poll.part(0.0, 0.97))?;
        Fundamental::of_total(board.size(), total, options, poll.part(0.97, 1.0))
    })
}

/// Counts the solutions that a half turn, and a quarter turn, leave as they are, on any board up to n = 32.
/// That is far quicker than counting all.
///
/// ```
/// let counts = nqueens::count_symmetric(&nqueens::Board::new(12)?, &nqueens::Options::new())?;
/// assert_eq!((counts.half_turn, counts.quarter_turn), (80, 8));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn count_symmetric(board: &Board, options: &Options) -> Result<Symmetric> {
    options.require_cpu_without_checkpoint("a count of symmetric solutions")?;
    let (half_turn, quarter_turn) =
        Watch::run(options, |poll| backtrack::count_turns_of(board, options, poll))?;
    Ok(Symmetric { half_turn, quarter_turn })
}

/// [`count`], as a part of a larger call.
pub(super) fn total(board: &Board, options: &Options, poll: Poll<'_>) -> Result<u128> {
    if options.method != Method::Auto {
        options.require_cpu_without_checkpoint("a count by a classic method")?;
        if board.is_plain() {
            Plan::check_size(board.size())?;
        }
        return classic::count(board, options.method, poll);
    }
    if options.kernel.is_some() {
        options.instructions()?;
    }
    // A join that was asked for needs no lead over backtracking.
    let lead = if options.join == JoinKind::Auto { 1.0 } else { f64::MIN_POSITIVE };
    match Counter::of(board, lead, options, poll)? {
        Some(Counter::Split { plan, .. }) => plan.sum(0..plan.units(), options, poll),
        Some(Counter::Backtracking) => backtrack::count(board, options, &proof::judge(board, options), poll),
        None => Ok(0),
    }
}

/// How the default method counts a board.
pub(super) enum Counter {
    Split { plan: Box<Plan>, is_transposed: bool },
    Backtracking,
}

impl Counter {
    /// `None` if a quick proof shows that the board has no solution.
    /// On a board that is not plain, the colour split must count `lead` times as fast as backtracking.
    pub(super) fn of(board: &Board, lead: f64, options: &Options, poll: Poll<'_>) -> Result<Option<Self>> {
        if board.is_plain() {
            return Self::for_plain(board.size(), options).map(Some);
        }
        options.require_cpu_without_checkpoint(
            "a count of a board with given queens, blocked squares or excluded diagonals",
        )?;
        options.plan.map_or(Ok(()), Plan::check_version)?;
        Self::unless_hopeless(board, lead, options, poll)
    }

    fn for_plain(size: u32, options: &Options) -> Result<Self> {
        let by_units = options.backend != Backend::Cpu
            || options.checkpoint.is_some()
            || options.plan.is_some()
            || options.join != JoinKind::Auto;
        Ok(match by_units || size >= SMALLEST_PLAIN_SPLIT {
            true => {
                Self::Split { plan: Box::new(campaign::plan_of_count(size, options)?), is_transposed: false }
            }
            false => Self::Backtracking,
        })
    }

    /// The quickest way for a board that is not plain, or `None` if a quick proof shows that it has no solution.
    fn unless_hopeless(board: &Board, lead: f64, options: &Options, poll: Poll<'_>) -> Result<Option<Self>> {
        // Backtracking asks for the proof itself, if it finds nothing for a while.
        if splittable_rows(board).is_none() {
            return Ok(Some(Self::Backtracking));
        }
        let backtracking = backtrack::estimate_nanos(board, options, poll)?;
        if backtracking >= LONG_COUNT && proof::refutes(board, LONG_COUNT as u64 / 2, options, poll)? {
            return Ok(None);
        }
        let (counter, nanos) = Self::quickest(board, backtracking, lead, options)?;
        let is_hopeless = matches!(counter, Self::Split { .. })
            && nanos >= WORTH_PLANNING
            && proof::refutes(board, nanos as u64 / (8 * thread_count(options) as u64), options, poll)?;
        Ok((!is_hopeless).then_some(counter))
    }

    /// The quickest way to count a board, and its nanoseconds on one thread.
    pub(super) fn forecast(board: &Board, options: &Options, poll: Poll<'_>) -> Result<(Self, f64)> {
        Self::quickest(board, backtrack::estimate_nanos(board, options, poll)?, 1.0, options)
    }

    /// The quickest way, given the nanoseconds of `backtracking` on one thread, and its own. Backtracking's are
    /// divided by `lead`.
    fn quickest(board: &Board, backtracking: f64, lead: f64, options: &Options) -> Result<(Self, f64)> {
        let mut best = (Self::Backtracking, backtracking / lead);
        let Some(free) = splittable_rows(board) else { return Ok(best) };
        // A plan has up to 4^queens states, and each takes a little time even if it is empty.
        // None can beat a count that ends before the colour split has started.
        if best.1 >= (4f64.powi(free as i32) / 3000.0).clamp(SPLIT_START, WORTH_PLANNING) {
            best = Self::split(board, false, options)?.filter(|split| split.1 < best.1).unwrap_or(best);
        }
        // The colour split treats rows and columns differently.
        if best.1 * lead.max(1.0) >= WORTH_TRANSPOSING {
            best = Self::split(&board.transposed()?, true, options)?
                .filter(|split| 2.0 * split.1 < best.1)
                .unwrap_or(best);
        }
        Ok(best)
    }

    fn split(board: &Board, is_transposed: bool, options: &Options) -> Result<Option<(Self, f64)>> {
        let fits = |plan: &Plan| campaign::require_memory(plan, options).is_ok();
        let Some(plan) = Plan::restricted(board)?.filter(fits) else { return Ok(None) };
        let nanos = SPLIT_START + campaign::rough_cost(&plan, 0..plan.units());
        Ok(Some((Self::Split { plan: Box::new(plan), is_transposed }, nanos)))
    }
}

/// The number of free rows, if the colour split takes the board and has a chance to be quicker.
fn splittable_rows(board: &Board) -> Option<u32> {
    let given = || board.queens().iter().fold(0u32, |rows, queen| rows | 1 << queen.row).count_ones();
    (board.size() <= Plan::MAX_SIZE).then(|| board.size() - given()).filter(|&free| free >= SMALLEST_SPLIT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kernel;
    use crate::testing::{boards, traps};

    fn takes_the_split(size: u32, queens: &[(u32, u32)], lead: f64) -> bool {
        let (mut board, options) = (Board::new(size).unwrap(), Options::new().kernel(Kernel::Portable));
        queens.iter().for_each(|&(row, column)| board.add_queen(row, column).unwrap());
        let chosen = Counter::of(&board, lead, &options, Watch::new(&options).caller());
        matches!(chosen.unwrap().unwrap(), Counter::Split { .. })
    }

    #[test]
    fn a_few_given_queens_take_the_colour_split() {
        assert!(takes_the_split(18, &[(5, 0), (8, 7)], 1.0));
        assert!(takes_the_split(19, &[(11, 13), (5, 4)], 1.0));
        assert!(takes_the_split(23, &[(3, 21), (17, 6), (0, 13), (13, 19), (18, 22)], 1.0));
    }

    #[test]
    fn the_colour_split_is_not_taken_without_the_lead_that_is_asked() {
        assert!(!takes_the_split(18, &[(5, 0), (8, 7)], 100.0));
    }

    #[test]
    fn a_small_board_with_given_queens_takes_backtracking() {
        assert!(!takes_the_split(14, &[(9, 4), (2, 2)], 1.0));
    }

    #[test]
    fn a_board_with_one_colour_in_each_column_is_transposed() {
        let solution = boards::random_solution(&mut fastrand::Rng::with_seed(22), 22);
        let board = traps::one_colour_per_line(&solution, false);
        for (backtracking, lead) in [(3e8, 1.0), (9e8, 5.0)] {
            let (chosen, _) = Counter::quickest(&board, backtracking, lead, &Options::new()).unwrap();
            assert!(matches!(chosen, Counter::Split { is_transposed: true, .. }), "{lead}");
        }
    }

    #[test]
    fn a_few_blocked_squares_take_the_colour_split() {
        let mut board = Board::new(16).unwrap();
        boards::block_squares(&mut fastrand::Rng::with_seed(16), &mut board, 4);
        let options = Options::new().kernel(Kernel::Portable);
        let chosen = Counter::unless_hopeless(&board, 1.0, &options, Watch::new(&options).caller());
        assert!(matches!(chosen, Ok(Some(Counter::Split { .. }))));
        let by_backtracking = Watch::run(&options, |poll| {
            backtrack::count(&board, &options, &proof::judge(&board, &options), poll)
        });
        assert_eq!(count(&board, &options), by_backtracking);
    }
}
