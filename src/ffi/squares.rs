//! `nqueens_count_per_square` and its `nqueens_square_counts`.

use std::mem::MaybeUninit;

use super::board::nqueens_board;
use super::call::{construct, guard, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::status::{Failure, NQUEENS_OFF_BOARD, nqueens_status};
use crate::SquareCounts;

/// For each square, the number of solutions that have a queen on it.
pub struct nqueens_square_counts(SquareCounts);

/// Counts the solutions by square, on the boards that `nqueens_count` takes. Free the result with
/// `nqueens_square_counts_free`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_count_per_square(
    board: Option<&nqueens_board>,
    options: Option<&nqueens_options>,
    counts: Option<&mut MaybeUninit<Box<nqueens_square_counts>>>,
) -> nqueens_status {
    construct(counts, "counts", || {
        Ok(nqueens_square_counts(crate::count_per_square(
            &required(board, "board")?.0,
            &or_default(options),
        )?))
    })
}

/// Frees the counts. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_square_counts_free(counts: Option<Box<nqueens_square_counts>>) {
    drop(counts);
}

/// The board's n, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_square_counts_size(counts: Option<&nqueens_square_counts>) -> u32 {
    counts.map_or(0, |counts| counts.0.size())
}

/// The number of all solutions, to which each row and each column adds up.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_square_counts_total(
    counts: Option<&nqueens_square_counts>,
    total: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let counts = required(counts, "counts")?;
        required(total, "total")?.write(counts.0.total().into());
        Ok(())
    })
}

/// The number of solutions with a queen on a square.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_square_counts_at(
    counts: Option<&nqueens_square_counts>,
    row: u32,
    column: u32,
    count: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (counts, count) = (&required(counts, "counts")?.0, required(count, "count")?);
        let size = counts.size();
        if row.max(column) >= size {
            let cause = format_args!("square {row},{column} is off the {size} x {size} board");
            return Err(Failure::new(NQUEENS_OFF_BOARD, cause));
        }
        count.write(counts.get(row, column).into());
        Ok(())
    })
}
