//! NEON: 8 nodes in one register or two. Table look-ups gather and pack them.

use std::arch::aarch64::*;

use super::expand::{NodeVector, methods};
use super::portable::{BIT_PLACES, LANE_SHUFFLES, list_bits_by_byte};

methods! {
    /// A bit for each of the first `valid` lanes that is all ones.
    fn lane_bits(lanes: uint16x8_t, valid: usize) -> usize {
        let weights = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
        usize::from(vaddvq_u16(vandq_u16(lanes, weights))) & ((1 << valid) - 1)
    }

    /// The look-up of bytes that picks eight 32-bit lanes.
    fn wide_shuffle(lanes: uint16x8_t) -> [uint8x16_t; 2] {
        [vmovl_u16(vget_low_u16(lanes)), vmovl_high_u16(lanes)]
            .map(|half| vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), half, 0x0404_0404)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct NeonNarrow(uint16x8_t);

impl NodeVector for NeonNarrow {
    type RowMask = u16;
    /// The first parent, and the look-up from there.
    type Parents = (usize, uint8x16_t);
    type Kept = uint8x16_t;
    const LANES: usize = 8;

    methods! {
        fn list_bits(word: u64, first: u16, out: *mut u16) { list_bits_by_byte(word, first, out) }
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let (all, first) = (vld1q_u16(origins), *origins >> 4);
            let distances = vsubq_u16(vshrq_n_u16::<4>(all), vdupq_n_u16(first));
            (Self(all), (first.into(), vreinterpretq_u8_u16(vmlaq_n_u16(vdupq_n_u16(0x0100), distances, 0x0202))))
        }
        fn gather(field: *const u16, parents: Self::Parents) -> Self {
            Self(vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(field.add(parents.0).cast()), parents.1)))
        }
        fn queens(self) -> Self { Self(vshlq_u16(vdupq_n_u16(1), vreinterpretq_s16_u16(self.and(Self::splat(15)).0))) }
        fn splat(value: u32) -> Self { Self(vdupq_n_u16(value as u16)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u16(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(vandq_u16(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(vbicq_u16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(vminq_u16(self.0, other.0)) }
        fn less_one(self) -> Self { Self(vsubq_u16(self.0, vdupq_n_u16(1))) }
        fn unless(self, other: Self) -> Self { Self(vandq_u16(self.0, vceqzq_u16(other.0))) }
        fn raise(self, gap: u32) -> Self { Self(vshlq_u16(self.0, vdupq_n_s16(gap as i16))) }
        fn lower(self, gap: u32) -> Self { Self(vshlq_u16(self.0, vdupq_n_s16(-(gap as i16)))) }
        fn keep(some: Self, none: Self, valid: usize) -> (uint8x16_t, usize) {
            let kept = lane_bits(vbicq_u16(vceqzq_u16(none.0), vceqzq_u16(some.0)), valid);
            (vld1q_u8(LANE_SHUFFLES[kept].as_ptr().cast()), kept.count_ones() as usize)
        }
        fn store_kept(self, kept: uint8x16_t, out: *mut u16) {
            vst1q_u8(out.cast(), vqtbl1q_u8(vreinterpretq_u8_u16(self.0), kept))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct NeonWide([uint32x4_t; 2]);

impl NeonWide {
    #[inline(always)]
    fn zip(self, other: Self, each: impl Fn(uint32x4_t, uint32x4_t) -> uint32x4_t) -> Self {
        Self([each(self.0[0], other.0[0]), each(self.0[1], other.0[1])])
    }
}

impl NodeVector for NeonWide {
    type RowMask = u32;
    /// The first parent, and the look-ups from there.
    type Parents = (usize, [uint8x16_t; 2]);
    type Kept = [uint8x16_t; 2];
    const LANES: usize = 8;

    methods! {
        fn list_bits(word: u64, first: u16, out: *mut u16) { list_bits_by_byte(word, first, out) }
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let (all, first) = (vld1q_u16(origins), *origins >> 5);
            let shuffle = wide_shuffle(vsubq_u16(vshrq_n_u16::<5>(all), vdupq_n_u16(first)));
            (Self([vmovl_u16(vget_low_u16(all)), vmovl_high_u16(all)]), (first.into(), shuffle))
        }
        fn gather(field: *const u32, parents: Self::Parents) -> Self {
            let table = vld1q_u8_x2(field.add(parents.0).cast());
            Self(parents.1.map(|half| vreinterpretq_u32_u8(vqtbl2q_u8(table, half))))
        }
        fn queens(self) -> Self {
            Self::splat(1).zip(self.and(Self::splat(31)), |one, row| vshlq_u32(one, vreinterpretq_s32_u32(row)))
        }
        fn splat(value: u32) -> Self { Self([vdupq_n_u32(value); 2]) }
        fn or(self, other: Self) -> Self { self.zip(other, |a, b| vorrq_u32(a, b)) }
        fn and(self, other: Self) -> Self { self.zip(other, |a, b| vandq_u32(a, b)) }
        fn minus(self, other: Self) -> Self { self.zip(other, |a, b| vbicq_u32(a, b)) }
        fn min(self, other: Self) -> Self { self.zip(other, |a, b| vminq_u32(a, b)) }
        fn less_one(self) -> Self { self.zip(Self::splat(1), |a, b| vsubq_u32(a, b)) }
        fn unless(self, other: Self) -> Self { self.zip(other, |a, b| vandq_u32(a, vceqzq_u32(b))) }
        fn raise(self, gap: u32) -> Self { Self(self.0.map(|half| vshlq_u32(half, vdupq_n_s32(gap as i32)))) }
        fn lower(self, gap: u32) -> Self { Self(self.0.map(|half| vshlq_u32(half, vdupq_n_s32(-(gap as i32))))) }
        fn keep(some: Self, none: Self, valid: usize) -> (Self::Kept, usize) {
            let [low, high] = none.zip(some, |none, some| vbicq_u32(vceqzq_u32(none), vceqzq_u32(some))).0;
            let kept = lane_bits(vmovn_high_u32(vmovn_u32(low), high), valid);
            (wide_shuffle(vld1q_u16(BIT_PLACES[kept].as_ptr())), kept.count_ones() as usize)
        }
        fn store_kept(self, kept: Self::Kept, out: *mut u32) {
            let table = uint8x16x2_t(vreinterpretq_u8_u32(self.0[0]), vreinterpretq_u8_u32(self.0[1]));
            vst1q_u8_x2(out.cast(), uint8x16x2_t(vqtbl2q_u8(table, kept[0]), vqtbl2q_u8(table, kept[1])))
        }
    }
}
