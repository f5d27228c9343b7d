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

/// For each choice among four words, the halves of those that are chosen.
static CHOSEN_FIRST: [[[u32; 2]; 4]; 16] = {
    let (mut sources, mut chosen) = ([[[0; 2]; 4]; 16], 0usize);
    while chosen < 16 {
        let mut word = 0;
        while word < 4 {
            sources[chosen][(chosen % (1 << word)).count_ones() as usize] = [2 * word, 2 * word + 1];
            word += 1;
        }
        chosen += 1;
    }
    sources
};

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

        fn disjoint(_proof: Self::Proof, words: &[u64; 8], other: u64) -> u8 {
            let mut bits = 0;
            for (half, words) in words.as_chunks::<4>().0.iter().enumerate() {
                let shared = _mm256_and_si256(_mm256_loadu_si256(words.as_ptr().cast()), _mm256_set1_epi64x(other as i64));
                bits |= _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(shared, _mm256_setzero_si256()))) << (4 * half);
            }
            bits as u8
        }

        fn compress(_proof: Self::Proof, words: &[u64; 8], chosen: u8, out: &mut [u64; 8]) {
            let mut length = 0;
            for (words, chosen) in words.as_chunks::<4>().0.iter().zip([chosen % 16, chosen / 16]) {
                let sources = _mm256_loadu_si256(CHOSEN_FIRST[usize::from(chosen)].as_ptr().cast());
                let words = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(words.as_ptr().cast()), sources);
                _mm256_storeu_si256(out[length..length + 4].as_mut_ptr().cast(), words);
                length += chosen.count_ones() as usize;
            }
        }

        fn zip_groups(self, other: Self) -> [Self; 2] {
            [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))]
        }

        fn zip(self, other: Self) -> [Self; 2] {
            let [Self(low), Self(high)] = self.zip_groups(other);
            [Self(_mm256_permute2x128_si256::<0x20>(low, high)), Self(_mm256_permute2x128_si256::<0x31>(low, high))]
        }
    }
}
