//! WebAssembly's SIMD128: 8 or 4 nodes in a register. Swizzles of bytes gather and pack them.

use std::arch::wasm32::*;

use super::expand::{NodeVector, methods};
use super::portable::{LANE_SHUFFLES, list_bits_by_byte};

macro_rules! shared_methods {
    () => {
        methods! {
            fn list_bits(word: u64, first: u16, out: *mut u16) { list_bits_by_byte(word, first, out) }
            fn gather(field: *const Self::RowMask, parents: Self::Parents) -> Self {
                Self(u8x16_swizzle(v128_load(field.add(parents.0).cast()), parents.1))
            }
            fn splat(value: u32) -> Self { Self(u32x4_splat(value)) }
            fn or(self, other: Self) -> Self { Self(v128_or(self.0, other.0)) }
            fn and(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) }
            fn minus(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
            fn keep(some: Self, none: Self, valid: usize) -> (v128, usize) {
                // The table packs 16-bit lanes, of which a wide lane is two.
                let halves = 8 / Self::LANES;
                let lanes = none.empty().minus(some.empty());
                let kept = usize::from(u16x8_bitmask(lanes.0)) & ((1 << (valid * halves)) - 1);
                (v128_load(LANE_SHUFFLES[kept].as_ptr().cast()), kept.count_ones() as usize / halves)
            }
            fn unless(self, other: Self) -> Self { self.and(other.empty()) }
            fn store_kept(self, kept: v128, out: *mut Self::RowMask) {
                v128_store(out.cast(), u8x16_swizzle(self.0, kept))
            }
        }
    };
}

/// In each byte, the bit at that byte's place, or none for a place outside 0 to 7. It stands in for a shift
/// of each lane by its own distance, which SIMD128 lacks.
#[inline(always)]
fn bits_at(places: v128) -> v128 {
    u8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), places)
}

#[derive(Clone, Copy)]
pub(super) struct Simd128Narrow(v128);

impl Simd128Narrow {
    /// All ones in each lane that has no bit.
    #[inline(always)]
    fn empty(self) -> Self {
        Self(u16x8_eq(self.0, u16x8_splat(0)))
    }
}

impl NodeVector for Simd128Narrow {
    type RowMask = u16;
    /// The first parent, and the swizzle from there.
    type Parents = (usize, v128);
    type Kept = v128;
    const LANES: usize = 8;

    shared_methods!();
    methods! {
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let (all, first) = (v128_load(origins.cast()), *origins >> 4);
            let distances = u16x8_sub(u16x8_shr(all, 4), u16x8_splat(first));
            (Self(all), (first.into(), u16x8_add(u16x8_mul(distances, u16x8_splat(0x0202)), u16x8_splat(0x0100))))
        }
        fn queens(self) -> Self {
            let in_each_byte = u16x8_mul(v128_and(self.0, u16x8_splat(15)), u16x8_splat(0x0101));
            Self(bits_at(u8x16_sub(in_each_byte, u16x8_splat(0x0800))))
        }
        fn min(self, other: Self) -> Self { Self(u16x8_min(self.0, other.0)) }
        fn less_one(self) -> Self { Self(u16x8_sub(self.0, u16x8_splat(1))) }
        fn raise(self, gap: u32) -> Self { Self(u16x8_shl(self.0, gap)) }
        fn lower(self, gap: u32) -> Self { Self(u16x8_shr(self.0, gap)) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Simd128Wide(v128);

impl Simd128Wide {
    /// All ones in each lane that has no bit.
    #[inline(always)]
    fn empty(self) -> Self {
        Self(u32x4_eq(self.0, u32x4_splat(0)))
    }

    /// Copies each lane's lowest byte to its other three.
    #[inline(always)]
    fn spread(lanes: v128) -> v128 {
        u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(lanes, lanes)
    }
}

impl NodeVector for Simd128Wide {
    type RowMask = u32;
    /// The first parent, and the swizzle from there.
    type Parents = (usize, v128);
    type Kept = v128;
    const LANES: usize = 4;

    shared_methods!();
    methods! {
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let (all, first) = (u32x4_load_extend_u16x4(origins), *origins >> 5);
            let distances = u32x4_sub(u32x4_shr(all, 5), u32x4_splat(first.into()));
            (Self(all), (first.into(), u32x4_add(Self::spread(u32x4_shl(distances, 2)), u32x4_splat(0x0302_0100))))
        }
        fn queens(self) -> Self {
            Self(bits_at(u8x16_sub(Self::spread(v128_and(self.0, u32x4_splat(31))), u32x4_splat(0x1810_0800))))
        }
        fn min(self, other: Self) -> Self { Self(u32x4_min(self.0, other.0)) }
        fn less_one(self) -> Self { Self(u32x4_sub(self.0, u32x4_splat(1))) }
        fn raise(self, gap: u32) -> Self { Self(u32x4_shl(self.0, gap)) }
        fn lower(self, gap: u32) -> Self { Self(u32x4_shr(self.0, gap)) }
    }
}
