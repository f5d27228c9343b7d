//! From the queens that a file names to the row of each column.

use std::ops::Range;

use super::complaint::{refuse, too_large, wrong};
use super::page::Page;
use crate::board::NO_QUEEN;
use crate::formats::Notation;
use crate::{Board, Result, Square, memory};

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
    /// Whether the placement before had that very board, so that a [`Checker`](crate::Checker) can be kept.
    pub shares_board: bool,
    /// The numbering that the file uses.
    pub notation: Notation,
}

/// A list of numbers, as written: a placement, a pair, or a row of a matrix.
#[derive(Default)]
pub(super) struct NumberList {
    pub(super) line: u64,
    /// The empty cells before and after it on its line.
    pub(super) padding: usize,
    /// A negative number is held in two's complement, which puts it off every board.
    pub(super) values: Vec<u32>,
}

impl NumberList {
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn value(&self, index: usize) -> i64 {
        self.values[index].cast_signed().into()
    }

    #[inline]
    pub(super) fn push(&mut self, value: i64, page: &mut Page) -> Result<()> {
        make_room(self.len(), self.line, page)?;
        let Ok(value) = i32::try_from(value) else { refuse!(self.line, "{value} is past every board") };
        memory::push(&mut self.values, value.cast_unsigned())
    }

    /// Makes the queens of this placement given ones.
    pub(super) fn give_to(&mut self, board: &mut Board, notation: Notation) -> Result<()> {
        let (line, length, size) = (self.line, self.len(), board.size());
        if length != size as usize {
            refuse!(line, "the solution has {length} queens, but n = {size}");
        }
        let rows = self.rows(notation)?.map_err(|fault| wrong(line, fault))?;
        (0..).zip(rows).try_for_each(|(column, &row)| board.add_queen(row, column))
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
        let all_within = |range: Range<i64>| self.values.iter().all(|&value| range.contains(&value.into()));
        // A 0 at either end may be padding. Read as a row, it could make a solution of a larger board.
        let is_inner = index > 0 && index + 1 < self.len();
        let hint = match notation.one_based {
            true if is_inner && all_within(0..size) => "; are the numbers zero-based?",
            false if all_within(1..size + 1) => "; are the numbers one-based?",
            _ => "",
        };
        format!("the queen at {row},{column} is off the {size} x {size} board{hint}")
    }
}

/// Allows one more queen in a placement that has `count`. The size limit starts anew now and then, so that
/// it leaves out the numbers of a placement, but not endless padding between them.
#[inline]
pub(super) fn make_room(count: usize, line: u64, page: &mut Page) -> Result<()> {
    if count == Board::MAX_SIZE as usize {
        return Err(too_large(line, format!("a placement may have at most {} queens", Board::MAX_SIZE)));
    } else if count.is_multiple_of(1 << 20) {
        page.renew();
    }
    Ok(())
}

/// Whether it has each number once, from 0 or from 1.
pub(super) fn is_permutation(values: &[u32]) -> Result<bool> {
    let first = u32::from(!values.contains(&0));
    let mut is_seen = memory::filled(false, values.len())?;
    let mut is_new = |at: usize| is_seen.get_mut(at).is_some_and(|is_seen| !std::mem::replace(is_seen, true));
    Ok(values.iter().all(|value| is_new((value - first) as usize)))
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
