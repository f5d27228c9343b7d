//! Keeps the least solution of each class under rotation and reflection.

use crate::backtrack::bitboard::Subproblem;
use crate::backtrack::walker::SolutionBuffer;

/// Closes the squares of a plain board's node that would give a solution a lesser image.
///
/// Each of the eight images starts with the distance of an edge's queen from a corner, so no edge's
/// queen may be nearer to a corner than the first column's is to the top.
pub(super) fn narrow(node: &mut Subproblem) {
    let size = node.open.len();
    if size < 2 {
        return;
    }
    if node.columns & 1 == 1 {
        node.open[0] &= (1 << size.div_ceil(2)) - 1;
        return;
    }
    let margin = usize::from(node.placed[0]);
    let inner = margin..size - margin;
    let inner_rows = u128::MAX >> (128 - inner.end) >> margin << margin;
    for column in 1..size {
        let mut allowed = if column == size - 1 { inner_rows } else { u128::MAX };
        if !inner.contains(&column) {
            allowed &= !(1 | 1 << (size - 1));
        }
        node.open[column] &= allowed;
        if node.columns >> column & 1 == 0 && allowed >> node.placed[column] & 1 == 0 {
            return node.open.fill(0);
        }
    }
}

/// The fraction of the time that has passed at a position in the search. Wider margins leave less to
/// search, and this curve follows timings at n = 17.
pub(super) fn fraction_at(position: f64) -> f64 {
    1.0 - (1.0 - position).powi(2)
}

/// Drops each solution that has a lesser image.
pub(super) fn retain_least(solutions: &mut SolutionBuffer, size: usize) {
    let (bytes, stride) = (&mut solutions.bytes, solutions.stride);
    let (mut kept, mut columns) = (0, [0; 128]);
    for at in (0..bytes.len()).step_by(stride) {
        if is_least(&bytes[at..at + size], &mut columns[..size]) {
            bytes.copy_within(at..at + stride, kept);
            kept += stride;
        }
    }
    bytes.truncate(kept);
}

/// Whether no image of a solution sorts before it. `columns` is scratch of the same length.
pub(crate) fn is_least<T>(rows: &[T], columns: &mut [u8]) -> bool
where
    T: Copy + Into<u32>,
{
    let last = (rows.len() as u32).saturating_sub(1);
    let rows = rows.iter().map(|&row| row.into());
    for (column, row) in rows.clone().enumerate() {
        columns[row as usize] = column as u8;
    }
    let columns = columns.iter().map(|&column| u32::from(column));
    macro_rules! precedes {
        ($($image:expr),*) => { $(rows.clone().le($image) && rows.clone().le($image.map(|row| last - row)))&&* };
    }
    precedes!(columns.clone(), columns.clone().rev(), rows.clone().rev())
        && rows.clone().le(rows.clone().map(|row| last - row))
}
