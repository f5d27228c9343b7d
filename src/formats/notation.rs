//! How people number squares.

use crate::{Diagonal, Square, Violation};

/// How text numbers squares and spells a solution. The default is the library's own way: each
/// column's row, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Notation {
    pub(super) one_based: bool,
    pub(super) per_row: bool,
}

impl Notation {
    /// Whether rows and columns count from 1.
    pub fn one_based(self, one_based: bool) -> Self {
        Self { one_based, ..self }
    }

    /// Whether a solution is each row's column.
    pub fn per_row(self, per_row: bool) -> Self {
        Self { per_row, ..self }
    }

    /// The number of the top row and of the left column.
    pub fn first(self) -> u32 {
        self.one_based.into()
    }

    /// The violation's message, with its squares and diagonals in this numbering.
    pub fn describe(self, violation: Violation) -> String {
        let shift = |number: u32| number.saturating_add(self.first());
        let at = |square: Square| Square { row: shift(square.row), column: shift(square.column) };
        match violation {
            Violation::WrongLength(_) => violation,
            Violation::OffBoard(queen) => Violation::OffBoard(at(queen)),
            Violation::SameRow(first, second) => Violation::SameRow(at(first), at(second)),
            Violation::SameDiagonal(first, second, shared) => {
                Violation::SameDiagonal(at(first), at(second), self.diagonal(shared))
            }
            Violation::MissingQueen(square) => Violation::MissingQueen(at(square)),
            Violation::Blocked(square) => Violation::Blocked(at(square)),
            Violation::Excluded(queen, diagonal) => Violation::Excluded(at(queen), self.diagonal(diagonal)),
        }
        .to_string()
    }

    /// A diagonal in this numbering.
    pub(super) fn diagonal(self, diagonal: Diagonal) -> Diagonal {
        match diagonal {
            Diagonal::Sum(sum) => Diagonal::Sum(sum.saturating_add(2 * i64::from(self.first()))),
            Diagonal::Difference(_) => diagonal,
        }
    }

    /// The square that these numbers name, if it is on a board of this size.
    pub fn square(self, row: i64, column: i64, size: u32) -> Option<Square> {
        let index = |number| u32::try_from(number).ok()?.checked_sub(self.first()).filter(|&at| at < size);
        Some(Square { row: index(row)?, column: index(column)? })
    }
}
