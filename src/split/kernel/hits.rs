//! Turns the few bits that are left of a packed table into additions to counters.
//!
//! How many there are cannot be predicted. So each step takes a whole list of them, and has no branch.

use super::counters::Counters;
use super::table::{Block, LANES, PACKED_SLOTS, SLOTS};
use super::vector::{Vector, prefetch};
use crate::{Result, memory};

const WORDS: usize = PACKED_SLOTS / 64;

/// For each bit of a packed layer's word, which of the word's placements it stands for.
const PLACEMENTS: [u8; 64] = {
    let (mut placements, mut bit) = ([0; 64], 0);
    while bit < 64 {
        placements[bit] = (bit % SLOTS * SLOTS + bit / SLOTS) as u8;
        bit += 1;
    }
    placements
};

#[derive(Default)]
pub(crate) struct Hits {
    /// Slots that are left, 64 at a time.
    words: Vec<u64>,
    /// For each of those, its first placement, and its query's counters in the upper half.
    origins: Vec<u64>,
    /// The bytes of the counters to add 1 to. Those past `length` are left over.
    bytes: Vec<usize>,
    length: usize,
}

impl Hits {
    /// For the words of so many layers.
    #[inline(always)]
    pub(super) fn make_room(&mut self, layers: usize) -> Result<()> {
        memory::grow(&mut self.words, layers * WORDS, 0)?;
        memory::grow(&mut self.origins, layers * WORDS, 0)
    }

    /// Puts the words of a layer that are not zero at `start`, and returns their number.
    #[inline(always)]
    pub(super) fn put_words<V: Vector>(
        &mut self,
        proof: V::Proof,
        start: usize,
        alive: V,
        counters: u64,
        layer: usize,
    ) -> usize {
        let words = bytemuck::cast::<Block, [u64; WORDS]>(alive.block()).map(u64::from_le);
        let first = counters << 32 | (layer * PACKED_SLOTS) as u64;
        let origins = std::array::from_fn(|word| first + 64 * word as u64);
        let chosen = !V::disjoint(proof, &words, !0);
        V::compress(proof, &words, chosen, &mut self.words[start..start + WORDS].as_chunks_mut().0[0]);
        V::compress(proof, &origins, chosen, &mut self.origins[start..start + WORDS].as_chunks_mut().0[0]);
        chosen.count_ones() as usize
    }

    /// Lists the bits of the first `count` words, and starts to fetch their counters. A placement past the last
    /// of `owners` is no hit.
    #[inline(always)]
    pub(super) fn take_apart(&mut self, mut count: usize, owners: &[u64], counters: &Counters) -> Result<()> {
        let (last, blocks) = (owners.len() - 1, counters.blocks.as_ptr());
        while count > 0 {
            if self.bytes.len() < self.length + count {
                memory::grow(&mut self.bytes, 2 * (self.length + count), 0)?;
            }
            let (words, origins) = (&mut self.words[..count], &mut self.origins[..count]);
            let (bytes, mut hits, mut left) = (&mut self.bytes[self.length..][..count], 0, 0);
            for index in 0..count {
                let (word, origin) = (words[index], origins[index]);
                let placement =
                    origin as u32 as usize + usize::from(PLACEMENTS[word.trailing_zeros() as usize % 64]);
                let byte = owners[placement.min(last)] as usize + (origin >> 32) as usize * LANES;
                prefetch(blocks.wrapping_byte_add(byte));
                bytes[hits] = byte;
                hits += usize::from(placement <= last);
                (words[left], origins[left]) = (word & word.wrapping_sub(1), origin);
                left += usize::from(word & word.wrapping_sub(1) != 0);
            }
            (self.length, count) = (self.length + hits, left);
        }
        Ok(())
    }

    /// Adds the hits that are listed, and forgets them.
    #[inline(always)]
    pub(crate) fn add_to(&mut self, counters: &mut Counters) -> Result<()> {
        let blocks = &mut counters.blocks[..];
        for &byte in &self.bytes[..std::mem::take(&mut self.length)] {
            let counter = &mut bytemuck::cast_slice_mut::<Block, u8>(blocks)[byte];
            *counter += 1;
            if *counter >= 128 {
                memory::push(
                    &mut counters.spilled,
                    (byte / LANES, std::mem::replace(&mut blocks[byte / LANES], Block::ZERO)),
                )?;
            }
        }
        Ok(())
    }
}
