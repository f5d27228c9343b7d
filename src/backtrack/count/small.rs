//! Plain boards so small that any set-up would cost more than the search.

pub(super) const MAX_SIZE: u32 = 9;

/// Counts one of each pair of mirrored solutions, and doubles that.
pub(super) fn count(size: u32) -> u32 {
    if size < 2 {
        return 1;
    }
    let (rows, upper, middle) = ((1 << size) - 1, (1 << (size / 2)) - 1, (size % 2) << (size / 2));
    let (rising, falling) = (middle << 1, middle >> 1);
    let from_middle = if middle == 0 { 0 } else { place(upper & !falling, rows ^ middle, rising, falling) };
    2 * (place(upper, rows, 0, 0) + from_middle)
}

/// Counts the ways to fill `rows`, with the next queen on one of `open`.
fn place(mut open: u32, rows: u32, rising: u32, falling: u32) -> u32 {
    let mut total = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let (rows, rising, falling) = (rows ^ queen, (rising | queen) << 1, (falling | queen) >> 1);
        total += match rows & !(rising | falling) {
            0 => u32::from(rows == 0),
            next => place(next, rows, rising, falling),
        };
    }
    total
}
