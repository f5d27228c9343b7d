//! Where a plane has the counts of each lane. A **block** is 64 lanes, with a row of 64 counts for each label.

use std::cmp::Reverse;

use super::join::Join;
use super::kernel::LANES;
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
