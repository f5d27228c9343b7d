//! Moves a block's counters to their planes.

use crate::runtime::Instructions;
use crate::split::cpu::count::{Count, Plane};
use crate::split::kernel::tables::Counters;
use crate::split::kernel::{Block, LANES, prefetch, run_scalar};

/// Where the counters of one block of lanes belong.
pub(super) struct Flush<'a, 'b, T> {
    /// Those of all the join's sets.
    pub(super) planes: &'a [&'a Plane<'b, T>],
    /// The counters of `sets[s]` and `labels[l]` are block l * sets + s.
    pub(super) sets: &'a [usize],
    pub(super) labels: &'a [u32],
    /// Where the block starts in a plane.
    pub(super) offset: usize,
    pub(super) instructions: Instructions,
}

/// Adds `counters` to `sums`, and marks the lanes that wrap round.
#[inline(always)]
fn add<T: Count>(sums: &mut [T; LANES], counters: Block, wrapped: &mut [T; LANES]) {
    let mut own = *sums;
    for lane in 0..LANES {
        let counter = T::from(counters.0[lane]);
        own[lane] = own[lane].wrapping_add(counter);
        wrapped[lane] = wrapped[lane].max(T::from(u8::from(own[lane] < counter)));
    }
    *sums = own;
}

/// How many rows ahead a plane is fetched.
const LOOK_AHEAD: usize = 12;

impl<T: Count> Flush<'_, '_, T> {
    /// Returns whether every sum fits.
    pub(super) fn empty(&self, Counters { blocks, spilled }: &mut Counters) -> bool {
        let (sets, mut wrapped) = (self.sets.len(), [T::from(0); LANES]);
        run_scalar(
            self.instructions,
            #[inline(always)]
            || {
                for (place, &set) in self.sets.iter().enumerate() {
                    let mut plane = self.planes[set].lock();
                    let rows: &mut [[T; LANES]] = plane[self.offset..].as_chunks_mut().0;
                    for (index, &label) in self.labels.iter().enumerate() {
                        if let Some(&later) = self.labels.get(index + LOOK_AHEAD) {
                            let row = rows.as_ptr().wrapping_add(later as usize);
                            (0..size_of::<T>()).for_each(|line| prefetch(row.wrapping_byte_add(64 * line)));
                            prefetch(blocks.as_ptr().wrapping_add((index + LOOK_AHEAD) * sets + place));
                        }
                        let counters = std::mem::replace(&mut blocks[index * sets + place], Block::ZERO);
                        add(&mut rows[label as usize], counters, &mut wrapped);
                    }
                }
                for (index, counters) in spilled.drain(..) {
                    let mut plane = self.planes[self.sets[index % sets]].lock();
                    let rows = plane[self.offset..].as_chunks_mut().0;
                    add(&mut rows[self.labels[index / sets] as usize], counters, &mut wrapped);
                }
            },
        );
        wrapped == [T::from(0); LANES]
    }
}
