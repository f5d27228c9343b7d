//! AVX-512: a block is one register.

use std::arch::x86_64::*;

use super::avx2::{Features, Ymm};
use super::vector::{Routine, Vector, intrinsics};

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512bitalg,bmi1,bmi2,popcnt")]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    // SAFETY: this function runs only where its features exist.
    routine.run::<Zmm, Ymm<true>>(unsafe { Features::assumed() })
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// For each half of a zip, the lane of the two registers that each of its lanes comes from.
const ZIP: [[u8; 64]; 2] = {
    let mut sources = [[0; 64]; 2];
    let mut lane = 0;
    while lane < 128 {
        sources[lane / 64][lane % 64] = (lane / 2 + lane % 2 * 64) as u8;
        lane += 1;
    }
    sources
};

impl Vector for Zmm {
    type Proof = Features<true>;
    const LANES: usize = 64;

    intrinsics! {
        fn load(_proof: Self::Proof, bytes: &[u8]) -> Self { Self(_mm512_loadu_si512(bytes[..64].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
        fn splat(_proof: Self::Proof, byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Self { Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
        fn has_bit(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        fn has_top_bit(self) -> bool { _mm512_movepi8_mask(self.0) != 0 }
        fn differing(self, other: Self) -> u64 { _mm512_cmpneq_epi8_mask(self.0, other.0) }

        fn zip(self, other: Self) -> [Self; 2] {
            [
                Self(_mm512_permutex2var_epi8(self.0, _mm512_loadu_si512(ZIP[0].as_ptr().cast()), other.0)),
                Self(_mm512_permutex2var_epi8(self.0, _mm512_loadu_si512(ZIP[1].as_ptr().cast()), other.0)),
            ]
        }
    }
}
