//! Products with WebAssembly's SIMD128. A layer is 16 slots, and a register has two bytes of them for each set.
//! A column's block has the squares on the sets' upper rows, and then those on their lower rows.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::products::{ByDiagonal, BySquare, Column, GROUP, Group, Steps, squares_of};
use crate::split::kernel::simd128::V128;
use crate::split::kernel::vector::{Vector, exchange_bits};
use crate::split::lattice::Fork;

#[derive(Clone, Copy)]
pub(super) struct Swizzles;

/// Eight slots by diagonal: a byte for each rising one, and then for each falling one.
type Eight = [[u8; 64]; 2];

#[inline(always)]
fn load(bytes: &[u8]) -> V128 {
    V128::load((), bytes)
}

impl Steps for Swizzles {
    const LAYER: usize = 16;
    const LAYERS: usize = 15;

    #[inline(always)]
    fn by_diagonal(self, slots: &[u64], layers: usize, out: &mut ByDiagonal) {
        for (slots, out) in
            slots.as_chunks::<16>().0[..layers].iter().zip(cast_slice_mut::<_, [Eight; 2]>(out))
        {
            let mut rows = [V128::splat((), 0); 8];
            for (row, pair) in rows.iter_mut().zip(slots.as_chunks::<2>().0) {
                *row = load(cast_slice(pair));
            }
            exchange_bits((), &mut rows);
            // Each row now has eight diagonals: in its lower word for the even slots, and in its upper for the odd.
            for (kind, &[a, b, c, d]) in rows.as_chunks::<4>().0.iter().enumerate() {
                for (start, (x, y)) in [(0, (a, b)), (16, (c, d)), (32, (a, b))] {
                    V128(u64x2_shuffle::<0, 2>(x.0, y.0)).store(&mut out[0][kind][start..]);
                    V128(u64x2_shuffle::<1, 3>(x.0, y.0)).store(&mut out[1][kind][start..]);
                }
            }
        }
    }

    #[inline(always)]
    fn by_square(
        self,
        diagonals: &ByDiagonal,
        layers: usize,
        group: &Group,
        column: usize,
        out: &mut BySquare,
    ) {
        let Column { diagonals: starts, rows } = &group.columns[column];
        let rows = load(rows.as_flattened());
        let (rising, falling) = (usize::from(starts[0] % 32), usize::from(starts[1] % 32));
        let picked = |eight: &Eight| {
            V128(u8x16_swizzle(load(&eight[0][rising..]).and(load(&eight[1][falling..])).0, rows.0))
        };
        let diagonals = &cast_slice::<_, [Eight; 2]>(diagonals)[..layers];
        for ([even, odd], out) in diagonals.iter().zip(out) {
            let [upper, lower] = picked(even).zip(picked(odd));
            upper.store(&mut out[column].0);
            lower.store(&mut out[column].0[16..]);
        }
    }

    #[inline(always)]
    fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2] {
        let mut sums = [V128::splat((), 0); 2];
        for layer in 0..layers.min(Self::LAYERS) {
            let of = |column: usize| {
                let block = squares_of(squares, layer, fork.scaled[column]);
                (load(block), load(&block[16..]))
            };
            let (upper, lower) = of(0);
            for (sum, (other_upper, other_lower)) in sums.iter_mut().zip([of(1), of(2)]) {
                *sum = sum.add(upper.and(other_lower).count_ones()).add(lower.and(other_upper).count_ones());
            }
        }
        let mut by_set = [[0u8; 16]; 2];
        for (sum, out) in sums.into_iter().zip(&mut by_set) {
            V128(u16x8_extadd_pairwise_u8x16(sum.0)).store(out);
        }
        cast(by_set)
    }
}
