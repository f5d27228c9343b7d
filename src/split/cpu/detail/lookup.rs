//! Finds one state's weight and counts. A count lies at the sum of three offsets: its set A's, its lane's and its label's.

use crate::plan::Factor;
use crate::split::cpu::combine::Counts;
use crate::split::kernel::LANES;

/// The part of a state's weight that its sets B and D decide.
pub(super) fn weight(one: Factor, other: Factor) -> u32 {
    (one[0] * other[0] + one[1] * other[1]).into()
}

impl<T> Counts<'_, T> {
    /// For a set A that has a weight.
    pub(super) fn offset_of_rows(&self, set: usize) -> usize {
        self.planes.start + usize::from(self.seat.planes[set]) * self.planes.length
    }

    /// With the pose in which labels meet it. `None` if all its counts are 0, or have no weight.
    pub(super) fn offset_of_lane(&self, set: usize) -> Option<(usize, usize)> {
        let (lane, pose) = self.layout.lane_of[set];
        self.planes.places[self.seat.odd_rows][usize::from(lane)].map(|place| (place as usize, pose.into()))
    }

    pub(super) fn offset_of_label(&self, set: usize, pose: usize) -> usize {
        usize::from(self.layout.label_of[set][pose]) * LANES
    }
}
