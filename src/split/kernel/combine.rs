//! Stores black's counts, and multiplies them by white's.

use super::vector::{Vector, prefetch};
use super::{Block, LANES};

/// Pairs the counters of a label with the stored block of the same column set.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) label: u16,
    /// Which of the two blocks of weights applies.
    pub(crate) below: bool,
    pub(crate) stored: u32,
}

/// Starts to fetch the stored blocks of a later place. Where there are high bytes, the stored counts are
/// far larger than the caches, and a pass has too few of the places for the processor to guess them.
#[inline(always)]
fn look_ahead(places: &[Place], index: usize, planes: &[&[Block]]) {
    if let Some(later) = places.get(index + 16) {
        planes.iter().for_each(|plane| prefetch(plane.as_ptr().wrapping_add(later.stored as usize)));
    }
}

/// Returns a block of counters and leaves zeros. If one has reached 255, and so may have missed
/// some, it leaves the block as it is and sets `full`.
#[inline(always)]
fn take<V: Vector>(block: &mut Block, full: &mut bool) -> V {
    let counters = V::of(block);
    if counters.differing(V::splat(u8::MAX)) == u64::MAX {
        *block = V::splat(0).block();
    } else {
        *full = true;
    }
    counters
}

/// Takes each place's counters and adds them to 16-bit sums, kept as low and high bytes. With no
/// high bytes, it replaces the low ones. Returns whether a counter was full.
#[inline(always)]
pub(super) fn collect<V: Vector>(
    counts: &mut [Block],
    places: &[Place],
    [low, high]: [&mut [Block]; 2],
) -> bool {
    let mut full = false;
    for (index, place) in places.iter().enumerate() {
        let (counters, at) =
            (take::<V>(&mut counts[usize::from(place.label)], &mut full), place.stored as usize);
        if high.is_empty() {
            low[at] = counters.block();
            continue;
        }
        look_ahead(places, index, &[low]);
        let (counters, mut sums, mut carries) = (counters.block(), low[at], Block::ZERO);
        for lane in 0..LANES {
            sums.0[lane] = sums.0[lane].wrapping_add(counters.0[lane]);
            carries.0[lane] = u8::from(sums.0[lane] < counters.0[lane]);
        }
        low[at] = sums;
        if V::of(&carries).occupied() != 0 {
            high[at] = V::of(&high[at]).add(V::of(&carries)).block();
        }
    }
    full
}

/// Transposes each square of 64 blocks.
#[inline(always)]
pub(super) fn transpose<V: Vector>(squares: &mut [Block]) {
    for square in squares.as_chunks_mut::<LANES>().0 {
        // Three rounds of zips exchange three bits of the block's number with three of the lane's.
        for (step, next_group) in [(8, 1), (1, 8)] {
            for group in 0..8 {
                let mut rows = [V::splat(0); 8];
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = V::of(&square[group * next_group + index * step]);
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
}

/// Takes each place's counters, and returns the sum over places and lanes of counter * stored * weight.
/// No weight is above 4. Also returns whether a counter was full.
#[inline(always)]
pub(super) fn dot<V: Vector>(
    counts: &mut [Block],
    places: &[Place],
    [low, high]: [&[Block]; 2],
    weights: &[Block; 2],
) -> (u64, bool) {
    const PLACES_IN_32_BITS: usize = (u32::MAX / (4 * 255 * 255 * 4)) as usize;
    let (mut total, mut full) = (0, false);
    for places in places.chunks(PLACES_IN_32_BITS) {
        let mut sums = [V::splat(0); 2];
        for (index, &place) in places.iter().enumerate() {
            let (counters, weights) = (
                take::<V>(&mut counts[usize::from(place.label)], &mut full),
                V::of(&weights[usize::from(place.below)]),
            );
            sums[0] = sums[0].multiply_add(V::of(&low[place.stored as usize]), counters, weights);
            if !high.is_empty() {
                look_ahead(places, index, &[low, high]);
                sums[1] = sums[1].multiply_add(V::of(&high[place.stored as usize]), counters, weights);
            }
        }
        for (sums, shift) in sums.into_iter().zip([0, 8]) {
            for &sum in sums.block().0.as_chunks().0 {
                total += u64::from(u32::from_le_bytes(sum)) << shift;
            }
        }
    }
    (total, full)
}
