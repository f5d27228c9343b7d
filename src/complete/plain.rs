//! A plain board's solution by formula: two lines of knight's moves (Hoffman, Loessi and Moore, 1969).

use crate::runtime::Poll;
use crate::{Result, memory};

/// The formula holds from this size on.
pub(super) const MIN_SIZE: u32 = 4;

const COLUMNS_PER_POLL: u32 = 1 << 18;

pub(super) fn solution(size: u32, poll: Poll<'_>) -> Result<Vec<u32>> {
    let mut rows = memory::reserved(size as usize)?;
    for first in (0..size).step_by(COLUMNS_PER_POLL as usize) {
        poll.reach(f64::from(first) / f64::from(size));
        poll.check()?;
        rows.extend((first..size.min(first + COLUMNS_PER_POLL)).map(|column| row(size, column)));
    }
    Ok(rows)
}

fn row(size: u32, column: u32) -> u32 {
    let half = size / 2;
    let even = 2 * half;
    let in_left_half = |column: u32| {
        let row = 2 * column + if even % 6 == 2 { half - 1 } else { 1 };
        if row < even { row } else { row - even }
    };
    if column < half {
        in_left_half(column)
    } else if column < even {
        // The right half is the left one after a half turn.
        even - 1 - in_left_half(even - 1 - column)
    } else {
        // An even board's solution leaves the main diagonal free for an odd board's corner.
        column
    }
}
