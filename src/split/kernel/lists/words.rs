//! Products for the other kernels. A layer is 64 slots, and a block has a word of them for each set.

use bytemuck::{cast, cast_slice};

use super::products::{ByDiagonal, BySquare, Column, GROUP, Group, ROWS, Steps, squares_of};
use crate::split::kernel::Block;
use crate::split::kernel::vector::{Vector, exchange_bits};
use crate::split::lattice::Fork;

/// The blocks that hold one layer's diagonals of one kind, with those that are repeated.
const KIND: usize = (32 + ROWS) / 8;

#[derive(Clone, Copy)]
pub(super) struct Words<V: Vector>(pub(super) V::Proof);

impl<V: Vector> Steps for Words<V> {
    const LAYER: usize = 64;
    const LAYERS: usize = 8;

    #[inline(always)]
    fn by_diagonal(self, slots: &[u64], layers: usize, out: &mut ByDiagonal) {
        for (slots, out) in
            slots.as_chunks::<64>().0[..layers].iter().zip(out.as_chunks_mut::<{ 2 * KIND }>().0)
        {
            let mut rows = [V::splat(self.0, 0); 8];
            for (row, slots) in rows.iter_mut().zip(slots.as_chunks::<8>().0) {
                *row = V::load(self.0, cast_slice(&slots.map(u64::to_le)));
            }
            exchange_bits(self.0, &mut rows);
            for (index, row) in rows.into_iter().enumerate() {
                let (bytes, place) = (row.block().0, index / 4 * KIND + index % 4);
                let block = Block(std::array::from_fn(|lane| bytes[lane % 8 * 8 + lane / 8]));
                out[place] = block;
                if index % 4 < KIND - 4 {
                    out[place + 4] = block;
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
        let starts = starts.map(|diagonal| usize::from(diagonal % 32));
        for (layer, out) in
            cast_slice::<_, [[u64; 8 * KIND]; 2]>(diagonals)[..layers].iter().zip(out.as_chunks_mut().0)
        {
            let free = |row: usize| {
                if row < ROWS { layer[0][starts[0] + row] & layer[1][starts[1] + row] } else { 0 }
            };
            let [upper, lower] = out;
            [upper[column], lower[column]] = rows.map(|rows| cast(rows.map(|row| free(row.into()))));
        }
    }

    #[inline(always)]
    fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2] {
        let mut sums = [V::splat(self.0, 0); 2];
        for layer in 0..layers.min(Self::LAYERS) {
            let of = |column: usize, row: usize| {
                V::load(self.0, squares_of(squares, 2 * layer + row, fork.scaled[column]))
            };
            let (upper, lower) = (of(0, 0), of(0, 1));
            for (sum, other) in sums.iter_mut().zip(1..) {
                *sum =
                    sum.add(upper.and(of(other, 1)).count_ones()).add(lower.and(of(other, 0)).count_ones());
            }
        }
        const EVEN_BYTES: u64 = u64::MAX / 0x101;
        let in_pairs = |word: u64| (word & EVEN_BYTES) + (word >> 8 & EVEN_BYTES);
        let byte_sum = |word: u64| (in_pairs(word).wrapping_mul(u64::MAX / 0xffff) >> 48) as u16;
        sums.map(|sums| cast::<_, [u64; GROUP]>(sums.block()).map(byte_sum))
    }
}
