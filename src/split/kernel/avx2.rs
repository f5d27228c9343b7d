//! AVX2: a block is two registers.

use std::arch::x86_64::*;

use super::vector::{Pair, Routine, Vector, intrinsics};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn outlined<T>(code: impl FnOnce() -> T) -> T {
    code()
}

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
pub(super) struct Ymm<const AVX512: bool>(pub(super) __m256i);

/// For each choice among four words, the halves of those that are chosen. No entry crosses a line of the cache.
#[repr(align(32))]
struct Choices([[[u32; 2]; 4]; 16]);

static CHOSEN_FIRST: Choices = {
    let (mut sources, mut chosen) = ([[[0; 2]; 4]; 16], 0usize);
    while chosen < 16 {
        let mut word = 0;
        while word < 4 {
            sources[chosen][(chosen % (1 << word)).count_ones() as usize] = [2 * word, 2 * word + 1];
            word += 1;
        }
        chosen += 1;
    }
    Choices(sources)
};

impl<const AVX512: bool> Vector for Ymm<AVX512> {
    type Proof = Features<AVX512>;
    const LANES: usize = 32;

    #[inline(always)]
    fn outlined<T>(_: Self::Proof, code: impl FnOnce() -> T) -> T {
        // SAFETY: the proof says that the processor has the features.
        unsafe { if const { AVX512 } { super::avx512::outlined(code) } else { outlined(code) } }
    }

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

        fn keep(_proof: Self::Proof, words: &[u64; 8], flipped: u64, barred: u64, out: &mut [u64; 8]) -> usize {
            let mut length = 0;
            for words in words.as_chunks::<4>().0 {
                let words = _mm256_xor_si256(_mm256_loadu_si256(words.as_ptr().cast()), _mm256_set1_epi64x(flipped as i64));
                let is_kept = _mm256_cmpeq_epi64(_mm256_and_si256(words, _mm256_set1_epi64x(barred as i64)), _mm256_setzero_si256());
                let chosen = _mm256_movemask_pd(_mm256_castsi256_pd(is_kept)) as usize;
                let sources = _mm256_loadu_si256(CHOSEN_FIRST.0[chosen].as_ptr().cast());
                _mm256_storeu_si256(out[length..length + 4].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(words, sources));
                length += chosen.count_ones() as usize;
            }
            length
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
