//! AVX2: a block is two registers.

use std::arch::x86_64::*;

use super::vector::{Pair, Routine, Vector, intrinsics};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    // SAFETY: this function runs only where its features exist.
    routine.run::<Pair<Ymm<false>>, Ymm<false>>(unsafe { Features::assumed() })
}

/// Proves that the processor has AVX2 and, with `AVX512`, what that kernel needs.
#[derive(Clone, Copy)]
pub(super) struct Features<const AVX512: bool>(());

impl<const AVX512: bool> Features<AVX512> {
    /// # Safety
    ///
    /// The processor must have them.
    pub(super) unsafe fn assumed() -> Self {
        Self(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ymm<const AVX512: bool>(__m256i);

impl<const AVX512: bool> Vector for Ymm<AVX512> {
    type Proof = Features<AVX512>;
    const LANES: usize = 32;

    intrinsics! {
        fn load(_proof: Self::Proof, bytes: &[u8]) -> Self { Self(_mm256_loadu_si256(bytes[..32].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
        fn splat(_proof: Self::Proof, byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }
        fn has_top_bit(self) -> bool { _mm256_movemask_epi8(self.0) != 0 }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn shift_left(self, bits: u32) -> Self { Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
        fn has_bit(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }

        fn count_ones(self) -> Self {
            if AVX512 {
                return Self(_mm256_popcnt_epi8(self.0));
            }
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let low = self.and(Self(_mm256_set1_epi8(15)));
            let high = Self(_mm256_srli_epi16::<4>(self.0)).and(Self(_mm256_set1_epi8(15)));
            Self(_mm256_add_epi8(_mm256_shuffle_epi8(ones, low.0), _mm256_shuffle_epi8(ones, high.0)))
        }

        fn differing(self, other: Self) -> u64 {
            u64::from(!_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0)) as u32)
        }

        fn zip(self, other: Self) -> [Self; 2] {
            let (low, high) = (_mm256_unpacklo_epi8(self.0, other.0), _mm256_unpackhi_epi8(self.0, other.0));
            [Self(_mm256_permute2x128_si256::<0x20>(low, high)), Self(_mm256_permute2x128_si256::<0x31>(low, high))]
        }
    }
}
