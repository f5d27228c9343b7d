//! AVX-512: a block is one register.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::{Features, Ymm};
use super::vector::{Routine, Vector, Words, intrinsics};

/// Compiles functions with the instructions of this kernel.
macro_rules! with_avx512 {
    ($($function:item)*) => {$(
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg")]
        #[target_feature(enable = "avx512vpopcntdq,gfni,bmi1,bmi2,popcnt")]
        $function
    )*};
}
pub(super) use with_avx512;

with_avx512! {
    #[inline(never)]
    pub(super) fn outlined<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    pub(super) fn run<R: Routine>(routine: R) -> R::Output {
        // SAFETY: this function runs only where its features exist.
        routine.run::<Zmm, Ymm<true>>(unsafe { Features::assumed() })
    }
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// A constant with a value for each lane.
macro_rules! by_lane {
    (|$lane:ident| $value:expr) => {{
        let (mut values, mut $lane) = ([0; 64], 0);
        while $lane < 64 {
            values[$lane as usize] = $value;
            $lane += 1;
        }
        values
    }};
}
pub(super) use by_lane;

/// For each half of a zip, the lane of the two registers that each of its lanes comes from.
const ZIP: [[u8; 64]; 2] =
    [by_lane!(|lane| lane / 2 + lane % 2 * 64), by_lane!(|lane| 32 + lane / 2 + lane % 2 * 64)];
const RISING: [u8; 64] = by_lane!(|lane| lane);
/// Gives each of 16 bytes four lanes, in the order that unpacking undoes.
const SPREAD: [u8; 64] = by_lane!(|lane| lane / 16 * 2 + lane / 4 % 2 + lane / 8 % 2 * 8);
const EVERY_FOURTH: u64 = u64::MAX / 15;

impl Vector for Zmm {
    type Proof = Features<true>;
    const LANES: usize = 64;

    #[inline(always)]
    fn outlined<T>(proof: Self::Proof, code: impl FnOnce() -> T) -> T {
        Ymm::<true>::outlined(proof, code)
    }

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
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        fn has_top_bit(self) -> bool { _mm512_movepi8_mask(self.0) != 0 }
        fn differing(self, other: Self) -> u64 { _mm512_cmpneq_epi8_mask(self.0, other.0) }

        fn keep(_proof: Self::Proof, words: &[u64; 8], flipped: u64, barred: u64, out: &mut [u64; 8]) -> usize {
            let words = _mm512_xor_si512(cast(*words), _mm512_set1_epi64(flipped as i64));
            let chosen = _mm512_testn_epi64_mask(words, _mm512_set1_epi64(barred as i64));
            // The form that zeroes the other lanes waits for its register's last value on AMD's processors.
            *out = cast(_mm512_mask_compress_epi64(words, chosen, words));
            chosen.count_ones() as usize
        }

        fn write_chosen(_proof: Self::Proof, words: &Words, chosen: u64, base: u64, out: &mut [u64; 64]) {
            let load = |bytes: &[u8; 64]| _mm512_loadu_si512(bytes.as_ptr().cast());
            let (indices, base) = (_mm512_mask_compress_epi8(load(&RISING), chosen, load(&RISING)), _mm512_set1_epi64(base as i64));
            for (round, out) in out.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let spread = _mm512_add_epi8(load(&SPREAD), _mm512_set1_epi8(16 * round as i8));
                let (indices, mut lower) = (_mm512_permutexvar_epi8(spread, indices), _mm512_setzero_si512());
                for (byte, bytes) in words.by_byte[..4].iter().enumerate() {
                    lower = _mm512_mask_permutexvar_epi8(lower, EVERY_FOURTH << byte, indices, load(&bytes.0));
                }
                let upper = _mm512_maskz_permutexvar_epi8(EVERY_FOURTH, indices, load(&words.by_byte[4].0));
                _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_add_epi64(base, _mm512_unpacklo_epi32(lower, upper)));
                _mm512_storeu_si512(out[8..].as_mut_ptr().cast(), _mm512_add_epi64(base, _mm512_unpackhi_epi32(lower, upper)));
                if chosen.count_ones() as usize <= 16 * (round + 1) {
                    break;
                }
            }
        }

        fn zip_groups(self, other: Self) -> [Self; 2] {
            [Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))]
        }

        fn zip(self, other: Self) -> [Self; 2] {
            [
                Self(_mm512_permutex2var_epi8(self.0, _mm512_loadu_si512(ZIP[0].as_ptr().cast()), other.0)),
                Self(_mm512_permutex2var_epi8(self.0, _mm512_loadu_si512(ZIP[1].as_ptr().cast()), other.0)),
            ]
        }
    }
}
