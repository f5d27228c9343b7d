//! The table's side of a join: every lane's placements.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use crate::runtime::Poll;
use crate::split::blocks::PlaneMap;
use crate::split::cpu::crew::Crew;
use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::placements::Lister;
use crate::split::tuning::PRICES;
use crate::{Result, memory};

/// Lanes are listed together until they have about this many placements.
const PLACEMENTS_TOGETHER: f64 = 1e4;

pub(super) struct Lanes {
    /// It leaves out the lanes that have no placement.
    pub(super) map: PlaneMap,
    /// Each holds the placements of the lanes that were listed together.
    buffers: Vec<Vec<u64>>,
    /// For each of the map's members, which buffer has its placements, and where.
    lists: Vec<(usize, Range<usize>)>,
    /// The diagonals that some placement takes.
    pub(super) occupied: u64,
}

impl Lanes {
    /// Puts lanes of one rank and like numbers of placements together: a table is as deep as its fullest lane.
    pub(super) fn of(join: &Join<'_>, crew: &Crew, poll: Poll<'_>) -> Result<Self> {
        let (members, placements) = (memory::collect(join.members())?, join.sizes().placements[1]);
        let together = ((PLACEMENTS_TOGETHER / placements) as usize).clamp(1, LANES);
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
                let columns: Vec<u32> = members.iter().map(|&member| join.lane(member).columns).collect();
                let mut lengths = [0; LANES];
                let placements = memory::copied(lister.list_together(&columns, &mut lengths, poll)?)?;
                lists.get_or_init(|| (placements, lengths));
                Ok(())
            },
        )?;

        let (mut listed, mut buffers) = (memory::reserved(members.len())?, memory::reserved(parts.len())?);
        let mut occupied = 0;
        for (members, lists) in parts {
            poll.check()?;
            let Some((placements, lengths)) = lists.into_inner() else {
                unreachable!("every part is listed")
            };
            let mut start = 0;
            for (&member, length) in members.iter().zip(lengths).filter(|own| own.1 > 0) {
                listed.push((member, (buffers.len(), start..start + length)));
                start += length;
            }
            occupied = placements.iter().fold(occupied, |any, placement| any | placement);
            buffers.push(placements);
        }
        listed.sort_unstable_by_key(|(own, (_, list))| {
            (Reverse((join.lane(*own).rank, own.odd_rows, list.len())), own.lane)
        });
        let map = PlaneMap::new(join, memory::collect(listed.iter().map(|own| own.0))?)?;
        Ok(Self { map, buffers, lists: memory::collect(listed.into_iter().map(|own| own.1))?, occupied })
    }

    /// The placements of each of the map's members, from the one at `first` on.
    pub(super) fn lists_from(&self, first: usize) -> impl ExactSizeIterator<Item = &[u64]> {
        self.lists[first..].iter().map(|(buffer, list)| &self.buffers[*buffer][list.clone()])
    }
}
