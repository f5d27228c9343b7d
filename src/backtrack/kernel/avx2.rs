//! AVX2: 16 or 8 nodes in a vector. Tables of shuffles stand in for a compress instruction.

use std::arch::x86_64::*;

use super::block::{Ahead, NodeBlock, RowMask};
use super::expand::{NodeVector, methods};
use super::portable::{BIT_PLACES, LANE_SHUFFLES, list_bits_by_byte};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) unsafe fn expand<V: NodeVector>(
    parents: &mut NodeBlock<V::RowMask>,
    children: &mut NodeBlock<V::RowMask>,
    ahead: &[Ahead],
    origins: &mut [u16],
) -> usize {
    // SAFETY: this function has the features that this file's vectors use.
    unsafe { super::expand::expand::<V>(parents, children, ahead, origins) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

macro_rules! shared_methods {
    () => {
        methods! {
            fn list_bits(word: u64, first: u16, out: *mut u16) { list_bits_by_byte(word, first, out) }
            fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
            fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
            fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
            fn minus(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        }
    };
}

/// Writes four origins for each of `lanes`, and keeps as many as it has bits. Each half of a vector
/// holds those of two lanes, and the low halves come first.
#[inline(always)]
unsafe fn store_fours<L: RowMask, const N: usize>(
    fours: [__m256i; N],
    lanes: *const L,
    out: *mut u16,
) -> usize {
    let (mut count, mut items) = (0, [[0u16; 4]; 16]);
    // SAFETY: only `list_few` calls it, under the trait's contract and with at most four bits a lane.
    unsafe {
        let pairs = items.as_mut_ptr().cast::<__m128i>();
        for (at, vector) in fours.into_iter().enumerate() {
            _mm256_storeu2_m128i(pairs.add(N + at), pairs.add(at), vector);
        }
        for (lane, &four) in items[..4 * N].iter().enumerate() {
            out.add(count).cast::<[u16; 4]>().write(four);
            count += (*lanes.add(lane)).into().count_ones() as usize;
        }
    }
    count
}

/// Each lane's four lowest bits, one in each vector. `None` if a lane has more.
macro_rules! four_lowest {
    ($lanes:expr) => {{
        let mut rest = Self(_mm256_loadu_si256($lanes.cast()));
        let mut lowest = [rest; 4];
        for bit in &mut lowest {
            (*bit, rest) = (rest.minus(rest.less_one()), rest.and(rest.less_one()));
        }
        (_mm256_testz_si256(rest.0, rest.0) == 1).then_some(lowest)
    }};
}

/// Shuffles of 16-bit lanes cannot cross the middle of a vector, so each half has its own parents
/// and its own store.
#[derive(Clone, Copy)]
pub(super) struct Avx2Narrow(__m256i);

impl Avx2Narrow {
    methods! {
        /// `firsts` plus the place of each lane's one bit, which a de Bruijn product names.
        fn place(self, firsts: __m256i) -> __m256i {
            let names = _mm256_srli_epi16::<12>(_mm256_mullo_epi16(self.0, _mm256_set1_epi16(0x09af)));
            let places = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12));
            _mm256_or_si256(firsts, _mm256_shuffle_epi8(places, names))
        }
    }
}

impl NodeVector for Avx2Narrow {
    type RowMask = u16;
    /// Each half's first parent, and the shuffle from there.
    type Parents = ([usize; 2], __m256i);
    /// The shuffle, and the number of lanes kept in the low half.
    type Kept = (__m256i, usize);
    const LANES: usize = 16;

    shared_methods!();
    methods! {
        fn list_few(lanes: *const u16, first: u16, out: *mut u16) -> Option<usize> {
            let [a, b, c, d] = four_lowest!(lanes)?;
            let steps = _mm256_setr_epi16(0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240);
            let firsts = _mm256_add_epi16(steps, _mm256_set1_epi16(first as i16));
            let (a, b, c, d) = (a.place(firsts), b.place(firsts), c.place(firsts), d.place(firsts));
            let (ab, cd) = (_mm256_unpacklo_epi16(a, b), _mm256_unpacklo_epi16(c, d));
            let low = [_mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd)];
            let (ab, cd) = (_mm256_unpackhi_epi16(a, b), _mm256_unpackhi_epi16(c, d));
            Some(store_fours([low[0], low[1], _mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd)], lanes, out))
        }
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let all = _mm256_loadu_si256(origins.cast());
            let parents = _mm256_srli_epi16::<4>(all);
            let distances = _mm256_sub_epi16(parents, _mm256_shuffle_epi8(parents, _mm256_set1_epi16(0x0100)));
            let shuffle =
                _mm256_add_epi16(_mm256_mullo_epi16(distances, _mm256_set1_epi16(0x0202)), _mm256_set1_epi16(0x0100));
            (Self(all), ([usize::from(*origins >> 4), usize::from(*origins.add(8) >> 4)], shuffle))
        }
        fn gather(field: *const u16, parents: Self::Parents) -> Self {
            let ([low, high], shuffle) = parents;
            Self(_mm256_shuffle_epi8(_mm256_loadu2_m128i(field.add(high).cast(), field.add(low).cast()), shuffle))
        }
        fn queens(self) -> Self {
            // The low byte looks up the row, and the high byte the row with its top bit flipped.
            let rows = _mm256_mullo_epi16(_mm256_and_si256(self.0, _mm256_set1_epi16(15)), _mm256_set1_epi16(0x0101));
            let bits = 0x8040_2010_0804_0201_u64 as i64;
            let table = _mm256_setr_epi64x(bits, 0, bits, 0);
            Self(_mm256_shuffle_epi8(table, _mm256_xor_si256(rows, _mm256_set1_epi16(0x0800))))
        }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn less_one(self) -> Self { Self(_mm256_sub_epi16(self.0, _mm256_set1_epi16(1))) }
        fn unless(self, other: Self) -> Self { self.and(Self(_mm256_cmpeq_epi16(other.0, Self::splat(0).0))) }
        fn raise(self, gap: u32) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(gap as i32 & 0xffff))) }
        fn lower(self, gap: u32) -> Self { Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(gap as i32 & 0xffff))) }
        fn keep(some: Self, none: Self, valid: usize) -> (Self::Kept, usize) {
            let zero = _mm256_setzero_si256();
            let lanes = _mm256_andnot_si256(_mm256_cmpeq_epi16(some.0, zero), _mm256_cmpeq_epi16(none.0, zero));
            let halves = _mm256_movemask_epi8(_mm256_packs_epi16(lanes, zero)) as u32;
            let kept = _bzhi_u32(halves & 0xff | halves >> 8, valid as u32) as u16;
            let [low, high] = kept.to_le_bytes().map(|half| LANE_SHUFFLES[usize::from(half)].as_ptr());
            let shuffle = _mm256_loadu2_m128i(high.cast(), low.cast());
            ((shuffle, (kept & 0xff).count_ones() as usize), kept.count_ones() as usize)
        }
        fn store_kept(self, kept: Self::Kept, out: *mut u16) {
            let packed = _mm256_shuffle_epi8(self.0, kept.0);
            _mm_storeu_si128(out.cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(out.add(kept.1).cast(), _mm256_extracti128_si256::<1>(packed));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx2Wide(__m256i);

impl Avx2Wide {
    methods! {
        /// `firsts` plus the place of each lane's one bit, which is its exponent as a float.
        fn place(self, firsts: __m256i) -> __m256i {
            let exponents = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0)));
            _mm256_or_si256(firsts, _mm256_and_si256(_mm256_sub_epi32(exponents, Self::splat(127).0), Self::splat(31).0))
        }
    }
}

