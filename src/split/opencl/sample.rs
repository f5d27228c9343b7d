//! What a device would be sent for one random lane. A benchmark models a card's speed from that.

use super::records::{Tree, care, endings, lister};
use super::room::Headroom;
use crate::split::blocks::{ColumnSet, PlaneMap};
use crate::split::state::Spot;
use crate::split::tile::{Fit, Width};
use crate::{Result, plan::Strip, runtime::Poll};

/// That of a worker on a card of 80 GB.
const CARD: Headroom = Headroom { device: 3e10, buffer: 8e9, host: 5e8 };

/// One lane of one join.
#[expect(missing_docs, reason = "the names say it")]
pub struct Lane {
    pub joins_in_strip: usize,
    pub counts_in_join: usize,
    pub lanes_in_join: usize,
    pub lanes_of_its_rank: usize,
    /// With the join's part of what its tile and its windows take.
    pub host_seconds_for_join: f64,
    pub root: Vec<u64>,
    /// By level: each node's parent, row, sets and tail rows.
    pub nodes: Vec<Vec<[u32; 4]>>,
    /// By level: the parents of each column set in turn, with their columns.
    pub parents: Vec<Vec<[u16; 2]>>,
    /// For each column set of the keys, its forks and their columns.
    pub endings: Vec<[u32; 2]>,
}

/// Does the host's work for a lane. `lap` tells the processor's seconds since its last call, and
/// `below` draws a number below its argument. `None` if it draws a join with nothing to count.
pub(crate) fn sample(
    mut strip: Strip<'_>,
    colour: usize,
    lap: &mut dyn FnMut() -> f64,
    below: &mut dyn FnMut(usize) -> usize,
    poll: Poll<'_>,
) -> Result<Option<Lane>> {
    let mut tiles = 1;
    let tile = loop {
        match CARD.cut(strip, Width::Short)? {
            Fit::Whole(tile) => break tile,
            Fit::Parts(mut halves) => (strip, tiles) = (halves.remove(below(2)), 2 * tiles),
        }
    };
    let (spans, layout, windows) = (&tile.spans[colour], &tile.layouts[colour], &tile.strip.windows);
    let (join, lattice, care) = (&spans[below(spans.len())].joins[0], layout.lattice()?, care(&tile.strip));
    let _ = (endings(lattice)?, Spot::some_of(&tile.strip, care * windows.len() as f64 / 2.0, poll)?);
    let (for_tile, map) = (lap(), PlaneMap::whole(join)?);
    let Some(&member) = map.members.get(below(join.lanes().max(1))) else { return Ok(None) };
    let (tree, lane, for_join) = (Tree::new(join, care, poll)?, join.lane(member), lap());
    ColumnSet::all(&windows[0].factors[1 - colour], &map.places[0], layout, &tile.layouts[1 - colour])?;
    let shared = (for_tile + lap() * windows.len() as f64) / spans.len() as f64;
    let (root, endings) = (lister(join).list(lane.columns, poll)?.clone(), &lattice.endings[lane.rank]);
    let nodes = tree.levels.iter().map(|level| tree.nodes[level.clone()].iter());
    let parents = lattice.levels.iter().zip(0..).skip(1);
    let parents = parents.map(|(level, size)| level.parents[..size * level.sets_to[lane.rank]].iter());
    Ok(Some(Lane {
        joins_in_strip: tiles * spans.len(),
        counts_in_join: PlaneMap::length(join) * join.even_rows.len(),
        lanes_in_join: join.lanes(),
        lanes_of_its_rank: join.members().filter(|&other| join.lane(other).rank == lane.rank).count(),
        host_seconds_for_join: shared + for_join + lap() * join.lanes() as f64,
        root,
        nodes: nodes
            .map(|all| all.map(|n| [n.parent, n.row, n.divisors[0][0], n.divisors[1][0]]).collect())
            .collect(),
        parents: parents.map(|all| all.map(|own| [own.index, own.column.into()]).collect()).collect(),
        endings: (0..endings.by_set.len())
            .map(|set| endings.of(set))
            .map(|(forks, all)| [forks.len() as u32, all.count_ones()])
            .collect(),
    }))
}
