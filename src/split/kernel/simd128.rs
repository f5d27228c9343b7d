//! WebAssembly's SIMD128: a block is four registers.

use std::arch::wasm32::*;

use super::vector::{Pair, Routine, Vector, intrinsics};

/// An engine without SIMD128 refuses the whole module, so this needs no proof.
#[inline(never)]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    routine.run::<Pair<Pair<V128>>, Pair<V128>>(())
}

#[derive(Clone, Copy)]
pub(super) struct V128(pub(super) v128);

#[allow(unused_unsafe, reason = "only loads and stores are unsafe here")]
impl Vector for V128 {
    type Proof = ();
    const LANES: usize = 16;

    intrinsics! {
        fn load(_proof: Self::Proof, bytes: &[u8]) -> Self { Self(v128_load(bytes[..16].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { v128_store(bytes[..16].as_mut_ptr().cast(), self.0) }
        fn splat(_proof: Self::Proof, byte: u8) -> Self { Self(u8x16_splat(byte)) }
        fn and(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(v128_or(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(v128_xor(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Self { Self(u64x2_shl(self.0, bits)) }
        fn shift_right(self, bits: u32) -> Self { Self(u64x2_shr(self.0, bits)) }
        fn count_ones(self) -> Self { Self(u8x16_popcnt(self.0)) }
        fn add(self, other: Self) -> Self { Self(u8x16_add(self.0, other.0)) }
        fn has_top_bit(self) -> bool { u8x16_bitmask(self.0) != 0 }
        fn differing(self, other: Self) -> u64 { (!u8x16_bitmask(u8x16_eq(self.0, other.0))).into() }

        fn zip(self, other: Self) -> [Self; 2] {
            [
                Self(u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(self.0, other.0)),
                Self(u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(self.0, other.0)),
            ]
        }
    }
}
