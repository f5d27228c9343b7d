//! Where a plane has the counts of each lane. A **block** is 64 lanes, with a row of 64 counts for each label.

use std::cmp::Reverse;

use super::join::Join;
use super::kernel::LANES;
use super::layout::{Layout, POSES};
use crate::plan::Factor;
use crate::{Result, memory};

/// A lane with one of a join's sets of odd rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// Its place in [`Join::odd_rows`].
    pub(super) odd_rows: usize,
    /// Its place in the layout's lanes.
    pub(super) lane: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LaneBlock {
    /// The highest of its lanes' ranks. It has a row for each label up to that.
    pub(super) rank: usize,
    /// Where it starts in a plane.
    pub(super) offset: usize,
}

/// The order of the counts in each plane of one join.
#[derive(Debug)]
pub(super) struct PlaneMap {
    /// By falling rank. Each 64 in turn are one of `blocks`.
    pub(super) members: Vec<Member>,
    pub(super) blocks: Vec<LaneBlock>,
    /// For each set of odd rows and each of the layout's lanes, where a plane has its count for the first label.
    /// A lane that is no member has only counts of 0, or none that is needed.
    pub(super) places: Vec<Vec<Option<u32>>>,
}

impl PlaneMap {
    /// The map of all the join's lanes.
    pub(super) fn whole(join: &Join<'_>) -> Result<Self> {
        let mut members = memory::collect(join.members())?;
        members.sort_unstable_by_key(|own| (Reverse(join.lane(*own).rank), own.odd_rows, own.lane));
        Self::new(join, members)
    }

    /// The map of some of them, which must come by falling rank.
    pub(super) fn new(join: &Join<'_>, members: Vec<Member>) -> Result<Self> {
        let no_places = |_| memory::filled(None, join.layout.lanes.len());
        let mut places = memory::try_collect(join.odd_rows.iter().map(no_places))?;
        let (mut blocks, mut offset) = (Vec::new(), 0);
        for block in members.chunks(LANES) {
            for (member, place) in block.iter().zip(offset as u32..) {
                places[member.odd_rows][member.lane] = Some(place);
            }
            let rank = join.lane(block[0]).rank;
            memory::push(&mut blocks, LaneBlock { rank, offset })?;
            offset += join.layout.labels_to[rank] * LANES;
        }
        Ok(Self { members, blocks, places })
    }

    /// The counts in a plane with all the join's lanes. With only some, fewer are used.
    pub(super) fn length(join: &Join<'_>) -> usize {
        let blocks_from =
            |rank: usize| join.members().filter(|&own| join.lane(own).rank >= rank).count().div_ceil(LANES);
        let rows = |rank: usize| (blocks_from(rank) - blocks_from(rank + 1)) * join.layout.labels_to[rank];
        (0..=join.layout.reach as usize).map(rows).sum::<usize>() * LANES
    }
}

/// A set B or D. It is a lane in one colour, and a label in the other.
#[derive(Clone, Copy)]
pub(super) struct ColumnSet {
    /// Its place in the strip's list.
    pub(super) index: u16,
    pub(super) factor: Factor,
    /// As a lane: the pose in which labels meet it, and where a plane has its first count.
    pub(super) pose: u8,
    pub(super) place: u32,
    /// As a label, by pose.
    pub(super) labels: [u16; POSES],
}

impl ColumnSet {
    /// The sets with these factors that have a weight and a placement, in the strip's order.
    /// `places` has those of `lanes`, for one set of odd rows.
    pub(super) fn all(
        factors: &[Factor],
        places: &[Option<u32>],
        lanes: &Layout,
        labels: &Layout,
    ) -> Result<Vec<Self>> {
        let weighted = factors.iter().enumerate().filter(|set| *set.1 != [0; 2]);
        memory::collect(weighted.filter_map(|(index, &factor)| {
            let ((lane, pose), labels) = (lanes.lane_of[index], labels.label_of[index]);
            Some(Self { index: index as u16, factor, pose, place: places[usize::from(lane)]?, labels })
        }))
    }

    /// Where its row starts in a block, as a label in this pose.
    #[inline]
    pub(super) fn row(&self, pose: u8) -> usize {
        usize::from(self.labels[usize::from(pose) % POSES]) * LANES
    }
}
