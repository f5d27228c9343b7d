//! Counting solutions.

use crate::runtime::{Poll, Watch};
use crate::{Backend, Board, Error, Method, Options, Plan, Result, backtrack, campaign, classic};

/// A plain board's solutions, by symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fundamental {
    /// All solutions.
    pub total: u128,
    /// Solutions that differ by more than a rotation or reflection.
    pub fundamental: u128,
    /// Solutions that a half turn leaves as they are.
    pub half_turn: u128,
    /// Solutions that a quarter turn leaves as they are.
    pub quarter_turn: u128,
}

/// Below this size, backtracking ends before the colour split has its tables.
const SMALLEST_SPLIT: u32 = 12;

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
        let (half_turn, quarter_turn) = backtrack::count_turns(board.size(), options, poll.part(0.97, 1.0))?;
        // Burnside's lemma. From n = 2 on, no reflection fixes a solution; below, all do.
        let fundamental = if board.size() < 2 { 1 } else { (total + half_turn + 2 * quarter_turn) / 8 };
        Ok(Fundamental { total, fundamental, half_turn, quarter_turn })
    })
}

fn total(board: &Board, options: &Options, poll: Poll<'_>) -> Result<u128> {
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
    let plan = if board.is_plain() {
        let by_units = options.backend != Backend::Cpu || options.checkpoint.is_some();
        (by_units || board.size() >= SMALLEST_SPLIT)
            .then(|| campaign::plan_of_count(board.size(), options))
            .transpose()?
    } else {
        options.require_cpu_without_checkpoint(
            "a count of a board with given queens, blocked squares or excluded diagonals",
        )?;
        restricted_plan(board, options, poll)?
    };
    match plan {
        Some(plan) => plan.sum(0..plan.units(), options, poll),
        None => backtrack::count(board, options, poll),
    }
}

/// The colour split's plan for a board that is not plain, unless backtracking would be faster.
fn restricted_plan(board: &Board, options: &Options, poll: Poll<'_>) -> Result<Option<Plan>> {
    if board.size() > Plan::MAX_SIZE {
        return Ok(None);
    }
    let free =
        board.size() - board.queens().iter().fold(0u32, |rows, queen| rows | 1 << queen.row).count_ones();
    if free < SMALLEST_SPLIT {
        return Ok(None);
    }
    let backtracking = backtrack::estimate_nanos(board, options, poll)?;
    // A plan has about 4^queens states, and each takes a little time even if it is empty.
    if backtracking < 4f64.powi(free as i32) / 3000.0 {
        return Ok(None);
    }
    let Some(plan) = Plan::restricted(board)? else { return Ok(None) };
    let stride = plan.units().div_ceil(1000).max(1);
    let split =
        (0..plan.units()).step_by(stride as usize).map(|unit| plan.cost(unit)).sum::<f64>() * stride as f64;
    Ok((split < backtracking && plan.peak_memory(options).is_ok()).then_some(plan))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boards;

    #[test]
    fn a_few_blocked_squares_take_the_colour_split() {
        let mut board = Board::new(16).unwrap();
        boards::block_squares(&mut fastrand::Rng::with_seed(16), &mut board, 4);
        let options = Options::new();
        assert!(restricted_plan(&board, &options, Watch::new(&options).caller()).unwrap().is_some());
        let by_backtracking = Watch::run(&options, |poll| backtrack::count(&board, &options, poll));
        assert_eq!(count(&board, &options), by_backtracking);
    }
}
