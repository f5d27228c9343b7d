//! Plain boards so small that any set-up would cost more than the search.

use std::ops::ControlFlow::{self, Continue};

pub(super) const MAX_COUNTED: u32 = 9;
pub(crate) const MAX_LISTED: u32 = 8;

/// Counts one of each pair of mirrored solutions, and doubles that.
pub(super) fn count(size: u32) -> u32 {
    if size < 2 {
        return 1;
    }
    let (rows, upper, middle) = ((1 << size) - 1, (1 << (size / 2)) - 1, (size % 2) << (size / 2));
    let (rising, falling) = (middle << 1, middle >> 1);
    let mut half = 0;
    let mut tally = |_: u64| {
        half += 1;
        Continue::<()>(())
    };
    let _ = place(upper, [rows, 0, 0], 0, &mut tally);
    if middle != 0 {
        let _ = place(upper & !falling, [rows ^ middle, rising, falling], 0, &mut tally);
    }
    2 * half
}

/// Hands each solution to `visit`, in lexicographic order, until it breaks.
pub(crate) fn list<B>(size: u32, mut visit: impl FnMut(&[u32]) -> ControlFlow<B>) -> ControlFlow<B> {
    if size == 0 {
        return visit(&[]);
    }
    let rows = (1 << size) - 1;
    place(rows, [rows, 0, 0], 0, &mut |path| {
        visit(&path.to_be_bytes().map(u32::from)[(MAX_LISTED - size) as usize..])
    })
}

/// Fills the free `rows`, with the next queen on one of `open`. `path` has a byte for each queen's row.
fn place<B>(
    mut open: u32,
    [rows, rising, falling]: [u32; 3],
    path: u64,
    solved: &mut impl FnMut(u64) -> ControlFlow<B>,
) -> ControlFlow<B> {
    while open != 0 {
        let queen = open & open.wrapping_neg();
        let path = path << 8 | u64::from(open.trailing_zeros());
        open ^= queen;
        let (rows, rising, falling) = (rows ^ queen, (rising | queen) << 1, (falling | queen) >> 1);
        match rows & !(rising | falling) {
            0 if rows == 0 => solved(path)?,
            0 => {}
            next => place(next, [rows, rising, falling], path, solved)?,
        }
    }
    Continue(())
}
