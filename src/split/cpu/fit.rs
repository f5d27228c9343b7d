//! Lays a strip out for a crew, and cuts it if its planes would not fit.

use super::budget::{Allowance, list_bytes};
use super::cost::Windows;
use crate::plan::Strip;
use crate::split::frame::MAX_REACH;
use crate::split::lattice::Lattice;
use crate::split::layout::Layout;
use crate::split::tile::{Fit, Tile, Width, halves};
use crate::split::tuning::{FEW_LANES, LANES_FOR_REACH, TOGETHER_BYTES};
use crate::{JoinKind, Result};

/// By colour, the join that fills a strip's planes.
pub(super) fn joins(strip: &Strip<'_>, allowance: &Allowance) -> [JoinKind; 2] {
    [0, 1].map(|colour| Windows::of(strip, allowance).join(colour, strip.extent()).0)
}

/// The bytes that a tile's joins take beside its planes and the threads' own buffers.
pub(super) fn other_bytes(tile: &Tile<'_>, allowance: &Allowance) -> f64 {
    let (Strip { grid, queens, .. }, kinds) = (&tile.strip, joins(&tile.strip, allowance));
    let [black, white] = [0, 1].map(|colour| {
        let (layout, joins) = (&tile.layouts[colour], tile.spans[colour].iter().flat_map(|span| &span.joins));
        let lanes = joins.map(|join| join.lanes()).max().unwrap_or(0);
        if kinds[colour] == JoinKind::Tables {
            return (0.0, list_bytes(grid, colour, queens[colour], lanes));
        }
        let lattice =
            Lattice::bytes(layout.labels.len() as f64, queens[colour][0], grid.length(colour) + layout.reach);
        (lattice, list_bytes(grid, colour, queens[colour], lanes.min(2 * allowance.threads)))
    });
    // A lattice is kept for the whole tile, and the lanes' placements for one join.
    black.0 + white.0 + black.1.max(white.1)
}

/// Makes a tile of the strip if that fits, and otherwise its cheapest halves.
pub(super) fn fit<'a>(strip: Strip<'a>, width: Width, allowance: &Allowance) -> Result<Fit<'a>> {
    let (kinds, count_bytes) = (joins(&strip, allowance), f64::from(width as u8));
    let reach = [0, 1].map(|colour| {
        let [some, many] = LANES_FOR_REACH.map(|sets| strip.columns[1 - colour].len() >= sets);
        let cheapest = if many || kinds[colour] == JoinKind::Lists { MAX_REACH as u32 } else { some.into() };
        allowance.reach.unwrap_or(cheapest)
    });
    let together = |strip: &Strip<'_>, colour: usize, layout: &Layout| {
        let counts = strip.windows.len() as f64 * strip.extent()[0] as f64 * layout.pairs() as f64;
        kinds[colour] == JoinKind::Tables
            && layout.lanes.len() < FEW_LANES
            && counts * count_bytes < allowance.tiles.min(TOGETHER_BYTES) / 4.0
    };
    let tile = Tile::new(strip, reach, &together)?;
    let planes = tile.room().iter().map(|&counts| counts as f64).sum::<f64>() * count_bytes;
    if planes + other_bytes(&tile, allowance) <= allowance.tiles {
        return Ok(Fit::Whole(tile));
    }
    let windows = Windows::of(&tile.strip, allowance);
    let halves = halves(&tile.strip, |extent| windows.nanos(extent))?;
    Ok(halves.map_or(Fit::Whole(tile), |halves| Fit::Parts(halves.into())))
}
