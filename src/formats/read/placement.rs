//! From the queens that a file names to the row of each column.

use super::source::Source;
use super::too_large;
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

/// The numbers of one placement, as written.
#[derive(Default)]
pub(super) struct Numbers {
    pub(super) line: u64,
    values: Vec<u32>,
    /// The index and value of the first number that does not fit in `values`.
    stray: Option<(usize, i64)>,
}

impl Numbers {
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.stray = None;
    }

    /// Keeps the numbers of a placement out of the size limit, but not endless padding between them.
    #[inline]
    pub(super) fn renew(&self, source: &mut Source<'_>) {
        if self.values.len().is_multiple_of(1 << 20) {
            source.renew();
        }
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
        let value =
            self.stray.filter(|stray| stray.0 == index).map_or(self.values[index].into(), |stray| stray.1);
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

/// The row of each column, or why there is none. The queens are on the board.
pub(super) fn arrange(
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
