//! The table's side of a join: every lane's placements, in blocks of 64 lanes.

use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::layout::Layout;

pub(super) struct LaneBlock {
    pub(super) lists: Vec<Vec<u64>>,
    /// How many lanes the blocks before it have.
    pub(super) first_lane: usize,
    /// The highest of its lanes'.
    pub(super) rank: usize,
    /// Where it starts in a plane. It has a row of 64 counts for each label up to its rank.
    pub(super) offset: usize,
}

/// For each set of odd rows and each of the layout's lanes, where a plane has its count for the first label.
/// `None` if that is not needed, or if the lane has no placement.
pub(super) type Places = Vec<Vec<Option<u32>>>;

pub(super) struct Lanes {
    /// Tells them from those of every other join.
    pub(super) serial: usize,
    pub(super) blocks: Vec<LaneBlock>,
    pub(super) places: Places,
    /// The diagonals that some placement takes.
    pub(super) occupied: u64,
}

impl Lanes {
    /// The counts in a plane of `join`, if all its lanes have placements. Otherwise fewer are used.
    pub(super) fn plane_length(join: &Join<'_>, layout: &Layout) -> usize {
        let lanes = || join.odd_rows.iter().flat_map(|(_, lanes)| lanes);
        let blocks_from = |rank: usize| {
            lanes().filter(|&&lane| layout.lanes[usize::from(lane)].rank >= rank).count().div_ceil(LANES)
        };
        let ranks = 0..=layout.reach as usize;
        ranks.map(|rank| (blocks_from(rank) - blocks_from(rank + 1)) * layout.labels_to[rank] * LANES).sum()
    }
}
