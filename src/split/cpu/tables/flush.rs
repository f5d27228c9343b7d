//! Moves a block's counters to their planes.

use crate::runtime::Instructions;
use crate::split::cpu::count::{Count, Plane};
use crate::split::kernel::{Block, Counters, LANES, prefetch, run_scalar};

/// Where the counters of one block of lanes belong. Each method returns whether every sum fits.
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

#[inline(always)]
fn fetch<T>(rows: &[[T; LANES]], label: u32) {
    let row = rows.as_ptr().wrapping_add(label as usize);
    (0..size_of::<T>()).for_each(|line| prefetch(row.wrapping_byte_add(64 * line)));
}

/// How many rows ahead a plane is fetched.
const LOOK_AHEAD: usize = 12;
/// The spills that are sorted by their plane at a time.
const SPILLS: usize = 512;

impl<T: Count> Flush<'_, '_, T> {
    pub(super) fn all(&self, counters: &mut Counters) -> bool {
        let (counters, sets) = (&mut counters.blocks, self.sets.len());
        run_scalar(
            self.instructions,
            #[inline(always)]
            || {
                let mut wrapped = [T::from(0); LANES];
                for (place, &set) in self.sets.iter().enumerate() {
                    let mut plane = self.planes[set].lock();
                    let rows = plane[self.offset..].as_chunks_mut().0;
                    for (index, &label) in self.labels.iter().enumerate() {
                        if let Some(&later) = self.labels.get(index + LOOK_AHEAD) {
                            fetch(rows, later);
                            prefetch(counters.as_ptr().wrapping_add((index + LOOK_AHEAD) * sets + place));
                        }
                        let counters = std::mem::replace(&mut counters[index * sets + place], Block::ZERO);
                        add(&mut rows[label as usize], counters, &mut wrapped);
                    }
                }
                wrapped == [T::from(0); LANES]
            },
        )
    }

    pub(super) fn spilled(&self, counters: &mut Counters) -> bool {
        if counters.spilled.is_empty() {
            return true;
        }
        let (spilled, sets) = (&mut counters.spilled, self.sets.len());
        let place_of = |spill: &(usize, Block)| (spill.0 as u32 % sets as u32) as usize;
        let mut order = [(0, 0, 0); SPILLS];
        let fits = run_scalar(
            self.instructions,
            #[inline(always)]
            || {
                let mut wrapped = [T::from(0); LANES];
                for spilled in spilled.chunks(SPILLS) {
                    for (index, (order, spill)) in order.iter_mut().zip(spilled).enumerate() {
                        *order = (place_of(spill) as u16, self.labels[spill.0 / sets], index as u16);
                    }
                    order[..spilled.len()].sort_unstable_by_key(|spill| spill.0);
                    for same in order[..spilled.len()].chunk_by(|x, y| x.0 == y.0) {
                        let mut plane = self.planes[self.sets[usize::from(same[0].0)]].lock();
                        let rows = plane[self.offset..].as_chunks_mut().0;
                        for same in same.chunks(2 * LOOK_AHEAD) {
                            same.iter().for_each(|&(_, label, _)| fetch(rows, label));
                            for &(_, label, spill) in same {
                                add(&mut rows[label as usize], spilled[usize::from(spill)].1, &mut wrapped);
                            }
                        }
                    }
                }
                wrapped == [T::from(0); LANES]
            },
        );
        spilled.clear();
        fits
    }
}
