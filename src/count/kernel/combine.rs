//! Stores black's counts, and multiplies them by white's.

use super::vector::Vector;
use super::{Block, LANES};
use crate::{Result, memory};

/// Pairs the counters of a label with the stored block of the same column set.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) label: u16,
    /// Which of the two blocks of weights applies.
    pub(crate) below: bool,
    pub(crate) stored: u32,
}

/// Adds each place's counters to 16-bit sums, kept as low and high bytes. With no `high`, it copies.
#[inline(always)]
pub(super) fn collect<V: Vector>(counts: &[Block], places: &[Place], low: &mut [Block], high: &mut [Block]) {
    for place in places {
        let (counters, at) = (&counts[usize::from(place.label)], place.stored as usize);
        let Some(high) = high.get_mut(at) else {
            low[at] = V::of(counters).block();
            continue;
        };
        let (mut sums, mut carries) = (low[at], Block::ZERO);
        for lane in 0..LANES {
            sums.0[lane] = sums.0[lane].wrapping_add(counters.0[lane]);
            carries.0[lane] = u8::from(sums.0[lane] < counters.0[lane]);
        }
        (low[at], *high) = (sums, V::of(high).saturating_add(V::of(&carries)).block());
    }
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

/// The sum over places and lanes of counter * stored * weight. No weight is above 4.
#[inline(always)]
pub(super) fn dot<V: Vector>(
    counts: &[Block],
    places: &[Place],
    stored: &[Block],
    weights: &[Block; 2],
) -> u64 {
    const PLACES_IN_32_BITS: usize = (u32::MAX / (4 * 255 * 255 * 4)) as usize;
    let mut total = 0;
    for places in places.chunks(PLACES_IN_32_BITS) {
        let mut sums = V::splat(0);
        for place in places {
            let (counters, stored) = (&counts[usize::from(place.label)], &stored[place.stored as usize]);
            sums =
                sums.multiply_add(V::of(counters), V::of(stored), V::of(&weights[usize::from(place.below)]));
        }
        for &sum in sums.block().0.as_chunks().0 {
            total += u64::from(u32::from_le_bytes(sum));
        }
    }
    total
}

/// Zeroes each place's counters, and appends to `full` the place and lane of any that reached 255.
#[inline(always)]
pub(super) fn clear<V: Vector>(
    counts: &mut [Block],
    places: &[Place],
    full: &mut Vec<(Place, usize)>,
) -> Result<()> {
    for &place in places {
        let counters = &mut counts[usize::from(place.label)];
        let mut lanes = !V::of(counters).differing(V::splat(u8::MAX));
        *counters = V::splat(0).block();
        while lanes != 0 {
            memory::push(full, (place, lanes.trailing_zeros() as usize))?;
            lanes &= lanes - 1;
        }
    }
    Ok(())
}
