//! Lists the orders of a batch's tails.

use super::batch::Batch;
use crate::plan::grid::bits;
use crate::split::join::Join;
use crate::split::kernel::tables::{MAX_TAIL, MIN_TAIL, OrderWord};
use crate::{Result, memory};

#[derive(Default)]
pub(crate) struct Tails {
    /// Each set's rows beside the key's.
    pub(super) sets: Vec<u32>,
    width: u32,
    /// The rows that any of those has.
    pub(crate) rows: u32,
    pub(crate) queens: usize,
    pub(super) words: Vec<OrderWord>,
}

impl Tails {
    /// Makes them those of `batch`, unless they are.
    pub(super) fn prepare(&mut self, join: &Join<'_>, batch: &Batch) -> Result<()> {
        let key: u32 = batch.key_rows.iter().map(|row| 1 << row).sum();
        let (sets, width) = (batch.sets.iter().map(|&set| join.even_rows[set] ^ key), join.frame.width());
        if self.width == width && sets.clone().eq(self.sets.iter().copied()) {
            return Ok(());
        }
        let sets: Vec<u32> = sets.collect();
        self.sets.clear();
        (self.rows, self.width) = (sets.iter().fold(0, |any, rows| any | rows), width);
        self.queens = sets[0].count_ones() as usize;
        self.list_orders(&sets)?;
        self.sets = sets;
        Ok(())
    }

    pub(super) fn has_four_queens(&self) -> bool {
        self.queens > MIN_TAIL as usize
    }

    fn list_orders(&mut self, sets: &[u32]) -> Result<()> {
        // Each row with its place among all the tails' rows. The empty tail stands on row 0.
        let with_place = |row: u32| [row as u8, (self.rows & ((1 << row) - 1)).count_ones() as u8];
        let rows_of = |&rows: &u32| [0, 1, 2, 3].map(|queen| with_place(bits(rows).nth(queen).unwrap_or(0)));
        let sets = memory::collect(sets.iter().map(rows_of))?;
        self.words.clear();
        // Sets vary fastest, so that queries in turn add to different counters.
        for shuffle in (0..(1..=self.queens).product()).map(|number| shuffle(self.queens, number)) {
            for (set, rows) in sets.iter().enumerate() {
                if self.words.last().is_none_or(OrderWord::is_full) {
                    memory::push(&mut self.words, OrderWord::EMPTY)?;
                }
                let last = self.words.len() - 1;
                self.words[last].add(set, shuffle.map(|queen| rows[queen]), self.width);
            }
        }
        Ok(())
    }
}

/// The permutation of so many queens that has this number. A short one repeats its last queen.
fn shuffle(queens: usize, mut number: usize) -> [usize; MAX_TAIL as usize] {
    let mut order = [0, 1, 2, 3];
    for place in 1..queens {
        order.swap(place, number % (place + 1));
        number /= place + 1;
    }
    std::array::from_fn(|place| order[place.min(queens.max(1) - 1)])
}
