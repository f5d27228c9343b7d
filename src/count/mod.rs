//! Counting solutions.

mod gpu;
mod grid;
mod kernel;
mod plan;
mod split;
mod term;
mod units;

pub use gpu::{Device, DeviceKind, devices};
pub use kernel::Kernel;
pub use plan::Plan;
pub(crate) use units::UnitDone;

use crate::job::Watch;
use crate::{Board, Error, Method, Options, Result, reference, search};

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

/// Counts the solutions of `board`.
pub fn count(board: &Board, options: &Options) -> Result<u128> {
    Watch::run(options, |poll| match options.method {
        Method::Auto if board.is_plain() => {
            let plan = Plan::new(board.size())?;
            plan.sum(0..plan.units(), options, poll)
        }
        Method::Auto => search::count(board, options, poll),
        method => reference::count(board, method, poll),
    })
}

/// Counts the solutions of a plain board, up to rotation and reflection.
pub fn count_fundamental(board: &Board, options: &Options) -> Result<Fundamental> {
    if !board.is_plain() {
        return Err(Error::Unsupported("the fundamental count takes plain boards only".into()));
    }
    let total = count(board, options)?;
    let (half_turn, quarter_turn) =
        Watch::run(options, |poll| search::count_turns(board.size(), options, poll))?;
    let fundamental = if board.size() < 2 { 1 } else { (total + half_turn + 2 * quarter_turn) / 8 };
    Ok(Fundamental { total, fundamental, half_turn, quarter_turn })
}
