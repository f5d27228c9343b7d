//! Lists the placements of a join's lanes, and sorts the lanes into blocks.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::crew::Crew;
use super::lanes::{LaneBlock, Lanes};
use crate::runtime::Poll;
use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::layout::Layout;
use crate::split::model::Sizes;
use crate::split::placements::Lister;
use crate::{Result, memory};

/// About the time to list one placement.
const NANOS_PER_PLACEMENT: f64 = 10.0;

impl Lanes {
    /// Puts lanes of one rank and like numbers of placements together: a table is as deep as its fullest lane.
    pub(super) fn of(
        join: &Join<'_>,
        layout: &Layout,
        sizes: &Sizes,
        crew: &Crew,
        poll: Poll<'_>,
    ) -> Result<Self> {
        let together = ((1e5 / sizes.placements[1]) as usize).clamp(1, LANES);
        let parts = join
            .odd_rows
            .iter()
            .enumerate()
            .flat_map(|(odd, (_, lanes))| lanes.chunks(together).map(move |lanes| (odd, lanes)));
        let parts = memory::collect(parts.map(|(odd, lanes)| (odd, lanes, OnceLock::new())))?;
        let nanos = join.lanes() as f64 * sizes.placements[1] * NANOS_PER_PLACEMENT;
        crew.share(parts.len(), nanos, poll, &|part, _, poll| {
            let (odd, lanes, lists) = &parts[part];
            let mut lister = Lister::new(&join.frame, join.odd_rows[*odd].0);
            let list =
                |&lane: &u16| memory::copied(lister.list(layout.lanes[usize::from(lane)].columns, poll)?);
            let own = lanes.iter().map(list).collect::<Result<Vec<_>>>()?;
            lists.get_or_init(|| own);
            Ok(())
        })?;

        let listed = parts.into_iter().flat_map(|(odd, lanes, lists)| {
            lanes
                .iter()
                .zip(lists.into_inner().unwrap_or_default())
                .map(move |(&lane, list)| (odd, usize::from(lane), list))
        });
        let mut listed = memory::collect(listed.filter(|(.., list)| !list.is_empty()))?;
        listed.sort_unstable_by_key(|(odd, lane, list)| {
            (Reverse((layout.lanes[*lane].rank, *odd, list.len())), *lane)
        });
        let places =
            memory::try_collect(join.odd_rows.iter().map(|_| memory::filled(None, layout.lanes.len())))?;
        let (mut lanes, mut offset) =
            (Self { serial: crew.next_serial(), blocks: Vec::new(), places, occupied: 0 }, 0);
        for block in listed.chunks_mut(LANES) {
            poll.check()?;
            let (rank, mut lists) = (layout.lanes[block[0].1].rank, memory::reserved(block.len())?);
            for (place, (odd, lane, list)) in (offset as u32..).zip(block) {
                lanes.places[*odd][*lane] = Some(place);
                lanes.occupied = list.iter().fold(lanes.occupied, |any, placement| any | placement);
                lists.push(std::mem::take(list));
            }
            lanes.blocks.push(LaneBlock { lists, first_lane: lanes.blocks.len() * LANES, rank, offset });
            offset += layout.labels_to[rank] * LANES;
        }
        Ok(lanes)
    }
}
