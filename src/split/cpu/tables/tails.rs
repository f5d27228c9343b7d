//! Lists the orders of a batch's tails, fan by fan.

use crate::plan::grid::bits;
use crate::split::batch::{Batch, MAX_TAIL, MIN_TAIL};
use crate::split::join::Join;
use crate::split::kernel::OrderWord;
use crate::{Result, memory};

/// The ways to lay out the rows before a tail's last. Those of two rows, and of one, come first.
const SHUFFLES: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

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
        // Each set with each of its rows as the last. The empty tail stands on row 0.
        let mut endings = memory::reserved(sets.len() * self.queens.max(1))?;
        for (set, &rows) in sets.iter().enumerate() {
            endings.extend(bits(rows.max(1)).map(|last| (rows & !(1 << last), last, set)));
        }
        endings.sort_unstable_by_key(|ending| ending.0);
        let with_place = |row: u32| [row as u8, (self.rows & ((1 << row) - 1)).count_ones() as u8];
        let places: [_; 32] = std::array::from_fn(|row| with_place(row as u32));

        self.words.clear();
        // Shuffles vary slowest, so that queries in turn add to different counters.
        for shuffle in &SHUFFLES[..(1..self.queens).product()] {
            let alike = endings.chunk_by(|x, y| x.0 == y.0);
            for fan in alike.flat_map(|alike| alike.chunks(OrderWord::LONGEST_FAN)) {
                if self.words.last().is_none_or(|word| word.room() < fan.len()) {
                    memory::push(&mut self.words, OrderWord::EMPTY)?;
                }
                let (index, mut rows) = (self.words.len() - 1, [[0; 2]; MAX_TAIL as usize]);
                let word = &mut self.words[index];
                bits(fan[0].0).zip(shuffle).for_each(|(row, &queen)| rows[queen] = places[row as usize]);
                word.start_fan(fan.len());
                for &(_, last, set) in fan {
                    for (queen, row) in rows.iter_mut().enumerate() {
                        *row = if queen + 1 < self.queens { *row } else { places[last as usize] };
                    }
                    word.add(set, rows, self.width);
                }
            }
        }
        Ok(())
    }
}
