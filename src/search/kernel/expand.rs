//! Makes a block of children from a block of parents.

use super::block::{Field, SLACK};
use super::{Ahead, Block, Lane};

/// A vector of row sets, one node in each lane.
///
/// # Safety
///
/// Every method needs the instructions that its implementation uses. A pointer must be good for
/// `LANES` items, unless its method says otherwise.
pub(super) trait Vector: Copy {
    type Lane: Lane;
    /// Where each child's parent is.
    type Parents: Copy;
    /// Which lanes to keep.
    type Kept: Copy;
    /// At most 32.
    const LANES: usize;

    /// Writes `first` plus the place of each set bit of `word`, rising. It may write 64 + 8 items.
    unsafe fn list_bits(word: u64, first: u16, out: *mut u16);
    /// Reads origins, whose parents rise by at most one from each to the next.
    unsafe fn load_origins(origins: *const u16) -> (Self, Self::Parents);
    /// Reads one field of the parents. `field` must be good for `LANES` items from each parent on.
    unsafe fn gather(field: *const Self::Lane, parents: Self::Parents) -> Self;
    /// For each origin, the set of its row alone.
    unsafe fn queens(self) -> Self;

    /// Repeats a value of [`Ahead`].
    unsafe fn splat(value: u32) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn raise(self, gap: u32) -> Self;
    unsafe fn lower(self, gap: u32) -> Self;

    /// Chooses and counts the lanes, among the first `valid`, where `some` has a bit and `none` has none.
    unsafe fn keep(some: Self, none: Self, valid: usize) -> (Self::Kept, usize);
    /// Writes the kept lanes in order, and anything after them.
    unsafe fn store_kept(self, kept: Self::Kept, out: *mut Self::Lane);
}

/// See [`super::Expander::expand`].
///
/// # Safety
///
/// The processor must have the instructions that `V` uses.
#[inline(always)]
pub(super) unsafe fn expand<V: Vector>(
    parents: &mut Block<V::Lane>,
    children: &mut Block<V::Lane>,
    ahead: &[Ahead],
    origins: &mut [u16],
) -> usize {
    let size = children.size;
    assert!(parents.size == size && origins.len() == size + SLACK);
    let (mut len, mut tried) = (0, 0);
    while !parents.is_spent() && len <= size - size / 3 {
        // SAFETY: the caller vouches for the instructions. `list_children` lists under 64 more than
        // the room that it is given, so `len + count` stays under `size + 64`, and the rest of the
        // slack holds a vector. Each origin is a bit of one of the parents.
        unsafe {
            let count = list_children::<V>(parents, size - len, origins);
            len = place_children::<V>(parents, children, len, ahead, origins.as_ptr(), count);
            tried += count;
        }
    }
    children.seal(len);
    tried
}

/// Lists the origins of the next parents' children until there are `room`, and returns their number.
/// Copies of the last one fill its vector.
///
/// # Safety
///
/// As for [`expand`], and `origins` must have `room + SLACK` items.
#[inline(always)]
unsafe fn list_children<V: Vector>(parents: &mut Block<V::Lane>, room: usize, origins: &mut [u16]) -> usize {
    let bits = V::Lane::BITS;
    let (open, mut next, mut count) = (parents.field(Field::Open), parents.next, 0);
    while next < parents.len && count < room {
        // SAFETY: a block's slack follows its last node, and `count` is under `room`.
        unsafe {
            let lanes = open.get_unchecked(next..next + 64 / bits);
            let word = lanes.iter().rev().fold(0, |word, &lane| word << bits | u64::from(lane.into()));
            V::list_bits(word, (next * bits) as u16, origins.as_mut_ptr().add(count));
            count += word.count_ones() as usize;
        }
        next += 64 / bits;
    }
    parents.next = next;
    let last = origins[count.saturating_sub(1)];
    origins[count..count + V::LANES].fill(last);
    count
}

/// Appends those of `count` children that may lead to a solution, and returns the block's new length.
///
/// # Safety
///
/// As for [`expand`]. `origins` must come from [`list_children`], and the block must have room for
/// `len + count` nodes and a vector.
#[inline(always)]
unsafe fn place_children<V: Vector>(
    parents: &mut Block<V::Lane>,
    children: &mut Block<V::Lane>,
    mut len: usize,
    ahead: &[Ahead],
    origins: *const u16,
    count: usize,
) -> usize {
    let [next, later @ ..] = ahead else { return len };
    let [rows_in, rising_in, falling_in, ..] = parents.pointers();
    let [rows_out, rising_out, falling_out, open_out, origin_out] = children.pointers();
    let mut at = 0;
    while at < count {
        // SAFETY: the caller vouches for the instructions and the room. Every parent has a child, so
        // the parents rise by at most one, and slack follows the last of them.
        unsafe {
            let (origin, from) = V::load_origins(origins.add(at));
            let queen = origin.queens();
            let rows = V::gather(rows_in, from).minus(queen);
            let rising = V::gather(rising_in, from).or(queen).raise(next.gap);
            let falling = V::gather(falling_in, from).or(queen).lower(next.gap);
            let open = V::splat(next.open).and(rows).minus(rising.or(falling));

            let (mut least, mut reached) = (open, open);
            let (mut far_rising, mut far_falling) = (rising, falling);
            for column in later {
                (far_rising, far_falling) = (far_rising.raise(column.gap), far_falling.lower(column.gap));
                let open = V::splat(column.open).and(rows).minus(far_rising.or(far_falling));
                (least, reached) = (least.min(open), reached.or(open));
            }

            let (kept, survivors) = V::keep(least, rows.minus(reached), (count - at).min(V::LANES));
            rows.store_kept(kept, rows_out.add(len));
            rising.store_kept(kept, rising_out.add(len));
            falling.store_kept(kept, falling_out.add(len));
            open.store_kept(kept, open_out.add(len));
            origin.store_kept(kept, origin_out.add(len));
            len += survivors;
        }
        at += V::LANES;
    }
    len
}

/// Defines methods of [`Vector`], each an expression that needs no more than the trait's contract.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the trait's contract covers the instructions and every pointer's range.
            unsafe { $body }
        }
    )*};
}

pub(super) use methods;
