//! Makes a block of children from a block of parents.

use super::block::{Ahead, FIELDS, Field, NodeBlock, RowMask, SLACK};

/// A vector of row sets, one node in each lane.
///
/// # Safety
///
/// Every method needs the instructions that its implementation uses. A pointer must be good for
/// `LANES` items, unless its method says otherwise.
pub(super) trait NodeVector: Copy {
    type RowMask: RowMask;
    /// Where each child's parent is.
    type Parents: Copy;
    /// Which lanes to keep.
    type Kept: Copy;
    /// The nodes in one vector, which are at most 32.
    const LANES: usize;

    /// Writes `first` plus the place of each set bit of `word`, rising. It may write 64 + 8 items.
    unsafe fn list_bits(word: u64, first: u16, out: *mut u16);
    /// Does the work of `list_bits` for a vector of at most 16 lanes and counts the bits, or declines. It
    /// must decline if a lane has over four.
    #[inline(always)]
    unsafe fn list_few(_lanes: *const Self::RowMask, _first: u16, _out: *mut u16) -> Option<usize> {
        None
    }
    /// Reads origins, whose parents rise by at most one from each to the next.
    unsafe fn load_origins(origins: *const u16) -> (Self, Self::Parents);
    /// Reads one field of the parents. `field` must be good for `LANES` items from each parent on.
    unsafe fn gather(field: *const Self::RowMask, parents: Self::Parents) -> Self;
    /// For each origin, the set of its row alone.
    unsafe fn queens(self) -> Self;

    /// Repeats a value of [`Ahead`].
    unsafe fn splat(value: u32) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn less_one(self) -> Self;
    /// Empties the lanes where `other` has a bit.
    unsafe fn unless(self, other: Self) -> Self;
    unsafe fn raise(self, gap: u32) -> Self;
    unsafe fn lower(self, gap: u32) -> Self;

    /// Chooses and counts the lanes, among the first `valid`, where `some` has a bit and `none` has none.
    unsafe fn keep(some: Self, none: Self, valid: usize) -> (Self::Kept, usize);
    /// Writes the kept lanes in order, and anything after them.
    unsafe fn store_kept(self, kept: Self::Kept, out: *mut Self::RowMask);
}

/// Refills `children` from the next of `parents`, and returns the number of children that it tried.
///
/// # Safety
///
/// The processor must have the instructions that `V` uses.
#[inline(always)]
pub(super) unsafe fn expand<V: NodeVector>(
    parents: &mut NodeBlock<V::RowMask>,
    children: &mut NodeBlock<V::RowMask>,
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
unsafe fn list_children<V: NodeVector>(
    parents: &mut NodeBlock<V::RowMask>,
    room: usize,
    origins: &mut [u16],
) -> usize {
    let bits = V::RowMask::BITS;
    let (open, mut next, mut count) = (parents.field(Field::Open), parents.next, 0);
    // Parents before this one are known to be in a vector that `list_few` refuses.
    let mut crowded = 0;
    while next < parents.len && count < room {
        // SAFETY: a block's slack follows its last node, and `count` is under `room`.
        unsafe {
            let (lanes, first, out) =
                (open.as_ptr().add(next), (next * bits) as u16, origins.as_mut_ptr().add(count));
            if next >= crowded {
                if let Some(listed) = V::list_few(lanes, first, out) {
                    (next, count) = (next + V::LANES, count + listed);
                    continue;
                }
                crowded = next + V::LANES;
            }
            let word = match cfg!(target_endian = "little") {
                true => lanes.cast::<u64>().read_unaligned(),
                false => (0..64 / bits).map(|at| u64::from((*lanes.add(at)).into()) << (at * bits)).sum(),
            };
            V::list_bits(word, first, out);
            (next, count) = (next + 64 / bits, count + word.count_ones() as usize);
        }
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
unsafe fn place_children<V: NodeVector>(
    parents: &mut NodeBlock<V::RowMask>,
    children: &mut NodeBlock<V::RowMask>,
    mut len: usize,
    ahead: &[Ahead],
    origins: *const u16,
    count: usize,
) -> usize {
    let [next, later @ ..] = ahead else { return len };
    let [rows_in, rising_in, falling_in, ..] = parents.pointers();
    let outs = children.pointers();
    // SAFETY: the caller vouches for the instructions and the room. Every parent has a child, so the
    // parents rise by at most one, and slack follows the last of them.
    unsafe {
        let none = V::splat(0);
        // Each vector is stored a turn late, so that the next one's work does not wait for its test.
        let (mut fields, mut verdict) = ([none; FIELDS], V::keep(none, none, 0));
        for at in (0..count).step_by(V::LANES) {
            let (origin, from) = V::load_origins(origins.add(at));
            let queen = origin.queens();
            let rows = V::gather(rows_in, from).minus(queen);
            let rising = V::gather(rising_in, from).or(queen).raise(next.gap);
            let falling = V::gather(falling_in, from).or(queen).lower(next.gap);
            let open = V::splat(next.open).and(rows).minus(rising.or(falling));

            let (mut least, mut reached) = (rows, none);
            let (mut far_rising, mut far_falling) = (rising, falling);
            for column in later {
                (far_rising, far_falling) = (far_rising.raise(column.gap), far_falling.lower(column.gap));
                let open = V::splat(column.open).and(rows).minus(far_rising.or(far_falling));
                (least, reached) = (least.min(open), reached.or(open));
            }
            // A row that no later column reaches needs the next queen, and two such rows are one too many.
            let needy = rows.minus(reached);
            let open = open.and(needy).or(open.unless(needy));
            let extra = needy.and(needy.less_one());

            len = store(fields, verdict, outs, len);
            fields = [rows, rising, falling, open, origin];
            verdict = V::keep(least.min(open), extra, (count - at).min(V::LANES));
        }
        store(fields, verdict, outs, len)
    }
}

/// Appends the kept lanes to a block of `len` nodes, and returns its new length.
///
/// # Safety
///
/// As for [`expand`], and each of `outs` must have room for a vector after `len`.
#[inline(always)]
unsafe fn store<V: NodeVector>(
    fields: [V; FIELDS],
    (kept, survivors): (V::Kept, usize),
    outs: [*mut V::RowMask; FIELDS],
    len: usize,
) -> usize {
    let ([rows, rising, falling, open, origin], [a, b, c, d, e]) = (fields, outs);
    // SAFETY: the caller vouches for both. Written out, since a loop here may not be unrolled.
    unsafe {
        rows.store_kept(kept, a.add(len));
        rising.store_kept(kept, b.add(len));
        falling.store_kept(kept, c.add(len));
        open.store_kept(kept, d.add(len));
        origin.store_kept(kept, e.add(len));
    }
    len + survivors
}

/// Defines methods of [`NodeVector`], each an expression that needs no more than the trait's contract.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the trait's contract covers the instructions and every pointer's range.
            unsafe { $body }
        }
    )*};
}

pub(super) use methods;
