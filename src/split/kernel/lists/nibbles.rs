//! Products with AVX2, which counts bits by looking up four at a time. A layer is 16 slots. Each half of a register
//! has eight of them: a byte for each set with the first four, and then one with the others.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::products::{
    ByDiagonal, BySquare, Column, GROUP, Group, KeyList, Products, ROWS, Steps, squares_of,
};
use crate::Result;
use crate::split::kernel::avx2::{Features, Ymm};
use crate::split::kernel::vector::{exchange_bits, intrinsics};
use crate::split::lattice::Fork;

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn add(products: &mut Products, list: KeyList<'_>) -> Result<()> {
    // SAFETY: this function runs only where its features exist.
    products.add_by(Nibbles(unsafe { Features::assumed() }), list)
}

#[derive(Clone, Copy)]
struct Nibbles(Features<false>);

/// Eight slots by diagonal: 64 bytes for the rising ones, and 64 for the falling ones.
type Eight = [[u8; 64]; 2];

impl Steps for Nibbles {
    const LAYER: usize = 16;
    const LAYERS: usize = 15;

    intrinsics! {
        fn by_diagonal(self, slots: &[u64], layers: usize, out: &mut ByDiagonal) {
            let out: &mut [[Eight; 4]] = cast_slice_mut(out);
            for (slots, out) in slots.as_chunks::<32>().0[..layers.div_ceil(2)].iter().zip(out) {
                // The lower halves of the registers make one layer, and the upper halves the next.
                let mut rows = [Ymm::<false>(_mm256_setzero_si256()); 8];
                for (index, row) in rows.iter_mut().enumerate() {
                    row.0 = _mm256_loadu2_m128i(slots[16 + 2 * index..].as_ptr().cast(), slots[2 * index..].as_ptr().cast());
                }
                exchange_bits(self.0, &mut rows);
                for (kind, &[a, b, c, d]) in rows.as_chunks::<4>().0.iter().enumerate() {
                    let first = [_mm256_unpacklo_epi64(a.0, b.0), _mm256_unpacklo_epi64(c.0, d.0)];
                    let second = [_mm256_unpackhi_epi64(a.0, b.0), _mm256_unpackhi_epi64(c.0, d.0)];
                    for (word, [low, high]) in [first, second].into_iter().enumerate() {
                        let halves = [_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high)];
                        for (half, diagonals) in halves.into_iter().enumerate() {
                            let out = &mut out[2 * half + word][kind];
                            _mm256_storeu_si256(out.as_mut_ptr().cast(), diagonals);
                            _mm_storeu_si128(out[32..].as_mut_ptr().cast(), _mm256_castsi256_si128(diagonals));
                        }
                    }
                }
            }
        }

        fn by_square(self, diagonals: &ByDiagonal, layers: usize, group: &Group, column: usize, out: &mut BySquare) {
            let (diagonals, Column { diagonals: starts, rows }): (&[[Eight; 2]], _) = (cast_slice(diagonals), &group.columns[column]);
            let [upper, lower] = [_mm256_set1_epi64x(cast(rows[0])), _mm256_set1_epi64x(cast(rows[1]))];
            let (shifts, starts) = (_mm256_setr_epi64x(0, 4, 0, 4), starts.map(|start| usize::from(start % 32)));
            for ([first, second], out) in diagonals[..layers].iter().zip(&mut out[..layers]) {
                let rows = |eight: &Eight, kind: usize| eight[kind][starts[kind]..][..ROWS].as_ptr().cast();
                let rising = _mm256_loadu2_m128i(rows(second, 0), rows(first, 0));
                let free = _mm256_and_si256(rising, _mm256_loadu2_m128i(rows(second, 1), rows(first, 1)));
                // Each product has an upper square, so clearing their other four bits is enough.
                let upper = _mm256_and_si256(_mm256_srlv_epi64(_mm256_shuffle_epi8(free, upper), shifts), _mm256_set1_epi8(15));
                out[column] = cast([upper, _mm256_srlv_epi64(_mm256_shuffle_epi8(free, lower), shifts)]);
            }
        }

        fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2] {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let mut sums = [_mm256_setzero_si256(); 2];
            for layer in 0..layers.min(Self::LAYERS) {
                let of = |column: usize| pod_read_unaligned::<[__m256i; 2]>(squares_of(squares, layer, fork.scaled[column]));
                let [upper, lower] = of(0);
                for (sum, other) in sums.iter_mut().zip([of(1), of(2)]) {
                    let one_way = _mm256_shuffle_epi8(ones, _mm256_and_si256(upper, other[1]));
                    let other_way = _mm256_shuffle_epi8(ones, _mm256_and_si256(lower, other[0]));
                    *sum = _mm256_add_epi8(*sum, _mm256_add_epi8(one_way, other_way));
                }
            }
            // A half for each label, with at most 2 * 8 * `LAYERS` in a byte. Then each set's two bytes are added.
            let [first, second] = sums;
            let both = _mm256_add_epi8(_mm256_permute2x128_si256::<0x21>(first, second), _mm256_blend_epi32::<0xf0>(first, second));
            let by_set = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
            cast(_mm256_maddubs_epi16(_mm256_shuffle_epi8(both, by_set), _mm256_set1_epi8(1)))
        }
    }
}