impl NodeVector for Avx2Wide {
    type RowMask = u32;
    /// The first parent, and each one's distance from it.
    type Parents = (usize, __m256i);
    type Kept = __m256i;
    const LANES: usize = 8;

    shared_methods!();
    methods! {
        fn list_few(lanes: *const u32, first: u16, out: *mut u16) -> Option<usize> {
            let [a, b, c, d] = four_lowest!(lanes)?;
            let firsts = _mm256_add_epi32(_mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224), Self::splat(first.into()).0);
            let ab = _mm256_or_si256(a.place(firsts), _mm256_slli_epi32::<16>(b.place(firsts)));
            let cd = _mm256_or_si256(c.place(firsts), _mm256_slli_epi32::<16>(d.place(firsts)));
            Some(store_fours([_mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd)], lanes, out))
        }
        fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
            let (all, first) = (_mm256_cvtepu16_epi32(_mm_loadu_si128(origins.cast())), *origins >> 5);
            (Self(all), (first.into(), _mm256_sub_epi32(_mm256_srli_epi32::<5>(all), _mm256_set1_epi32(first.into()))))
        }
        fn gather(field: *const u32, parents: Self::Parents) -> Self {
            Self(_mm256_permutevar8x32_epi32(_mm256_loadu_si256(field.add(parents.0).cast()), parents.1))
        }
        fn queens(self) -> Self { Self(_mm256_sllv_epi32(Self::splat(1).0, self.and(Self::splat(31)).0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu32(self.0, other.0)) }
        fn less_one(self) -> Self { Self(_mm256_sub_epi32(self.0, _mm256_set1_epi32(1))) }
        fn unless(self, other: Self) -> Self { self.and(Self(_mm256_cmpeq_epi32(other.0, Self::splat(0).0))) }
        fn raise(self, gap: u32) -> Self { Self(_mm256_sllv_epi32(self.0, Self::splat(gap).0)) }
        fn lower(self, gap: u32) -> Self { Self(_mm256_srlv_epi32(self.0, Self::splat(gap).0)) }
        fn keep(some: Self, none: Self, valid: usize) -> (__m256i, usize) {
            let zero = _mm256_setzero_si256();
            let lanes = _mm256_andnot_si256(_mm256_cmpeq_epi32(some.0, zero), _mm256_cmpeq_epi32(none.0, zero));
            let kept = _bzhi_u32(_mm256_movemask_ps(_mm256_castsi256_ps(lanes)) as u32, valid as u32) as u8;
            let places = _mm_loadu_si128(BIT_PLACES[usize::from(kept)].as_ptr().cast());
            (_mm256_cvtepu16_epi32(places), kept.count_ones() as usize)
        }
        fn store_kept(self, kept: __m256i, out: *mut u32) {
            _mm256_storeu_si256(out.cast(), _mm256_permutevar8x32_epi32(self.0, kept))
        }
    }
}
