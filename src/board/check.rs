//! Checks a placement in linear time.

use std::collections::HashMap;
use std::fmt;

use super::description::{Board, Diagonal, Square};
use crate::{Result, memory};

/// Why a placement is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// It has this many columns, and the board has another number.
    WrongLength(usize),
    /// A queen's row is not on the board.
    OffBoard(Square),
    /// Two queens share a row.
    SameRow(Square, Square),
    /// Two queens share a diagonal.
    SameDiagonal(Square, Square, Diagonal),
    /// This given queen is absent.
    MissingQueen(Square),
    /// A queen stands on this blocked square.
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongLength(length) => write!(out, "{length} queens are not one for each column"),
            Self::OffBoard(queen) => write!(out, "the queen at {queen} is off the board"),
            Self::SameRow(first, second) => write!(out, "the queens at {first} and {second} share a row"),
            Self::SameDiagonal(first, second, diagonal) => {
                write!(out, "the queens at {first} and {second} share the diagonal {diagonal}")
            }
            Self::MissingQueen(square) => write!(out, "the given queen at {square} is missing"),
            Self::Blocked(square) => write!(out, "the queen at {square} is on a blocked square"),
            Self::Excluded(queen, diagonal) => {
                write!(out, "the queen at {queen} is on the excluded diagonal {diagonal}")
            }
        }
    }
}

/// Returns why `rows`, the row of each column, is no solution of `board`, or `None` if it is one.
///
/// Clashes come before the board's own rules. The clash named is that of the leftmost queen that an
/// earlier one attacks, with the leftmost of its attackers.
///
/// ```
/// let board = nqueens::Board::new(4)?;
/// assert_eq!(nqueens::check(&board, &[1, 3, 0, 2])?, None);
/// let violation = nqueens::check(&board, &[1, 3, 1, 2])?.unwrap();
/// assert_eq!(violation.to_string(), "the queens at 1,0 and 1,2 share a row");
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn check(board: &Board, rows: &[u32]) -> Result<Option<Violation>> {
    let blocked = || board.blocked().iter().copied().find(|square| has_queen(rows, square));
    first_violation(board, rows, blocked)
}

/// Checks many placements against one board. Each takes time in proportion to n, where [`check`] also goes
/// through all the blocked squares.
///
/// ```
/// let mut board = nqueens::Board::new(4)?;
/// board.block(0, 1)?;
/// let checker = nqueens::Checker::new(board)?;
/// assert!(checker.check(&[1, 3, 0, 2])?.is_none() && checker.check(&[2, 0, 3, 1])?.is_some());
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    board: Board,
    /// Where each blocked square first comes in the board's list, since the first is the one to name.
    blocked: HashMap<Square, usize>,
}

impl Checker {
    /// Takes time and memory in proportion to the blocked squares.
    pub fn new(board: Board) -> Result<Self> {
        let mut blocked = HashMap::new();
        memory::leaving_spare(|| blocked.try_reserve(board.blocked().len()))?;
        for (index, &square) in board.blocked().iter().enumerate() {
            blocked.entry(square).or_insert(index);
        }
        Ok(Self { board, blocked })
    }

    /// The board that placements must meet.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns what [`check`] does.
    pub fn check(&self, rows: &[u32]) -> Result<Option<Violation>> {
        let first = || queens(rows).filter_map(|queen| self.blocked.get(&queen)).min();
        first_violation(&self.board, rows, || first().map(|&index| self.board.blocked()[index]))
    }
}

/// `blocked` finds the first blocked square that has a queen. It is called only for rows that fit the board.
fn first_violation(
    board: &Board,
    rows: &[u32],
    blocked: impl FnOnce() -> Option<Square>,
) -> Result<Option<Violation>> {
    if rows.len() != board.size() as usize {
        return Ok(Some(Violation::WrongLength(rows.len())));
    }
    let n = rows.len();
    let line = |diagonal| match diagonal {
        Diagonal::Sum(sum) => n + sum as usize,
        Diagonal::Difference(difference) => (4 * n as i64 + difference) as usize,
    };
    let mut taken = memory::filled(0u64, (5 * n).div_ceil(64))?;
    let is_taken = |taken: &[u64], line: usize| taken[line / 64] >> (line % 64) & 1 == 1;

    for queen in queens(rows) {
        if queen.row >= board.size() {
            return Ok(Some(Violation::OffBoard(queen)));
        }
        let [sum, difference] = diagonals(queen).map(line);
        for line in [queen.row as usize, sum, difference] {
            if is_taken(&taken, line) {
                return Ok(queens(rows).find_map(|earlier| clash(earlier, queen)));
            }
            taken[line / 64] |= 1 << (line % 64);
        }
    }

    let missing = board.queens().iter().copied().find(|square| !has_queen(rows, square));
    let excluded = || {
        let diagonal = *board.excluded().iter().find(|&&diagonal| is_taken(&taken, line(diagonal)))?;
        let queen = queens(rows).find(|&queen| diagonals(queen).contains(&diagonal))?;
        Some(Violation::Excluded(queen, diagonal))
    };
    Ok(missing.map(Violation::MissingQueen).or_else(|| blocked().map(Violation::Blocked)).or_else(excluded))
}

fn queens(rows: &[u32]) -> impl Iterator<Item = Square> {
    (0..).zip(rows).map(|(column, &row)| Square { row, column })
}

fn has_queen(rows: &[u32], square: &Square) -> bool {
    rows[square.column as usize] == square.row
}

fn diagonals(square: Square) -> [Diagonal; 2] {
    let (row, column) = (i64::from(square.row), i64::from(square.column));
    [Diagonal::Sum(row + column), Diagonal::Difference(row - column)]
}

fn clash(first: Square, second: Square) -> Option<Violation> {
    if first.row == second.row {
        return Some(Violation::SameRow(first, second));
    }
    let shared = diagonals(first).into_iter().find(|diagonal| diagonals(second).contains(diagonal))?;
    Some(Violation::SameDiagonal(first, second, shared))
}
