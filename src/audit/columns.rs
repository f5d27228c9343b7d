//! The queens that a quarter can take.

use crate::{Result, memory};

/// The two diagonals of a square, as bits below 2n. Squares of different colours may share bits.
pub(super) fn diagonals(size: u32, row: u32, column: u32) -> u64 {
    1 << ((row + column) / 2) | 1 << (size + (column + size - 1 - row) / 2)
}

pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The column sets of the quarter that is walked. All are of one parity and size.
pub(super) struct ColumnSets {
    pub(super) size: u32,
    parity: u32,
    pub(super) sets: usize,
    /// For each part of a set, the columns that extend it within some set.
    extensions: Vec<u32>,
    /// For each set, its place among those given.
    pub(super) places: Vec<u16>,
}

impl ColumnSets {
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
    pub(super) fn queens(
        &self,
        row: u32,
        part: usize,
        taken: u64,
    ) -> impl Iterator<Item = (usize, u64)> + use<> {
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
