//! Products with AVX-512. A layer is 32 slots, and a register has a word for each set: 32 bits for the square on its
//! upper row, and 32 for that on its lower one. So one count of a word's bits takes both orders of two columns.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::products::{
    ByDiagonal, BySquare, Column, GROUP, Group, KeyList, Products, ROWS, Steps, squares_of,
};
use crate::Result;
use crate::split::kernel::avx2::Features;
use crate::split::kernel::avx512::{by_lane, with_avx512};
use crate::split::kernel::vector::intrinsics;
use crate::split::lattice::Fork;

with_avx512! {
    pub(super) fn add(products: &mut Products, list: KeyList<'_>) -> Result<()> {
        // SAFETY: this function runs only where its features exist.
        products.add_by(Dwords { _proof: unsafe { Features::assumed() } }, list)
    }
}

#[derive(Clone, Copy)]
struct Dwords {
    _proof: Features<true>,
}

/// Gathers the same byte of eight slots in each word.
const TRANSPOSED: [u8; 64] = by_lane!(|lane| lane % 8 * 8 + lane / 8);
/// Takes the rising diagonals of two registers in turn, in their order. The falling ones lie four bytes further.
const ZIP_BYTES: [u8; 64] = by_lane!(|lane| lane % 2 * 64 + lane / 2 % 8 * 8 + lane / 16);
/// Takes the first 16 pairs of bytes of two registers in turn.
const ZIP_PAIRS: [u8; 64] = by_lane!(|lane| lane / 2 % 2 * 64 + lane / 4 * 2 + lane % 2);

impl Steps for Dwords {
    const LAYER: usize = 32;
    const LAYERS: usize = 8;

    #[inline(always)]
    fn unrolled<T>(layers: usize, mut code: impl FnMut(usize) -> T) -> T {
        macro_rules! each { ($($some:literal)*) => { match layers { $($some => code($some),)* _ => code(8) } } }
        each!(1 2 3 4 5 6 7)
    }

    intrinsics! {
        fn by_diagonal(self, slots: &[u64], layers: usize, out: &mut ByDiagonal) {
            let zip = |x, y, order: [u8; 64], step| _mm512_permutex2var_epi8(x, _mm512_add_epi8(cast(order), _mm512_set1_epi8(step)), y);
            for (slots, out) in slots.as_chunks::<32>().0[..layers].iter().zip(cast_slice_mut::<_, [[__m512i; 3]; 2]>(out)) {
                let mut eights: [__m512i; 4] = cast(*slots);
                for eight in &mut eights {
                    // With the unit matrix as its data, this instruction transposes the bits of each word.
                    let bytes = _mm512_permutexvar_epi8(cast(TRANSPOSED), *eight);
                    *eight = _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(cast([1u8, 2, 4, 8, 16, 32, 64, 128])), bytes);
                }
                for (out, step) in out.iter_mut().zip([0, 4]) {
                    let (first, second) = (zip(eights[0], eights[1], ZIP_BYTES, step), zip(eights[2], eights[3], ZIP_BYTES, step));
                    let lower = zip(first, second, ZIP_PAIRS, 0);
                    *out = [lower, zip(first, second, ZIP_PAIRS, 32), lower];
                }
            }
        }

        fn by_square(self, diagonals: &ByDiagonal, layers: usize, group: &Group, column: usize, out: &mut BySquare) {
            let Column { diagonals: starts, rows } = &group.columns[column];
            let rows = _mm_unpacklo_epi8(cast([rows[0], [0; 8]]), cast([rows[1], [0; 8]]));
            let (is_open, rows) = (_mm_cmpge_epi8_mask(rows, _mm_setzero_si128()), _mm512_cvtepu8_epi32(rows));
            let (diagonals, starts): (&[u32], _) = (cast_slice(diagonals), starts.map(usize::from));
            for (layer, out) in out[..layers].iter_mut().enumerate() {
                let window = |kind: usize| _mm512_loadu_si512(diagonals[(2 * layer + kind) * 48 + starts[kind]..][..ROWS].as_ptr().cast());
                out[column] = cast(_mm512_maskz_permutexvar_epi32(is_open, rows, _mm512_and_si512(window(0), window(1))));
            }
        }

        fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2] {
            let mut sums = [_mm512_setzero_si512(); 2];
            for layer in 0..layers {
                let of = |column: usize| _mm512_loadu_si512(squares_of(squares, layer, fork.scaled[column]).as_ptr().cast());
                let swapped = _mm512_rol_epi64::<32>(of(0));
                for (sum, other) in sums.iter_mut().zip([of(1), of(2)]) {
                    *sum = _mm512_add_epi64(*sum, _mm512_popcnt_epi64(_mm512_and_si512(swapped, other)));
                }
            }
            cast([_mm512_cvtepi64_epi16(sums[0]), _mm512_cvtepi64_epi16(sums[1])])
        }
    }
}
