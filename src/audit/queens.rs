//! Queens on the squares of one colour. A placement is kept as the diagonals that it takes, in one word.

use crate::Result;

/// The two diagonals of a square, as bits below 2n. Squares of different colours may share bits.
pub(super) fn diagonals(size: u32, row: u32, column: u32) -> u64 {
    1 << ((row + column) / 2) | 1 << (size + (column + size - 1 - row) / 2)
}

/// The lines of a set, lowest first.
pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Hands `found` each way to add a queen on every one of `rows` and `columns` to the placement `taken`.
pub(super) fn complete(
    size: u32,
    [rows, columns]: [u32; 2],
    taken: u64,
    found: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<()> {
    let Some(row) = ones(rows).next() else { return found(taken) };
    for column in ones(columns) {
        let queen = diagonals(size, row, column);
        if taken & queen == 0 {
            complete(size, [rows ^ 1 << row, columns ^ 1 << column], taken | queen, found)?;
        }
    }
    Ok(())
}
