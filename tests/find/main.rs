//! `find` as a caller sees it.

mod answers;
mod boards;
#[path = "../common/boards.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod common_boards;
mod control;
mod seeded;
#[path = "../common/traps.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod traps;

use nqueens::{Board, Options, check, find};

/// Whether the board has a solution. One that is found must pass the check.
fn is_solvable(board: &Board, options: &Options) -> bool {
    find(board, options).unwrap().inspect(|rows| assert_eq!(check(board, rows).unwrap(), None)).is_some()
}
