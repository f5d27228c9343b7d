//! Moves a lane's counts to their planes.
//!
//! A finished plane has 64 lanes side by side, so one lane alone would touch a line of the cache for each count.
//! Until all lanes are done, each 64 rows of a block therefore lie the other way round, lane by lane.

use crate::split::cpu::count::{Count, Plane};
use crate::split::kernel::lists::GROUP;
use crate::split::kernel::{LANES, prefetch};

/// The labels that lie lane by lane together.
const RUN: usize = 64;
/// The runs whose counters are moved together, set by set, while they stay in the cache.
const RUNS_TOGETHER: usize = 4;

/// Takes what a descent has counted.
pub(super) trait Sink {
    fn add_one(&mut self, set: usize, label: usize, count: u64);

    /// Adds each label's counters of a group's sets, and clears them.
    fn add_all(&mut self, sets: &[usize], counters: &mut [[u16; GROUP]]);
}

/// One lane's part of the planes of all the join's sets.
pub(super) struct LanePlanes<'a, 'b, T> {
    pub(super) planes: &'a [&'a Plane<'b, T>],
    /// Where its block starts.
    pub(super) offset: usize,
    pub(super) rows_in_block: usize,
    pub(super) lane_place: usize,
    /// Whether every count has fitted.
    pub(super) fits: bool,
}

impl<T> LanePlanes<'_, '_, T> {
    /// Where the lane's counts start in the run that starts with this label.
    fn start_of(&self, label: usize) -> usize {
        self.offset + label * LANES + self.lane_place * self.rows_in_block.saturating_sub(label).min(RUN)
    }
}

impl<T: Count> Sink for LanePlanes<'_, '_, T> {
    fn add_one(&mut self, set: usize, label: usize, count: u64) {
        let place = self.start_of(label - label % RUN) + label % RUN;
        self.fits &= self.planes[set].lock()[place].gain(count);
    }

    fn add_all(&mut self, sets: &[usize], counters: &mut [[u16; GROUP]]) {
        const LABELS: usize = RUN * RUNS_TOGETHER;
        let mut by_set = [[0; LABELS]; GROUP];
        for (counters, first) in counters.chunks_mut(LABELS).zip((0..).step_by(LABELS)) {
            for (label, counters) in (0..LABELS).zip(&mut *counters) {
                by_set.iter_mut().zip(std::mem::take(counters)).for_each(|(own, count)| own[label] = count);
            }
            for (&set, counts) in sets.iter().zip(&by_set) {
                let mut plane = self.planes[set].lock();
                for (counts, first) in counts[..counters.len()].chunks(RUN).zip((first..).step_by(RUN)) {
                    let later = plane.as_ptr().wrapping_add(self.start_of(first + LABELS));
                    (0..size_of::<T>()).for_each(|line| prefetch(later.wrapping_byte_add(64 * line)));
                    self.fits &= T::gain_all(&mut plane[self.start_of(first)..], counts);
                }
            }
        }
    }
}

/// Turns the runs of a block round, so that each label has a row of all lanes.
pub(super) fn by_label<T: Count>(block: &mut [T]) {
    let mut by_lane = [T::from(0); RUN * LANES];
    for run in block.chunks_mut(RUN * LANES) {
        let labels = run.len() / LANES;
        by_lane[..run.len()].copy_from_slice(run);
        for (label, row) in run.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            *row = std::array::from_fn(|lane| by_lane[(lane * labels + label) % (RUN * LANES)]);
        }
    }
}
