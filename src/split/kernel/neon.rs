//! NEON: a block is four registers.

use std::arch::aarch64::*;

use super::vector::{Pair, Routine, Vector, intrinsics};

/// This file is compiled only for targets that always have NEON, so it needs no proof.
#[inline(never)]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    routine.run::<Pair<Pair<Quad>>, Pair<Quad>>(())
}

#[derive(Clone, Copy)]
struct Quad(uint8x16_t);

impl Vector for Quad {
    type Proof = ();
    const LANES: usize = 16;

    intrinsics! {
        fn load(_proof: Self::Proof, bytes: &[u8]) -> Self { Self(vld1q_u8(bytes[..16].as_ptr())) }
        fn store(self, bytes: &mut [u8]) { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
        fn splat(_proof: Self::Proof, byte: u8) -> Self { Self(vdupq_n_u8(byte)) }
        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u8(self.0, other.0)) }
        fn count_ones(self) -> Self { Self(vcntq_u8(self.0)) }
        fn add(self, other: Self) -> Self { Self(vaddq_u8(self.0, other.0)) }
        fn has_top_bit(self) -> bool { vmaxvq_u8(self.0) >= 128 }
        fn zip(self, other: Self) -> [Self; 2] { [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))] }
        fn xor(self, other: Self) -> Self { Self(veorq_u8(self.0, other.0)) }

        fn shift_left(self, bits: u32) -> Self {
            Self(vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(bits.into()))))
        }

        fn shift_right(self, bits: u32) -> Self {
            Self(vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(-i64::from(bits)))))
        }

        fn differing(self, other: Self) -> u64 {
            let own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let bits = vbicq_u8(own_bit, vceqq_u8(self.0, other.0));
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
