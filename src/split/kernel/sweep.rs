//! The hot loop: tests the last few queens of each streamed placement against a table.

use std::ops::Range;

use super::vector::{Vector, prefetch};
use super::{Block, Table};

/// The fewest queens in a record. With fewer, tables would cost more than the loads that they save.
pub(crate) const MIN_TAIL: usize = 3;
/// The most queens in a record.
pub(crate) const MAX_TAIL: usize = 4;
/// A byte names an entry, so a table needs this many blocks from the start of its last layer on.
pub(crate) const ENTRIES: usize = 256;
const MAX_LAYERS: usize = 4;

/// Records that differ only in their last queen, so that the others' entries are loaded once.
#[derive(Clone, Copy)]
pub(crate) struct Fan<const RECORDS: usize> {
    /// A byte for the entry of each queen but the last.
    pub(crate) stem: u32,
    /// The last queen's entry in the low byte, and the block of counters to add to in the high half.
    pub(crate) tips: [u32; RECORDS],
}

/// Records of `tail` queens each, in fans of four, two and one.
#[derive(Default)]
pub(crate) struct Records {
    pub(crate) tail: usize,
    pub(crate) fours: Vec<Fan<4>>,
    pub(crate) twos: Vec<Fan<2>>,
    pub(crate) ones: Vec<Fan<1>>,
}

impl Records {
    /// Starts to fetch the first fans of each range, which lie too far apart for the processor to guess.
    pub(crate) fn prefetch(&self, ranges: &[Range<usize>; 3]) {
        for line in 0..8 {
            prefetch(self.fours.as_ptr().wrapping_add(ranges[0].start).wrapping_byte_add(64 * line));
            prefetch(self.twos.as_ptr().wrapping_add(ranges[1].start).wrapping_byte_add(64 * line));
            prefetch(self.ones.as_ptr().wrapping_add(ranges[2].start).wrapping_byte_add(64 * line));
        }
    }
}

/// For each record in the three ranges of fans, adds to each lane's counter the slots that none of
/// its queens attacks. A counter sticks at 255. Lanes past the vector's width must be empty.
#[inline(always)]
pub(super) fn sweep<V: Vector>(
    table: &Table,
    records: &Records,
    ranges: &[Range<usize>; 3],
    counts: &mut [Block],
) {
    let (fours, twos, ones) = (
        &records.fours[ranges[0].clone()],
        &records.twos[ranges[1].clone()],
        &records.ones[ranges[2].clone()],
    );
    let mut done = 0;
    while done < table.depth {
        let left = table.depth - done;
        let layers = if left <= MAX_LAYERS { left } else { left.div_ceil(left.div_ceil(MAX_LAYERS)) };
        macro_rules! by_shape {
            ($($tail:literal: $($layers:literal)*;)*) => {
                match (records.tail, layers) {
                    $($(($tail, $layers) => {
                        let layers = Layers::<$tail, $layers>(std::array::from_fn(|layer| entries(table, done + layer)));
                        layers.add::<V, 4>(fours, counts);
                        layers.add::<V, 2>(twos, counts);
                        layers.add::<V, 1>(ones, counts);
                    })*)*
                    _ => unreachable!("a record has `MIN_TAIL` to `MAX_TAIL` queens"),
                }
            };
        }
        by_shape!(3: 1 2 3 4; 4: 1 2 3 4;);
        done += layers;
    }
}

#[inline(always)]
fn entries(table: &Table, layer: usize) -> &[Block; ENTRIES] {
    &table.blocks[layer * table.width..].as_chunks().0[0]
}

/// Some layers of a table, for records of `TAIL` queens.
#[derive(Clone, Copy)]
struct Layers<'a, const TAIL: usize, const DEPTH: usize>([&'a [Block; ENTRIES]; DEPTH]);

impl<const TAIL: usize, const DEPTH: usize> Layers<'_, TAIL, DEPTH> {
    /// Of the slots `alive`, those that survive the queen whose entry is the low byte of `queen`.
    #[inline(always)]
    fn survive<V: Vector>(self, mut alive: [V; DEPTH], queen: u32) -> [V; DEPTH] {
        for (alive, layer) in alive.iter_mut().zip(self.0) {
            *alive = alive.and(V::load(&layer[usize::from(queen as u8)].0));
        }
        alive
    }

    #[inline(always)]
    fn survive_stem<V: Vector>(self, stem: u32) -> [V; DEPTH] {
        let mut alive = [V::splat(!0); DEPTH];
        for queen in 0..TAIL - 1 {
            alive = self.survive(alive, stem >> (8 * queen));
        }
        alive
    }

    #[inline(always)]
    fn add<V: Vector, const RECORDS: usize>(self, fans: &[Fan<RECORDS>], counts: &mut [Block]) {
        for fan in fans {
            let stem = self.survive_stem::<V>(fan.stem);
            for tip in fan.tips {
                let counters = &mut counts[(tip >> 16) as usize].0;
                let mut found = V::splat(0);
                for alive in self.survive(stem, tip) {
                    found = found.add(alive.count_ones());
                }
                V::load(counters).saturating_add(found).store(counters);
            }
        }
    }
}
