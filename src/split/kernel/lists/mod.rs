//! The list join's two hot loops. One extends lists by a queen, and the other counts a list's last two queens.
//!
//! A **slot** has a bit for each diagonal that a partial placement leaves free. A slot of 0 is padding.

#[cfg(target_arch = "x86_64")]
mod dwords;
mod extend;
#[cfg(target_arch = "x86_64")]
mod nibbles;
mod products;
#[cfg(target_feature = "simd128")]
mod swizzles;
mod trial;
mod words;

pub(crate) use extend::{Extend, Squares, Visits};
pub(crate) use products::{GROUP, Group, KeyList, Products, SPILL};
pub(crate) use trial::compare_with_portable;

/// The slots in a line of the cache. A list is padded to a multiple of them.
pub(crate) const LINE_SLOTS: usize = 8;

/// A rising and a falling diagonal as bits of a slot. They are so arranged that transposing eight slots' bytes
/// leaves the diagonals in order, the rising ones first.
pub(crate) fn slot_bits([rising, falling]: [u32; 2]) -> u64 {
    [rising, 32 + falling].into_iter().map(|diagonal| 1 << (diagonal % 8 * 8 + diagonal / 8)).sum()
}
