//! Counts the pairs of placements on two quarters of one colour that share no diagonal.
//!
//! One quarter's placements are listed. The other's are walked queen by queen, and each queen sieves the
//! list that the queens before it left. Placements that start alike share that work.

use crate::job::Poll;
use crate::{Result, memory};

/// With this many placements a list takes no further column set.
const FULL_LIST: usize = 1 << 18;
/// How many list entries are sieved between two looks at the clock.
const POLL_INTERVAL: usize = 1 << 18;

/// The two diagonals of a square, as bits below 2n. Squares of different colours may share bits.
fn diagonals(size: u32, row: u32, column: u32) -> u64 {
    1 << ((row + column) / 2) | 1 << (size + (column + size - 1 - row) / 2)
}

/// How many column sets a list can hold. An entry has its set's number, the label, above its diagonals.
pub(super) fn most_labels(size: u32) -> usize {
    1 << (64 - 2 * size).min(8)
}

fn ones(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The column sets of the quarter that is walked. All are of one parity and size.
pub(super) struct Quarter {
    size: u32,
    parity: u32,
    sets: usize,
    /// For each part of a set, the columns that extend it within some set.
    extensions: Vec<u32>,
    /// For each set, its place among those given.
    places: Vec<u16>,
}

impl Quarter {
    pub(super) fn new(size: u32, sets: &[u32]) -> Result<Self> {
        let subsets = 1 << size.div_ceil(2);
        let (mut extensions, mut places) = (memory::filled(0, subsets)?, memory::filled(0, subsets)?);
        let mut is_part = memory::filled(false, subsets)?;
        for (place, &set) in (0..).zip(sets) {
            let index: usize = ones(set).map(Self::bit).sum();
            (places[index], is_part[index]) = (place, true);
        }
        let every_column = sets.iter().fold(0, |all, set| all | set);
        for part in (0..subsets).rev() {
            for column in ones(every_column) {
                if part & Self::bit(column) == 0 && is_part[part | Self::bit(column)] {
                    extensions[part] |= Self::bit(column) as u32;
                    is_part[part] = true;
                }
            }
        }
        Ok(Self { size, parity: every_column.trailing_zeros() % 2, sets: sets.len(), extensions, places })
    }

    /// The queens on `row` that extend the columns `part` and avoid `taken`: their columns and diagonals.
    fn queens(&self, row: u32, part: usize, taken: u64) -> impl Iterator<Item = (usize, u64)> + use<> {
        // Two columns further on, both diagonals are one bit higher.
        let first = diagonals(self.size, row, self.parity);
        let attacked = taken >> first.trailing_zeros() | taken >> first.ilog2();
        ones(self.extensions[part] & !attacked as u32).map(move |step| (part | 1 << step, first << step))
    }

    /// A column's part in the index of a set.
    fn bit(column: u32) -> usize {
        1 << (column / 2)
    }
}

/// One colour's list, and its counts of pairs.
#[derive(Default)]
pub(super) struct Join {
    list: Vec<u64>,
    labels: usize,
    /// Room for what each queen leaves of the list.
    sieved: Vec<u64>,
    /// By walked set, then by listed set. The counts of n = 28 are in the thousands.
    pairs: Vec<u32>,
}

impl Join {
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

    /// Counts the pairs of a listed placement and one on `rows` and any of the quarter's column sets.
    pub(super) fn run(&mut self, rows: u32, quarter: &Quarter, poll: Poll<'_>) -> Result<()> {
        // Central rows have the longest diagonals, so their queens shorten the list most.
        let mut rows: Vec<u32> = ones(rows).collect();
        rows.sort_by_key(|row| (2 * row).abs_diff(quarter.size - 1));
        self.pairs.clear();
        grow(&mut self.pairs, quarter.sets * self.labels)?;
        grow(&mut self.sieved, rows.len() * self.list.len())?;
        let mut walk = Walk { quarter, labels: self.labels, pairs: &mut self.pairs, unpolled: 0, poll };
        walk.place(&rows, 0, 0, &self.list, &mut self.sieved)
    }

    /// For one of the quarter's sets, the pairs with each listed set.
    pub(super) fn pairs(&self, place: usize) -> &[u32] {
        &self.pairs[place * self.labels..][..self.labels]
    }
}

fn grow<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Result<()> {
    items.try_reserve_exact(length.saturating_sub(items.len()))?;
    items.resize(length.max(items.len()), T::default());
    Ok(())
}

struct Walk<'a> {
    quarter: &'a Quarter,
    labels: usize,
    pairs: &'a mut [u32],
    unpolled: usize,
    poll: Poll<'a>,
}

impl Walk<'_> {
    /// Fills `rows` in every way. The queens so far are on the columns `part` and the diagonals `taken`,
    /// and `list` has the placements that avoid them.
    fn place(&mut self, rows: &[u32], part: usize, taken: u64, list: &[u64], room: &mut [u64]) -> Result<()> {
        let size = self.quarter.size;
        let Some((&row, rows)) = rows.split_first() else {
            let pairs = &mut self.pairs[usize::from(self.quarter.places[part]) * self.labels..];
            for_each(list, |entry| pairs[entry.unbounded_shr(2 * size) as usize] += 1);
            return Ok(());
        };
        self.unpolled += list.len();
        if self.unpolled > POLL_INTERVAL {
            self.unpolled = 0;
            self.poll.check()?;
        }
        let (left, room) = room.split_at_mut(list.len());
        for (part, queen) in self.quarter.queens(row, part, taken) {
            let kept = sieve(list, queen, left);
            if kept > 0 {
                self.place(rows, part, taken | queen, &left[..kept], room)?;
            }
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
