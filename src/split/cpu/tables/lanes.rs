//! The table's side of a join: every lane's placements.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::runtime::Poll;
use crate::split::blocks::PlaneMap;
use crate::split::cpu::crew::Crew;
use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::placements::Lister;
use crate::split::tuning::PRICES;
use crate::{Result, memory};

pub(super) struct Lanes {
    /// It leaves out the lanes that have no placement.
    pub(super) map: PlaneMap,
    /// The placements of each of the map's members.
    pub(super) lists: Vec<Vec<u64>>,
    /// The diagonals that some placement takes.
    pub(super) occupied: u64,
}

impl Lanes {
    /// Puts lanes of one rank and like numbers of placements together: a table is as deep as its fullest lane.
    pub(super) fn of(join: &Join<'_>, crew: &Crew, poll: Poll<'_>) -> Result<Self> {
        let (members, placements) = (memory::collect(join.members())?, join.sizes().placements[1]);
        let together = ((1e5 / placements) as usize).clamp(1, LANES);
        let parts = members.chunk_by(|x, y| x.odd_rows == y.odd_rows).flat_map(|same| same.chunks(together));
        let parts = memory::collect(parts.map(|members| (members, OnceLock::new())))?;
        crew.share(
            parts.len(),
            members.len() as f64 * placements * PRICES.placement,
            poll,
            &|part, _, poll| {
                let (members, lists) = &parts[part];
                let rows = join.odd_rows[members[0].odd_rows].0;
                let mut lister =
                    Lister::new(&join.frame, rows, &|row, column| join.frame.square(1, row, column));
                let own = members
                    .iter()
                    .map(|&member| memory::copied(lister.list(join.lane(member).columns, poll)?));
                let own = memory::try_collect(own)?;
                lists.get_or_init(|| own);
                Ok(())
            },
        )?;

        let lists = parts.into_iter().flat_map(|(_, lists)| lists.into_inner().unwrap_or_default());
        let mut listed = memory::collect(members.iter().copied().zip(lists).filter(|own| !own.1.is_empty()))?;
        listed.sort_unstable_by_key(|(own, list)| {
            (Reverse((join.lane(*own).rank, own.odd_rows, list.len())), own.lane)
        });
        let mut occupied = 0;
        for block in listed.chunks(LANES) {
            poll.check()?;
            occupied = block.iter().flat_map(|own| &own.1).fold(occupied, |any, placement| any | placement);
        }
        let map = PlaneMap::new(join, memory::collect(listed.iter().map(|own| own.0))?)?;
        Ok(Self { map, lists: memory::collect(listed.into_iter().map(|own| own.1))?, occupied })
    }
}
