//! Makes a table from lists of placements.

use super::table::{Block, IN_USE, LANES, SLOTS, Table};
use super::vector::{Routine, Vector};
use crate::{Result, memory};

/// Fills `table` with the placements that take none of `diagonals`, up to `most_layers`. Each lane's list is
/// left with those that it has not come to.
pub(crate) struct Slice<'a, 'b> {
    pub(crate) lists: &'a mut [&'b [u64]],
    pub(crate) diagonals: u64,
    pub(crate) most_layers: usize,
    pub(crate) table: &'a mut Table,
    /// Working space.
    pub(crate) survivors: &'a mut Vec<u64>,
}

impl Routine for Slice<'_, '_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Result<()> {
        let Self { lists, diagonals, most_layers, table, survivors } = self;
        table.depth = 0;
        for (lane, list) in lists.iter_mut().enumerate() {
            let (room, mut count) = (list.len().min(most_layers * SLOTS), 0);
            memory::grow(survivors, room + SLOTS, 0)?;
            let survivors = &mut survivors[..];
            while let Some(part) =
                list.split_off(..list.len().min(room - count)).filter(|part| !part.is_empty())
            {
                for &placement in part {
                    survivors[count] = !placement;
                    count += usize::from(placement & diagonals == 0);
                }
            }
            survivors[count..count + SLOTS].fill(0);
            for layer in 0..count.div_ceil(SLOTS) {
                if layer == table.depth {
                    table.set_depth(layer + 1)?;
                    table.layers[layer].fill(Block::ZERO);
                }
                let entries = &mut table.layers[layer];
                entries[lane] = by_diagonal(survivors.as_chunks().0[layer]);
                entries[usize::from(IN_USE)].0[lane] = u8::MAX >> SLOTS.saturating_sub(count - layer * SLOTS);
            }
        }
        for layer in &mut table.layers[..table.depth] {
            transpose::<V>(proof, &mut layer.as_chunks_mut().0[0]);
        }
        Ok(())
    }
}

/// Turns eight placements into a byte of slots for each entry.
#[inline(always)]
fn by_diagonal(mut words: [u64; SLOTS]) -> Block {
    // Each round exchanges one bit of the word's number with one of the place within a byte.
    for (step, low) in [(1, u64::MAX / 3), (2, u64::MAX / 5), (4, u64::MAX / 17)] {
        for index in 0..SLOTS {
            if index & step == 0 {
                let differing = (words[index] >> step ^ words[index + step]) & low;
                words[index + step] ^= differing;
                words[index] ^= differing << step;
            }
        }
    }
    let mut block = Block::ZERO;
    for (bytes, word) in block.0.as_chunks_mut().0.iter_mut().zip(words) {
        *bytes = word.to_le_bytes();
    }
    block
}

#[inline(always)]
fn transpose<V: Vector>(proof: V::Proof, square: &mut [Block; LANES]) {
    // Three rounds of zips exchange three bits of the block's number with three of the lane's.
    for (step, next_group) in [(8, 1), (1, 8)] {
        for group in 0..8 {
            let mut rows = [V::splat(proof, 0); 8];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = V::of(proof, &square[group * next_group + index * step]);
            }
            for _ in 0..3 {
                let before = rows;
                for index in 0..4 {
                    [rows[2 * index], rows[2 * index + 1]] = before[index].zip(before[index + 4]);
                }
            }
            for (index, row) in rows.into_iter().enumerate() {
                square[group * next_group + index * step] = row.block();
            }
        }
    }
}
