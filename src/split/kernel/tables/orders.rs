//! Writes a leaf's queries: the ways to add the queens that are not in the key.
//!
//! An **order** lays one set's tail rows on a label's free columns, from left to right. Orders are bits, so
//! that 64 are tested at a time.
//! A query has a byte for the square of each queen, and the index of its counters in the upper half.

use crate::split::kernel::vector::{Routine, Vector, Words, prefetch};

/// The fewest queens in a tail. With fewer, tables would cost more than the loads that they save.
pub(crate) const MIN_TAIL: u32 = 3;
/// The most queens in a tail.
pub(crate) const MAX_TAIL: u32 = 4;
const QUEENS: usize = MAX_TAIL as usize;
/// The pairs of a tail's queens. Those of the first three come first.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]];

/// A label that has the columns of some key queens.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fitting {
    pub(crate) columns: u32,
    /// Its place among the labels of the pass.
    pub(crate) index: u32,
}

/// Up to 64 orders.
#[derive(Clone)]
pub(crate) struct OrderWord {
    /// Each as a query on column 0 and the first label.
    queries: Words,
    /// By column and queen, the orders in which the present key does not attack that queen.
    spared: [[u64; QUEENS]; 32],
    /// By tail row and queen, the orders that put that queen on that row.
    on_row: [[u64; QUEENS]; 32],
    /// By pair and by its columns' distance, the orders in which it shares a diagonal.
    clashing: [[u64; 32]; PAIRS.len()],
    length: usize,
}

impl OrderWord {
    /// A byte names an order's set.
    pub(crate) const MOST_SETS: usize = 256;
    pub(crate) const EMPTY: Self = Self {
        queries: Words::ZERO,
        spared: [[0; _]; _],
        on_row: [[0; _]; _],
        clashing: [[0; _]; _],
        length: 0,
    };

    pub(crate) fn is_full(&self) -> bool {
        self.length == 64
    }

    /// Takes each queen's row, with its place among the tail rows. A short tail repeats its last queen.
    #[inline]
    pub(crate) fn add(&mut self, set: usize, rows: [[u8; 2]; QUEENS], width: u32) {
        let (bit, squares) = (1 << self.length, rows.map(|[_, place]| place * width as u8));
        self.queries.set(self.length, (set as u64) << 32 | u64::from(u32::from_le_bytes(squares)));
        self.length += 1;
        for (queen, [_, place]) in rows.into_iter().enumerate() {
            self.on_row[usize::from(place % 32)][queen] |= bit;
        }
        for (clashing, [x, y]) in self.clashing.iter_mut().zip(PAIRS) {
            clashing[usize::from(rows[x][0].abs_diff(rows[y][0]) % 32)] |= bit;
            // A repeated queen does not clash with itself.
            clashing[0] = 0;
        }
    }

    /// Takes the squares that a key spares, each as its place among the tail rows and its column.
    #[inline(always)]
    pub(crate) fn set_spared(&mut self, squares: &[(u8, u8)], width: usize) {
        self.spared[..width.max(1)].fill([0; QUEENS]);
        for &(place, column) in squares {
            let (on_row, spared) =
                (self.on_row[usize::from(place % 32)], &mut self.spared[usize::from(column % 32)]);
            *spared = std::array::from_fn(|queen| spared[queen] | on_row[queen]);
        }
    }

    /// The orders in which no queen on these columns is attacked.
    #[inline(always)]
    fn fitting<const TAIL: usize>(&self, columns: [usize; TAIL]) -> u64 {
        let mut orders = !0;
        for (queen, &column) in columns.iter().enumerate() {
            orders &= self.spared[column][queen];
        }
        for (clashing, &[x, y]) in self.clashing.iter().zip(&PAIRS[..TAIL * (TAIL - 1) / 2]) {
            orders &= !clashing[(columns[y] - columns[x]) % 32];
        }
        orders
    }
}

/// Writes the queries of some labels to the start of `out`, and returns their number.
pub(crate) struct WriteQueries<'a> {
    pub(crate) words: &'a [OrderWord],
    pub(crate) labels: &'a [Fitting],
    pub(crate) key_columns: u32,
    /// How many counters a label has.
    pub(crate) sets: usize,
    pub(crate) has_four_queens: bool,
    /// It has room for 64 queries for every word and label.
    pub(crate) out: &'a mut [u64],
}

impl Routine for WriteQueries<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> usize {
        if self.has_four_queens {
            self.write::<V, QUEENS>(proof)
        } else {
            self.write::<V, { MIN_TAIL as usize }>(proof)
        }
    }
}

impl WriteQueries<'_> {
    #[inline(always)]
    fn write<V: Vector, const TAIL: usize>(self, proof: V::Proof) -> usize {
        let mut length = 0;
        for label in self.labels {
            let (mut free, mut columns) = (label.columns ^ self.key_columns, [0; TAIL]);
            let mut base = (u64::from(label.index) * self.sets as u64) << 32;
            for (queen, column) in columns.iter_mut().enumerate() {
                *column = free.trailing_zeros() as usize % 32;
                base += (*column as u64) << (8 * queen);
                let rest = free & free.wrapping_sub(1);
                free = if rest == 0 { free } else { rest };
            }
            for word in self.words {
                let (orders, out) = (word.fitting(columns), &mut self.out[length..]);
                prefetch(out.as_ptr().wrapping_add(256));
                prefetch(out.as_ptr().wrapping_add(264));
                V::write_chosen(proof, &word.queries, orders, base, &mut out.as_chunks_mut().0[0]);
                length += orders.count_ones() as usize;
            }
        }
        length
    }
}
