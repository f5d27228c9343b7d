//! Counts the pairs of placements on two quarters of one colour that share no diagonal.
//!
//! One quarter's placements are listed. The other's are walked queen by queen, and each queen sieves the
//! list that the queens before it left. Placements that start alike share that work. Once the list is
//! short, it is sieved as a set of bits.

use super::columns::{ColumnSets, diagonals, ones};
use super::sliced::{Sliced, WORDS};
use crate::runtime::Poll;
use crate::{Result, memory};

/// With this many placements a list takes no further column set.
const FULL_LIST: usize = 1 << 18;
/// How many list entries are sieved between two looks at the clock.
const POLL_INTERVAL: usize = 1 << 18;

/// How many column sets a list can hold. An entry has its set's number, the label, above its diagonals.
pub(super) fn most_labels(size: u32) -> usize {
    1 << (64 - 2 * size).min(8)
}

/// One colour's list, and its counts of pairs.
#[derive(Default)]
pub(super) struct Pairing {
    list: Vec<u64>,
    labels: usize,
    /// Room for what each queen leaves of the list.
    sieved: Vec<u64>,
    sliced: Sliced,
    /// By walked set, then by listed set. The counts of n = 28 are in the thousands.
    pairs: Vec<u32>,
}

impl Pairing {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.labels = 0;
    }

    pub(super) fn is_full(&self) -> bool {
        self.list.len() >= FULL_LIST
    }

    /// Lists every placement on these rows and columns, under the next label.
    pub(super) fn add_list(&mut self, size: u32, rows: u32, columns: u32) -> Result<()> {
        let label = (self.labels as u64).unbounded_shl(2 * size);
        self.labels += 1;
        self.complete(size, rows, columns, label)
    }

    fn complete(&mut self, size: u32, rows: u32, columns: u32, entry: u64) -> Result<()> {
        let Some(row) = ones(rows).next() else { return memory::push(&mut self.list, entry) };
        for column in ones(columns) {
            let queen = diagonals(size, row, column);
            if entry & queen == 0 {
                self.complete(size, rows ^ 1 << row, columns ^ 1 << column, entry | queen)?;
            }
        }
        Ok(())
    }

    /// Counts the pairs of a listed placement and one on `rows` and any of the sets `walked`.
    pub(super) fn run(&mut self, rows: u32, walked: &ColumnSets, poll: Poll<'_>) -> Result<()> {
        // Central rows have the longest diagonals, so their queens shorten the list most.
        let mut rows: Vec<u32> = ones(rows).collect();
        rows.sort_by_key(|row| (2 * row).abs_diff(walked.size - 1));
        self.pairs.clear();
        memory::grow(&mut self.pairs, walked.sets * self.labels, 0)?;
        memory::grow(&mut self.sieved, rows.len() * self.list.len(), 0)?;
        let Self { labels, pairs, sliced, .. } = self;
        let mut walk = Walk { walked, labels: *labels, pairs, sliced, unpolled: 0, poll };
        walk.place(&rows, 0, 0, &self.list, &mut self.sieved)
    }

    /// For one of the walked sets, the pairs with each listed set.
    pub(super) fn pairs(&self, place: usize) -> &[u32] {
        &self.pairs[place * self.labels..][..self.labels]
    }
}

struct Walk<'a> {
    walked: &'a ColumnSets,
    labels: usize,
    pairs: &'a mut [u32],
    sliced: &'a mut Sliced,
    unpolled: usize,
    poll: Poll<'a>,
}

impl Walk<'_> {
    /// Fills `rows` in every way. The queens so far are on the columns `part` and the diagonals `taken`,
    /// and `list` has the placements that avoid them.
    fn place(&mut self, rows: &[u32], part: usize, taken: u64, list: &[u64], room: &mut [u64]) -> Result<()> {
        let size = self.walked.size;
        if rows.len() > 1 && list.len() <= 64 * WORDS {
            let (all, room) = room.split_at_mut(list.len().div_ceil(64));
            self.sliced.fill(list, 2 * size, all);
            return self.place_sliced(rows, part, taken, all, room);
        }
        let Some((&row, rows)) = rows.split_first() else {
            let pairs = &mut self.pairs[usize::from(self.walked.places[part]) * self.labels..];
            for_each(list, |entry| pairs[entry.unbounded_shr(2 * size) as usize] += 1);
            return Ok(());
        };
        self.spend(list.len())?;
        let (left, room) = room.split_at_mut(list.len());
        for (part, queen) in self.walked.queens(row, part, taken) {
            let kept = sieve(list, queen, left);
            if kept > 0 {
                self.place(rows, part, taken | queen, &left[..kept], room)?;
            }
        }
        Ok(())
    }

    /// The same for at least one row, where `alive` has a bit for each such placement of the sliced list.
    fn place_sliced(
        &mut self,
        rows: &[u32],
        part: usize,
        taken: u64,
        alive: &[u64],
        room: &mut [u64],
    ) -> Result<()> {
        self.spend(alive.len())?;
        let (left, room) = room.split_at_mut(alive.len() * usize::from(rows.len() > 1));
        for (part, queen) in self.walked.queens(rows[0], part, taken) {
            if rows.len() == 1 {
                let pairs = &mut self.pairs[usize::from(self.walked.places[part]) * self.labels..];
                self.sliced.tally(alive, queen, pairs);
            } else if self.sliced.sieve(alive, queen, left) {
                self.place_sliced(&rows[1..], part, taken | queen, left, room)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, entries: usize) -> Result<()> {
        self.unpolled += entries;
        if self.unpolled > POLL_INTERVAL {
            self.unpolled = 0;
            self.poll.check()?;
        }
        Ok(())
    }
}

/// Copies the entries that avoid `queen` to the start of `left`, and returns their number. A branch
/// here would be mispredicted too often.
fn sieve(list: &[u64], queen: u64, left: &mut [u64]) -> usize {
    let mut kept = 0;
    for_each(list, |entry| {
        left[kept] = entry;
        kept += usize::from(entry & queen == 0);
    });
    kept
}

/// Reads eight entries at a time, so that a read seldom waits to learn where `take` has written.
#[inline(always)]
fn for_each(list: &[u64], mut take: impl FnMut(u64)) {
    let (blocks, rest) = list.as_chunks::<8>();
    blocks.iter().for_each(|&block| block.into_iter().for_each(&mut take));
    rest.iter().copied().for_each(take);
}
