//! The hot loop: tests the last few queens of each streamed placement against a table.

use std::ops::Range;

use super::vector::Vector;
use super::{Block, Table};

/// The most queens in a record.
pub(crate) const MAX_TAIL: usize = 4;
const MAX_LAYERS: usize = 4;

/// Records of `tail + 1` words: the byte offset of each queen's entry in a layer, then the block of
/// counters to add to. It knows its largest words, so that a sweep checks bounds once.
#[derive(Default)]
pub(crate) struct Records {
    words: Vec<u16>,
    tail: usize,
    entries: usize,
    counters: usize,
}

impl Records {
    pub(crate) fn new(words: Vec<u16>, tail: usize) -> Self {
        fn largest<const WORDS: usize>(words: &[u16]) -> (u16, u16) {
            let mut most = [0; WORDS];
            for record in words.as_chunks::<WORDS>().0 {
                most = std::array::from_fn(|word| most[word].max(record[word]));
            }
            (most[..WORDS - 1].iter().fold(0, |most, &offset| offset.max(most)), most[WORDS - 1])
        }
        let (offset, counter) = [largest::<2>, largest::<3>, largest::<4>, largest::<5>][tail - 1](&words);
        let entries = usize::from(offset).div_ceil(size_of::<Block>()) + 1;
        Self { words, tail, entries, counters: usize::from(counter) + 1 }
    }

    /// The blocks that a table must have from the start of its last layer on.
    pub(crate) fn entries(&self) -> usize {
        self.entries
    }

    /// Gives the buffer back for reuse.
    pub(crate) fn into_words(self) -> Vec<u16> {
        self.words
    }
}

/// For each record in `range`, adds to each lane's counter the slots that none of its queens attacks.
/// A counter sticks at 255.
#[inline(always)]
pub(super) fn sweep<V: Vector>(table: &Table, records: &Records, range: Range<usize>, counts: &mut [Block]) {
    let words = &records.words[range.start * (records.tail + 1)..range.end * (records.tail + 1)];
    let counts = &mut counts[..records.counters];
    let mut done = 0;
    while done < table.depth {
        let layers = (table.depth - done).min(MAX_LAYERS);
        macro_rules! by_shape {
            ($($tail:literal: $($layers:literal)*;)*) => {
                match (records.tail, layers) {
                    $($(($tail, $layers) => {
                        let layer = |layer| &table.blocks[(done + layer) * table.width..][..records.entries];
                        // SAFETY: `Records::new` found no word beyond `entries` and `counters`, the
                        // lengths of these slices.
                        unsafe { add_layers::<V, { $tail + 1 }, $layers>(std::array::from_fn(layer), words, counts) }
                    })*)*
                    _ => unreachable!("`Records::new` takes no other tail"),
                }
            };
        }
        by_shape!(1: 1 2 3 4; 2: 1 2 3 4; 3: 1 2 3 4; 4: 1 2 3 4;);
        done += layers;
    }
}

/// # Safety
/// A block at each record's offsets must lie within every layer, and its counters within `counts`.
#[inline(always)]
unsafe fn add_layers<V: Vector, const WORDS: usize, const LAYERS: usize>(
    layers: [&[Block]; LAYERS],
    words: &[u16],
    counts: &mut [Block],
) {
    for record in words.as_chunks::<WORDS>().0 {
        let mut found = V::splat(0);
        for layer in layers {
            let mut alive = V::splat(!0);
            for &offset in &record[..WORDS - 1] {
                // SAFETY: in bounds by the caller's promise, and bytes need no alignment.
                let entry: &[u8; 64] = unsafe { &*layer.as_ptr().byte_add(offset.into()).cast() };
                alive = alive.and(V::load(entry));
            }
            found = found.saturating_add(alive.count_ones());
        }
        // SAFETY: in bounds by the caller's promise.
        let counters = unsafe { counts.get_unchecked_mut(usize::from(record[WORDS - 1])) };
        *counters = V::of(counters).saturating_add(found).block();
    }
}
