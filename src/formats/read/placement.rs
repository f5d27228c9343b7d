//! From the queens that a file names to the row of each column.

use std::ops::Range;

use super::complaint::too_large;
use crate::formats::Notation;
use crate::{Board, Result, Square, memory};

const NO_QUEEN: u32 = u32::MAX;

/// A placement as a file gives it. It may be no solution: see [`check`](crate::check).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement<'a> {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The row of each column, from 0, or why the queens are not on the board with one in each column.
    pub rows: Result<&'a [u32], String>,
    /// The board that the file states for it, if any.
    pub board: Option<&'a Board>,
    /// The numbering that the file uses.
    pub notation: Notation,
}

/// A list of numbers, as written: a placement, a pair, or a row of a matrix.
#[derive(Default)]
pub(super) struct NumberList {
    pub(super) line: u64,
    /// The empty cells before and after it on its line.
    pub(super) padding: usize,
    values: Vec<u32>,
    /// The index and value of the first number that does not fit in `values`.
    stray: Option<(usize, i64)>,
}

impl NumberList {
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        (self.stray, self.padding) = (None, 0);
    }

    /// The numbers, with one that is negative or huge as the largest of all.
    pub(super) fn values(&self) -> &[u32] {
        &self.values
    }

    pub(super) fn value(&self, index: usize) -> i64 {
        self.stray.filter(|stray| stray.0 == index).map_or(self.values[index].into(), |stray| stray.1)
    }

    /// Becomes a part of another list.
    pub(super) fn copy(&mut self, whole: &Self, mut part: Range<usize>) -> Result<()> {
        self.clear();
        self.line = whole.line;
        part.try_for_each(|index| self.push(whole.value(index), whole.line))
    }

    /// Whether the size limit starts anew here. So it leaves out the numbers of a placement, but not
    /// endless padding between them.
    #[inline]
    pub(super) fn is_at_milestone(&self) -> bool {
        self.values.len().is_multiple_of(1 << 20)
    }

    #[inline]
    pub(super) fn push(&mut self, value: i64, line: u64) -> Result<()> {
        if self.values.len() == Board::MAX_SIZE as usize {
            return Err(too_large(line, format!("a placement may have at most {} queens", Board::MAX_SIZE)));
        }
        let fitted = u32::try_from(value).unwrap_or_else(|_| {
            self.stray.get_or_insert((self.values.len(), value));
            NO_QUEEN
        });
        memory::push(&mut self.values, fitted)
    }

    /// The row of each column, or why there is none. It overwrites the numbers.
    pub(super) fn rows(&mut self, notation: Notation) -> Result<Result<&[u32], String>> {
        let (first, size) = (notation.first(), self.values.len() as u32);
        if let Some(index) = self.values.iter().position(|value| value.wrapping_sub(first) >= size) {
            return Ok(Err(self.off_board(index, notation)));
        }
        self.values.iter_mut().for_each(|value| *value -= first);
        if notation.per_row {
            let queens = (0..).zip(&self.values).map(|(row, &column)| Square { row, column });
            match arrange(size, queens, notation)? {
                Ok(rows) => self.values = rows,
                Err(fault) => return Ok(Err(fault)),
            }
        }
        Ok(Ok(&self.values))
    }

    fn off_board(&self, index: usize, notation: Notation) -> String {
        let value = self.value(index);
        let (size, place) = (self.values.len() as i64, index as i64 + i64::from(notation.first()));
        let (row, column) = if notation.per_row { (place, value) } else { (value, place) };
        let hint = match notation.one_based {
            true if value == 0 => "; are the numbers zero-based?",
            false if value == size && !self.values.contains(&0) => "; are the numbers one-based?",
            _ => "",
        };
        format!("the queen at {row},{column} is off the {size} x {size} board{hint}")
    }
}

/// Whether it has each number once, from 0 or from 1.
pub(super) fn is_permutation(values: &[u32]) -> Result<bool> {
    let first = u32::from(!values.contains(&0));
    let mut is_seen = memory::filled(false, values.len())?;
    let mut is_new = |value: &u32| {
        is_seen.get_mut((value - first) as usize).is_some_and(|is_seen| !std::mem::replace(is_seen, true))
    };
    Ok(values.iter().all(&mut is_new))
}

/// The given queens of a board as a placement: the row of each column, or why they are not one in each
/// column.
pub fn rows_of_queens(board: &Board, notation: Notation) -> Result<Result<Vec<u32>, String>> {
    arrange(board.size(), board.queens().iter().copied(), notation)
}

/// The row of each column, or why there is none. The queens are on the board.
fn arrange(
    size: u32,
    queens: impl Iterator<Item = Square>,
    notation: Notation,
) -> Result<Result<Vec<u32>, String>> {
    let mut rows = memory::filled(NO_QUEEN, size as usize)?;
    let first = notation.first();
    for queen in queens {
        let earlier = std::mem::replace(&mut rows[queen.column as usize], queen.row);
        if earlier != NO_QUEEN {
            let [upper, lower, column] = [earlier, queen.row, queen.column].map(|number| number + first);
            return Ok(Err(format!("the queens at {upper},{column} and {lower},{column} share a column")));
        }
    }
    Ok(match (first..).zip(&rows).find(|&(_, &row)| row == NO_QUEEN) {
        Some((column, _)) => Err(format!("column {column} has no queen")),
        None => Ok(rows),
    })
}
