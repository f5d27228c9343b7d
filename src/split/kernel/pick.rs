//! The hot loop for lopsided terms, where so few pairs fit that they are best picked out one by one.

use super::sweep::{Cell, Counters, MAX_LAYERS, Squares, fill_squares, spared};
use super::table::{Block, LANES, PACKED_SLOTS, SLOTS, Table};
use super::vector::{Routine, Vector, prefetch, prefetch_once};
use crate::{Result, memory};

/// The records that are tested before their hits are picked out.
const RECORDS: usize = 128;

/// For each record, adds 1 to a counter for each slot of a packed table that none of its queens attacks.
pub(crate) struct Pick<'a> {
    pub(crate) table: &'a Table,
    /// For each of its placements, the byte of the counters that a record with counter 0 would add to.
    pub(crate) owners: &'a [u32],
    pub(crate) cells: &'a [Cell],
    /// Records as in a sweep, each list with the number of placements that it is to meet.
    pub(crate) records: &'a [(&'a [u64], usize)],
    pub(crate) has_four_queens: bool,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
    /// Working space.
    pub(crate) hits: &'a mut Vec<usize>,
}

impl Routine for Pick<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(mut self, proof: V::Proof) -> Result<()> {
        for (round, layers) in self.table.layers[..self.table.depth].chunks(MAX_LAYERS).enumerate() {
            fill_squares::<V>(proof, layers, self.cells, self.squares);
            let first = round * MAX_LAYERS * PACKED_SLOTS;
            for &(records, placements) in self.records.iter().filter(|records| records.1 > first) {
                let owners = &self.owners[first..placements];
                for records in records.chunks(RECORDS) {
                    if self.has_four_queens {
                        self.pick::<V, 4>(proof, records, owners)?;
                    } else {
                        self.pick::<V, 3>(proof, records, owners)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Pick<'_> {
    #[inline(always)]
    fn pick<V: Vector, const QUEENS: usize>(
        &mut self,
        proof: V::Proof,
        records: &[u64],
        owners: &[u32],
    ) -> Result<()> {
        let mut found = [0; RECORDS * MAX_LAYERS];
        let count = match owners.len().div_ceil(PACKED_SLOTS) {
            1 => find::<V, QUEENS, 1>(proof, self.squares, records, &mut found),
            2 => find::<V, QUEENS, 2>(proof, self.squares, records, &mut found),
            3 => find::<V, QUEENS, 3>(proof, self.squares, records, &mut found),
            _ => find::<V, QUEENS, MAX_LAYERS>(proof, self.squares, records, &mut found),
        };
        // The hits of the records before are added only now, when their counters have been fetched.
        self.counters.add_hits(self.hits)?;
        for &found in &found[..count] {
            let (record, layer) = (records[usize::from(found) / MAX_LAYERS], usize::from(found) % MAX_LAYERS);
            let alive = spared::<V, QUEENS>(proof, &self.squares[layer], record);
            let (mut bytes, Block(slots)) = (alive.occupied(proof), &mut alive.block());
            memory::reserve(self.hits, PACKED_SLOTS)?;
            while bytes != 0 {
                let byte = bytes.trailing_zeros() as usize % LANES;
                let slot = slots[byte].trailing_zeros() as usize;
                slots[byte] &= slots[byte].wrapping_sub(1);
                bytes ^= u64::from(slots[byte] == 0) << byte;
                if let Some(&owner) =
                    owners.get(layer * PACKED_SLOTS + byte / 8 * LANES + slot * SLOTS + byte % 8)
                {
                    let hit = owner as usize + (record >> 32) as usize * LANES;
                    prefetch(self.counters.blocks.as_ptr().wrapping_byte_add(hit));
                    self.hits.push(hit);
                }
            }
        }
        Ok(())
    }
}

/// Lists the records and layers that have a hit, with no branch, and returns their number.
#[inline(always)]
fn find<V: Vector, const QUEENS: usize, const DEPTH: usize>(
    proof: V::Proof,
    squares: &Squares,
    records: &[u64],
    found: &mut [u16; RECORDS * MAX_LAYERS],
) -> usize {
    let mut count = 0;
    for (index, &record) in records.iter().enumerate() {
        prefetch_once(records.as_ptr().wrapping_add(index + RECORDS));
        for (layer, squares) in squares[..DEPTH].iter().enumerate() {
            found[count % found.len()] = (index * MAX_LAYERS + layer) as u16;
            count += usize::from(spared::<V, QUEENS>(proof, squares, record).has_bit());
        }
    }
    count
}
