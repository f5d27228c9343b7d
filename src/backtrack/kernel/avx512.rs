//! AVX-512: 32 or 16 nodes in a vector.

use std::arch::x86_64::*;

use super::block::{Ahead, NodeBlock};
use super::expand::{NodeVector, methods};

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
pub(super) unsafe fn expand<V: NodeVector>(
    parents: &mut NodeBlock<V::RowMask>,
    children: &mut NodeBlock<V::RowMask>,
    ahead: &[Ahead],
    origins: &mut [u16],
) -> usize {
    // SAFETY: this function has the features that this file's vectors use.
    unsafe { super::expand::expand::<V>(parents, children, ahead, origins) }
}

static PLACES: [u8; 64] = {
    let (mut places, mut place) = ([0; 64], 0);
    while place < 64 {
        places[place] = place as u8;
        place += 1;
    }
    places
};

/// Every compress merges into a register. On Zen 4, one to memory is very slow, and one that zeroes
/// waits for the register's old value.
macro_rules! vector {
    ($name:ident, $lane:ty, $mask:ty, $load:expr, $set:ident, $sub:ident, $shift_right:ident, $permute:ident,
     $min:ident, $raise:ident, $lower:ident, $test:ident, $test_none:ident, $only:ident, $compress:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name(__m512i);

        impl NodeVector for $name {
            type RowMask = $lane;
            /// The first parent, and each one's distance from it.
            type Parents = (usize, __m512i);
            type Kept = $mask;
            const LANES: usize = <$mask>::BITS as usize;

            methods! {
                fn list_bits(word: u64, first: u16, out: *mut u16) {
                    let all = _mm512_loadu_si512(PLACES.as_ptr().cast());
                    let places = _mm512_mask_compress_epi8(all, word, all);
                    let first = _mm512_set1_epi16(first as i16);
                    if word.count_ones() <= 16 {
                        let places = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(places));
                        _mm256_storeu_si256(out.cast(), _mm256_add_epi16(places, _mm512_castsi512_si256(first)));
                    } else {
                        let low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(places));
                        let high = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(places));
                        _mm512_storeu_si512(out.cast(), _mm512_add_epi16(low, first));
                        _mm512_storeu_si512(out.add(32).cast(), _mm512_add_epi16(high, first));
                    }
                }
                fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
                    const ROW_BITS: u32 = <$lane>::BITS.ilog2();
                    let (all, first) = ($load(origins.cast()), *origins >> ROW_BITS);
                    (Self(all), (first.into(), $sub($shift_right::<ROW_BITS>(all), $set(first as _))))
                }
                fn gather(field: *const $lane, parents: Self::Parents) -> Self {
                    Self($permute(parents.1, _mm512_loadu_si512(field.add(parents.0).cast())))
                }
                fn queens(self) -> Self {
                    Self($raise($set(1), _mm512_and_si512(self.0, $set((<$lane>::BITS - 1) as _))))
                }
                fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value as i32)) }
                fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
                fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
                fn minus(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
                fn min(self, other: Self) -> Self { Self($min(self.0, other.0)) }
                fn less_one(self) -> Self { Self($sub(self.0, $set(1))) }
                fn unless(self, other: Self) -> Self { Self($only($test_none(!0, other.0, other.0), self.0)) }
                fn raise(self, gap: u32) -> Self { Self($raise(self.0, Self::splat(gap).0)) }
                fn lower(self, gap: u32) -> Self { Self($lower(self.0, Self::splat(gap).0)) }
                fn keep(some: Self, none: Self, valid: usize) -> ($mask, usize) {
                    let valid = _bzhi_u32(!0, valid as u32) as $mask;
                    let kept = $test_none($test(valid, some.0, some.0), none.0, none.0);
                    (kept, kept.count_ones() as usize)
                }
                fn store_kept(self, kept: $mask, out: *mut $lane) {
                    _mm512_storeu_si512(out.cast(), $compress(self.0, kept, self.0))
                }
            }
        }
    };
}

vector! {
    Avx512Narrow, u16, u32, _mm512_loadu_si512, _mm512_set1_epi16, _mm512_sub_epi16, _mm512_srli_epi16,
    _mm512_permutexvar_epi16, _mm512_min_epu16, _mm512_sllv_epi16, _mm512_srlv_epi16,
    _mm512_mask_test_epi16_mask, _mm512_mask_testn_epi16_mask, _mm512_maskz_mov_epi16, _mm512_mask_compress_epi16
}

vector! {
    Avx512Wide, u32, u16, load_widened, _mm512_set1_epi32, _mm512_sub_epi32, _mm512_srli_epi32,
    _mm512_permutexvar_epi32, _mm512_min_epu32, _mm512_sllv_epi32, _mm512_srlv_epi32,
    _mm512_mask_test_epi32_mask, _mm512_mask_testn_epi32_mask, _mm512_maskz_mov_epi32, _mm512_mask_compress_epi32
}

#[inline(always)]
unsafe fn load_widened(origins: *const __m256i) -> __m512i {
    // SAFETY: only `load_origins` calls it, under the trait's contract.
    unsafe { _mm512_cvtepu16_epi32(_mm256_loadu_si256(origins)) }
}
