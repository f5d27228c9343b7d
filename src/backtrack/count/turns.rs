//! Counts the solutions that a half turn or a quarter turn leaves as they are.
//!
//! Such a solution is made of orbits of two or four queens, and on an odd board a queen in the centre.
//! Its taken rows and diagonals are symmetric too, so it is enough to test one queen of each orbit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::backtrack::bitboard::Mask;
use crate::board::Remainder;
use crate::runtime::{Poll, run_workers, thread_count};
use crate::{Board, Error, Options, Result};

/// A board's 2n - 1 diagonals must fit a word.
const MAX_SIZE: u32 = 32;

/// Smaller boards take under a millisecond, and start no thread.
const THREADED_SIZE: u32 = 18;

/// A search of fewer free rows than this takes under a millisecond, and needs no look at the clock.
const POLLED_ROWS: u32 = 14;

/// Counts the plain board's solutions that a half turn fixes, and those that a quarter turn fixes.
pub(crate) fn count_turns(size: u32, options: &Options, poll: Poll<'_>) -> Result<(u128, u128)> {
    count_turns_of(&Board::new(size)?, options, poll)
}

/// Counts as [`count_turns`] does, on a board that need not be plain.
pub(crate) fn count_turns_of(board: &Board, options: &Options, poll: Poll<'_>) -> Result<(u128, u128)> {
    let size = board.size();
    if size > MAX_SIZE {
        return Err(Error::TooLarge(format!(
            "symmetric solutions are counted up to n = {MAX_SIZE}, not {size}"
        )));
    }
    let Some(free) = Remainder::of(board, MAX_SIZE as usize, "a symmetric count", poll)? else {
        return Ok((0, 0));
    };
    if size < 2 {
        return Ok((1, 1));
    }
    let mut allowed = [0; MAX_SIZE as usize];
    board.queens().iter().for_each(|queen| allowed[queen.column as usize] = 1 << queen.row);
    for (at, &column) in free.columns.iter().enumerate() {
        let open = free.rows.iter().enumerate().filter(|&(row, _)| free.is_open(at, row));
        allowed[column as usize] = open.map(|(_, row)| 1 << row).sum();
    }
    let threads = if size < THREADED_SIZE { 1 } else { thread_count(options) };
    let quarter = Turn::<true>::new(size, allowed).count(board.is_plain(), 1, poll.part(0.0, 0.0))?;
    Ok((Turn::<false>::new(size, allowed).count(board.is_plain(), threads, poll)?, quarter))
}

/// A set of rows for each column.
type RowsByColumn = [u64; MAX_SIZE as usize];

/// The lines that whole orbits leave.
#[derive(Clone, Copy)]
struct Orbits {
    free_rows: u64,
    /// Only those left of the middle: the others mirror them.
    free_columns: u64,
    /// The rising diagonals, each at bit `row + column`.
    sums: u64,
    /// The falling diagonals, each at bit `row - column + size - 1`.
    differences: u64,
}

struct Turn<const QUARTER: bool> {
    size: u32,
    /// The squares whose whole orbit the board allows.
    open: RowsByColumn,
}

impl<const QUARTER: bool> Turn<QUARTER> {
    fn new(size: u32, allowed: RowsByColumn) -> Self {
        let last = size as usize - 1;
        let allows = |row: usize, column: usize| {
            allowed[column] >> row & allowed[last - column] >> (last - row) & 1 == 1
        };
        let open = std::array::from_fn(|column| {
            let is_open = |&row: &usize| {
                column <= last && allows(row, column) && (!QUARTER || allows(column, last - row))
            };
            (0..=last).filter(is_open).map(|row| 1 << row).sum()
        });
        Self { size, open }
    }

    fn count(&self, is_plain: bool, threads: usize, poll: Poll<'_>) -> Result<u128> {
        let (size, half) = (self.size, self.size / 2);
        let lacks_centre = size % 2 == 1 && self.open[half as usize] >> half & 1 == 0;
        if lacks_centre || QUARTER && half % 2 == 1 {
            return Ok(0);
        }
        // A queen on a long diagonal would attack its own image.
        let long = 1 << (size - 1);
        let free_rows = ((1 << size) - 1) ^ u64::from(size % 2) << half;
        let empty = Orbits { free_rows, free_columns: (1 << half) - 1, sums: long, differences: long };
        // Turning a plain board upside down pairs its solutions, so the first queen keeps to the upper half.
        let (first_rows, weight) = if is_plain { ((1 << half) - 1, 2) } else { (!0, 1) };
        let mut pieces: Vec<Orbits> = self.children(empty, first_rows).collect();
        while pieces.len() < 256 && pieces.first().is_some_and(|piece| piece.free_rows.count() >= POLLED_ROWS)
        {
            pieces = pieces.into_iter().flat_map(|piece| self.children(piece, !0)).collect();
        }
        let next = AtomicUsize::new(0);
        let parts = run_workers(threads.min(pieces.len()), poll, |poll| {
            let mut total = 0;
            loop {
                let at = next.fetch_add(1, Relaxed);
                let Some(&piece) = pieces.get(at) else { return Ok(total) };
                poll.reach(at as f64 / pieces.len() as f64);
                total += self.count_polling(piece, poll)?;
            }
        })?;
        // There are under 32 * 30 * ... * 2 < 2^61 placements, so nothing can overflow.
        Ok(weight * u128::from(parts.iter().sum::<u64>()))
    }

    fn count_polling(&self, lines: Orbits, poll: Poll<'_>) -> Result<u64> {
        if lines.free_rows.count() < POLLED_ROWS {
            return Ok(self.count_below(lines));
        }
        poll.check()?;
        self.children(lines, !0).map(|child| self.count_polling(child, poll)).sum()
    }

    fn count_below(&self, lines: Orbits) -> u64 {
        if lines.free_columns == 0 {
            return 1;
        }
        self.children(lines, !0).map(|child| self.count_below(child)).sum()
    }

    /// Adds each orbit with a queen on one of `rows` in the free column nearest the middle, where
    /// queens attack the most.
    #[inline(always)]
    fn children(&self, lines: Orbits, rows: u64) -> impl Iterator<Item = Orbits> + use<QUARTER> {
        let (last, column) = (self.size - 1, lines.free_columns.ilog2());
        let attacked = lines.sums >> column | lines.differences >> (last - column);
        let open = rows & self.open[(column % MAX_SIZE) as usize] & lines.free_rows & !attacked;
        let with_image = move |line: u32, last_line: u32| 1u64 << line | 1 << (last_line - line);
        open.members().map(move |row| {
            let row = row as u32;
            let (rows, columns) = (with_image(row, last), with_image(column, last));
            let (sums, differences) =
                (with_image(row + column, 2 * last), with_image(row + last - column, 2 * last));
            // A quarter turn swaps rows with columns, and one kind of diagonal with the other.
            let [rows, columns, sums, differences] = match QUARTER {
                true => [rows | columns, rows | columns, sums | differences, sums | differences],
                false => [rows, columns, sums, differences],
            };
            Orbits {
                free_rows: lines.free_rows & !rows,
                free_columns: lines.free_columns & !columns,
                sums: lines.sums | sums,
                differences: lines.differences | differences,
            }
        })
    }
}
