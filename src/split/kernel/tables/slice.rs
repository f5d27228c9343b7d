//! Makes a table from lists of placements.

use super::table::{IN_USE, Layer, SLOTS, Table};
use crate::split::kernel::vector::{Block, Routine, Vector, exchange_bits, prefetch};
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
                count += filter::<V>(proof, part, diagonals, &mut survivors[count..]);
            }
            survivors[count..count + SLOTS].fill(!0);
            for layer in 0..count.div_ceil(SLOTS) {
                if layer == table.depth {
                    table.set_depth(layer + 1)?;
                    table.layers[layer].fill(Block::ZERO);
                }
                let entries = &mut table.layers[layer];
                for (block, placement) in
                    entries[lane / 8 * SLOTS..].iter_mut().zip(survivors.as_chunks::<SLOTS>().0[layer])
                {
                    block.0.as_chunks_mut().0[lane % 8] = (!placement).to_le_bytes();
                }
                entries[usize::from(IN_USE)].0[lane] = u8::MAX >> SLOTS.saturating_sub(count - layer * SLOTS);
            }
        }
        for layer in &mut table.layers[..table.depth] {
            by_diagonal::<V>(proof, layer);
        }
        Ok(())
    }
}

/// Copies the placements that take none of `diagonals`, and returns their number. `kept` is as long as the list.
#[inline(always)]
fn filter<V: Vector>(proof: V::Proof, list: &[u64], diagonals: u64, kept: &mut [u64]) -> usize {
    let ((eights, rest), mut length) = (list.as_chunks::<8>(), 0);
    for eight in eights {
        prefetch(eight.as_ptr().wrapping_add(256));
        length += V::keep(proof, eight, 0, diagonals, &mut kept[length..length + 8].as_chunks_mut().0[0]);
    }
    for &placement in rest {
        kept[length] = placement;
        length += usize::from(placement & diagonals == 0);
    }
    length
}

/// Turns a layer's placements into its entries. Block 8 i + j starts with slot j of the lanes 8 i to 8 i + 7, each
/// as a word of the diagonals that it leaves free.
#[inline(always)]
fn by_diagonal<V: Vector>(proof: V::Proof, layer: &mut Layer) {
    let mut turned = [Block::ZERO; 64];
    for (group, blocks) in layer.as_chunks::<SLOTS>().0.iter().enumerate() {
        let mut rows = [V::splat(proof, 0); SLOTS];
        for (row, block) in rows.iter_mut().zip(blocks) {
            *row = V::of(proof, block);
        }
        exchange_bits(proof, &mut rows);
        for (bit, row) in rows.into_iter().enumerate() {
            turned[8 * bit + group] = row.block();
        }
    }
    for (bit, blocks) in turned.as_chunks::<8>().0.iter().enumerate() {
        let mut rows = [V::splat(proof, 0); 8];
        for (row, block) in rows.iter_mut().zip(blocks) {
            *row = V::of(proof, block);
        }
        // Six rounds of zips put the lanes in order, and leave each byte of the words in a block of its own.
        for _ in 0..6 {
            let before = rows;
            for index in 0..4 {
                [rows[2 * index], rows[2 * index + 1]] = before[index].zip(before[index + 4]);
            }
        }
        for (byte, row) in rows.into_iter().enumerate() {
            layer[8 * byte + bit] = row.block();
        }
    }
}
