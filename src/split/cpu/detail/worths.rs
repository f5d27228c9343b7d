//! The **worth** of a pair in one colour: its state's weight times the other colour's count.

use crate::plan::Window;
use crate::split::cpu::count::Count;
use crate::split::cpu::patch::weight;
use crate::split::cpu::planes::Counts;
use crate::split::cpu::tables::TableJoin;
use crate::split::kernel::LANES;
use crate::{Result, memory};

/// Counts are taken so many bits at a time. A weight is at most 8, so that their product fits an `i16`.
pub(super) const DIGIT_BITS: u32 = 12;

/// A digit of the worth in each lane of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WorthDigits(pub(super) [i16; LANES]);

/// The worths of an unposed join that has a set of odd rows for each window, and the windows' sets A.
pub(super) struct Worths<'a, T> {
    windows: &'a [Window],
    /// By window, the other colour's counts.
    other: Vec<Counts<'a, T>>,
    colour: usize,
    /// By label, its column set in the strip.
    label_sets: Vec<usize>,
    /// By block and lane, its window and its column set.
    lane_sets: Vec<Vec<(usize, usize)>>,
}

impl<'a, T: Count> Worths<'a, T> {
    pub(super) fn new(
        windows: &'a [Window],
        other: Vec<Counts<'a, T>>,
        join: &TableJoin<'_>,
    ) -> Result<Self> {
        let (colour, layout, map) = (join.join.frame.colour, &join.join.layout, join.map());
        let mut label_sets = memory::filled(0, layout.labels.len())?;
        layout.label_of.iter().enumerate().for_each(|(set, labels)| label_sets[usize::from(labels[0])] = set);
        let mut lane_sets =
            memory::try_collect(map.members.chunks(LANES).map(|block| memory::filled((0, 0), block.len())))?;
        for (window, places) in map.places.iter().enumerate() {
            for (set, &(lane, _)) in layout.lane_of.iter().enumerate() {
                if let Some(place) = places[usize::from(lane)].map(|place| place as usize) {
                    lane_sets[place / (LANES * layout.labels.len())][place % LANES] = (window, set);
                }
            }
        }
        Ok(Self { windows, other, colour, label_sets, lane_sets })
    }

    /// Writes the digits from bit `shift` on for a block, in the order of its counters. Returns whether some count has
    /// higher ones.
    #[inline(always)]
    pub(super) fn write(
        &self,
        block: usize,
        labels: &[u32],
        sets: &[usize],
        shift: u32,
        out: &mut [WorthDigits],
    ) -> bool {
        let (lanes, counts, mut highest) = (&self.lane_sets[block], self.other[0].counts, T::from(0));
        let rows_of = |&set: &usize| {
            by_lane(lanes, |window, _| {
                Some((self.other[window].offset_of_rows(set), self.windows[window].even_rows[set].1 as i16))
            })
        };
        let rows: Vec<_> = sets.iter().map(rows_of).collect();
        for (&label, out) in labels.iter().zip(out.chunks_mut(sets.len())) {
            // The label is a lane of the other colour.
            let label = self.label_sets[label as usize];
            let (offsets, factors) = by_lane(lanes, |window, lane| {
                let (other, factors) = (&self.other[window], &self.windows[window].factors);
                let (offset, pose) = other.offset_of_lane(label)?;
                let weight = weight(factors[self.colour][label], factors[1 - self.colour][lane]);
                Some((offset + other.offset_of_label(lane, pose), weight as i16))
            });
            for ((starts, weights), out) in rows.iter().zip(out) {
                let mut own = [T::from(0); LANES];
                for lane in 0..lanes.len().min(LANES) {
                    // Without a weight, the offsets mean nothing.
                    own[lane] = counts.get(starts[lane] + offsets[lane]).copied().unwrap_or(T::from(0));
                }
                highest = own.into_iter().fold(highest, T::max);
                for lane in 0..LANES {
                    let digit = (own[lane].into() >> shift) as i16 & ((1 << DIGIT_BITS) - 1);
                    out.0[lane] = digit * (weights[lane] * factors[lane]);
                }
            }
        }
        highest.into() >> shift >> DIGIT_BITS != 0
    }
}

/// Each lane's part in the offset of a count, and in its weight.
#[inline(always)]
fn by_lane(
    lanes: &[(usize, usize)],
    part: impl Fn(usize, usize) -> Option<(usize, i16)>,
) -> ([usize; LANES], [i16; LANES]) {
    let (mut offsets, mut weights) = ([0; LANES], [0; LANES]);
    for (lane, &(window, set)) in lanes.iter().enumerate() {
        (offsets[lane], weights[lane]) = part(window, set).unwrap_or_default();
    }
    (offsets, weights)
}
