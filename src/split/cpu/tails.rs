//! Writes a leaf's queries: the ways to add the queens that are not in the key.
//!
//! An **order** lays one set's tail rows on a label's free columns, from left to right. Orders are bits, so
//! that 64 are tested at a time.

use crate::plan::grid::bits;
use crate::split::batch::{Batch, MAX_TAIL, MIN_TAIL};
use crate::split::join::Join;
use crate::split::keys::Fitting;
use crate::{Result, memory};

const QUEENS: usize = MAX_TAIL as usize;
/// The pairs of a tail's queens. Those of the first three come first.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]];
/// Queries are written this many at a time, wanted or not, which saves branches.
const BURST: usize = 8;

/// 64 orders.
#[derive(Clone)]
struct OrderWord {
    /// Each as a query on column 0 and the first label. The last is for a search that finds no bit.
    queries: [u64; 65],
    /// By tail row and queen, the orders that put that queen on that row.
    on_row: [[u64; QUEENS]; 32],
    /// By pair and by its columns' distance, the orders in which it shares a diagonal.
    clashing: [[u64; 32]; PAIRS.len()],
    /// By column and queen, the orders in which the present key does not attack that queen.
    spared: [[u64; QUEENS]; 32],
}

/// The orders of a batch.
#[derive(Default)]
pub(super) struct Tails {
    /// The rows that any set has beside the key's.
    pub(super) rows: u32,
    pub(super) queens: usize,
    sets: u64,
    words: Vec<OrderWord>,
}

impl Tails {
    pub(super) fn prepare(&mut self, join: &Join<'_>, batch: &Batch) -> Result<()> {
        let key: u32 = batch.key_rows.iter().map(|row| 1 << row).sum();
        let tails = || batch.sets.iter().map(|&set| join.even_rows[set] ^ key);
        self.rows = tails().fold(0, |any, rows| any | rows);
        (self.queens, self.sets) = (join.queens[0] as usize - batch.key_rows.len(), batch.sets.len() as u64);
        let permutations: usize = (1..=self.queens).product();
        let blank =
            OrderWord { queries: [0; 65], on_row: [[0; _]; _], clashing: [[0; _]; _], spared: [[0; _]; _] };
        self.words.clear();
        memory::grow(&mut self.words, (permutations * batch.sets.len()).div_ceil(64), blank)?;

        let mut shuffles = [[0; QUEENS]; 24];
        for (permutation, ranks) in shuffles[..permutations].iter_mut().enumerate() {
            let mut own = [0, 1, 2, 3];
            (0..self.queens).fold(permutation, |digits, queen| {
                own.swap(queen, queen + digits % (self.queens - queen));
                digits / (self.queens - queen)
            });
            // A short tail repeats its last queen.
            *ranks = std::array::from_fn(|queen| own[queen.min(self.queens.max(1) - 1)]);
        }
        let (used, width) = (self.queens.max(MIN_TAIL as usize), join.frame.width());
        for (set, tail) in tails().enumerate() {
            let mut rows = [[0; 2]; QUEENS];
            for (own, row) in rows.iter_mut().zip(bits(tail)) {
                *own = [row, (self.rows & ((1 << row) - 1)).count_ones()];
            }
            // The sets vary fastest, so that queries in turn add to different counters.
            for (ranks, order) in shuffles[..permutations].iter().zip((set..).step_by(batch.sets.len())) {
                let (word, bit, rows) =
                    (&mut self.words[order / 64], 1 << (order % 64), ranks.map(|rank| rows[rank % QUEENS]));
                word.queries[order % 64] = (set as u64) << 32
                    | u64::from(u32::from_le_bytes(rows.map(|[_, place]| (place * width) as u8)));
                for (queen, [_, place]) in rows.into_iter().enumerate() {
                    word.on_row[place as usize % 32][queen] |= bit;
                }
                for (clashing, [x, y]) in word.clashing.iter_mut().zip(PAIRS).take(used * (used - 1) / 2) {
                    clashing[rows[x][0].abs_diff(rows[y][0]) as usize % 32] |= bit;
                }
            }
        }
        // A repeated queen does not clash with itself.
        self.words.iter_mut().flat_map(|word| &mut word.clashing).for_each(|clashing| clashing[0] = 0);
        Ok(())
    }

    /// Takes the squares that a key spares, each as its place among the tail rows and its column.
    #[inline(always)]
    pub(super) fn set_spared(&mut self, squares: &[(u8, u8)], width: usize) {
        for word in &mut self.words {
            word.spared[..width.max(1)].fill([0; QUEENS]);
            for &(place, column) in squares {
                let (on_row, spared) =
                    (word.on_row[usize::from(place % 32)], &mut word.spared[usize::from(column % 32)]);
                *spared = std::array::from_fn(|queen| spared[queen] | on_row[queen]);
            }
        }
    }

    /// The room that `write` needs for each label.
    pub(super) fn most_queries(&self) -> usize {
        64 * self.words.len() + BURST
    }

    /// Writes the queries of `labels`, beside key queens on `key_columns`, and returns their number.
    #[inline(always)]
    pub(super) fn write(&self, labels: &[Fitting], key_columns: u32, out: &mut [u64]) -> usize {
        if self.queens > MIN_TAIL as usize {
            self.write_for::<QUEENS>(labels, key_columns, out)
        } else {
            self.write_for::<{ MIN_TAIL as usize }>(labels, key_columns, out)
        }
    }

    #[inline(always)]
    fn write_for<const TAIL: usize>(&self, labels: &[Fitting], key_columns: u32, out: &mut [u64]) -> usize {
        let mut length = 0;
        for label in labels {
            let (mut free, mut columns) = (label.columns ^ key_columns, [0; TAIL]);
            let mut base = (u64::from(label.index) * self.sets) << 32;
            for (queen, column) in columns.iter_mut().enumerate() {
                *column = free.trailing_zeros() as usize % 32;
                base += (*column as u64) << (8 * queen);
                let rest = free & free.wrapping_sub(1);
                free = if rest == 0 { free } else { rest };
            }
            for word in &self.words {
                let mut orders = !0;
                for (queen, &column) in columns.iter().enumerate() {
                    orders &= word.spared[column][queen];
                }
                for (clashing, &[x, y]) in word.clashing.iter().zip(&PAIRS[..TAIL * (TAIL - 1) / 2]) {
                    orders &= !clashing[(columns[y] - columns[x]) % 32];
                }
                let mut next = length;
                length += orders.count_ones() as usize;
                loop {
                    for query in &mut out[next..next + BURST] {
                        *query = base + word.queries[orders.trailing_zeros() as usize];
                        orders &= orders.wrapping_sub(1);
                    }
                    next += BURST;
                    if orders == 0 {
                        break;
                    }
                }
            }
        }
        length
    }
}
