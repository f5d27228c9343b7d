//! Checks a placement in linear time.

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
    let queens = || (0..).zip(rows).map(|(column, &row)| Square { row, column });

    for queen in queens() {
        if queen.row >= board.size() {
            return Ok(Some(Violation::OffBoard(queen)));
        }
        let [sum, difference] = diagonals(queen).map(line);
        for line in [queen.row as usize, sum, difference] {
            if is_taken(&taken, line) {
                return Ok(queens().find_map(|earlier| clash(earlier, queen)));
            }
            taken[line / 64] |= 1 << (line % 64);
        }
    }

    let has_queen = |square: &&Square| rows[square.column as usize] == square.row;
    let missing =
        board.queens().iter().find(|square| !has_queen(square)).copied().map(Violation::MissingQueen);
    let blocked = || board.blocked().iter().find(has_queen).copied().map(Violation::Blocked);
    let excluded = || {
        let diagonal = *board.excluded().iter().find(|&&diagonal| is_taken(&taken, line(diagonal)))?;
        let queen = queens().find(|&queen| diagonals(queen).contains(&diagonal))?;
        Some(Violation::Excluded(queen, diagonal))
    };
    Ok(missing.or_else(blocked).or_else(excluded))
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
