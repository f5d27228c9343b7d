//! Cuts strips into tiles that fit a device's memory and the host's.

use super::device::Found;
use super::program::LANES;
use super::stages::most_rows;
use crate::plan::Strip;
use crate::split::cpu::nanos;
use crate::split::frame::MAX_REACH;
use crate::split::layout::Layout;
use crate::split::model::Sizes;
use crate::split::tile::{Fit, Tile, halves};
use crate::{Error, Result};

/// With fewer lanes, the windows' odd rows should share blocks, so that all planes are held at once.
const FEW_LANES: usize = 4 * LANES;
/// For the tables whose size no tile changes much.
const FIXED_BYTES: f64 = 64e3;
/// The kernels number rows and placements in 32 bits.
const LARGEST_ARRAY: f64 = 16e9;

/// The bytes that one device's tiles may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Headroom {
    pub(super) device: f64,
    pub(super) array: f64,
    /// For the lists of one join. The host holds two, each in a vector that doubles.
    pub(super) lists: f64,
}

impl Headroom {
    /// `host` is the device's share of the memory limit.
    pub(super) fn new(found: &Found, host: f64) -> Self {
        let (own, array) =
            (0.75 * found.device.memory as f64, (found.largest_buffer as f64).min(LARGEST_ARRAY));
        let (device, host) =
            if found.shares_host_memory { (own.min(host / 2.0), host / 2.0) } else { (own, host) };
        Self { device, array, lists: (host / 4.0).min(array) }
    }

    /// Makes a tile of a strip with some states if that fits.
    pub(super) fn cut<'a>(&self, strip: Strip<'a>, is_wide: bool) -> Result<Fit<'a>> {
        let count_bytes = if is_wide { 4.0 } else { 2.0 };
        let together = |strip: &Strip<'_>, _, layout: &Layout| {
            let counts = (strip.windows.len() * strip.extent()[0]) as f64 * layout.pairs() as f64;
            layout.lanes.len() < FEW_LANES && counts * count_bytes < self.device / 4.0
        };
        // The host writes no queries, so the fewest pairs are cheapest.
        let tile = Tile::new(strip, [MAX_REACH as u32; 2], &together)?;
        let (strip, extent) = (&tile.strip, tile.strip.extent());
        let planes = most_rows(&tile).map(|rows| rows as f64 * LANES as f64 * count_bytes);
        let lists = [0, 1].map(|colour| {
            let joins = tile.spans[colour].iter().flat_map(|span| &span.joins);
            let lanes = joins.map(|join| join.lanes()).max().unwrap_or(0);
            // Some rows have far more placements than the mean.
            lanes as f64
                * (16.0 * Sizes::new(strip.grid, colour, strip.queens[colour], 0).placements[1] + 16.0)
        });
        let labels: f64 = (0..2)
            .map(|colour| f64::from(2 << (strip.grid.length(colour) + tile.layouts[colour].reach)))
            .sum();
        let tables = FIXED_BYTES + labels + (2000 * extent[0] + 24 * (extent[1] + extent[2])) as f64;
        let bytes = planes[0] + planes[1] + lists[0].max(lists[1]) + tables;
        let long_lists = (0..2).find(|&colour| lists[colour] > self.lists);
        if long_lists.is_none() && bytes <= self.device && planes[0].max(planes[1]) <= self.array {
            return Ok(Fit::Whole(tile));
        }
        let cost = |half: [usize; 3]| match long_lists {
            // Only fewer lanes help.
            Some(colour) if half[2 - colour] == extent[2 - colour] => f64::INFINITY,
            _ => nanos(strip.grid, strip.queens, half),
        };
        halves(strip, cost)?.map(|halves| Fit::Parts(halves.into())).ok_or_else(|| {
            Error::OutOfMemory(format!(
                "the memory limit and the device leave {:.0} bytes for counts and {:.0} for lists, too few for this count",
                self.device, self.lists
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Plan;

    /// A card of 8 GB that allows buffers of a quarter of that, under the default memory limit.
    const SMALL_CARD: Headroom = Headroom { device: 6e9, array: 2e9, lists: 268e6 };

    #[test]
    fn the_largest_boards_fit_a_small_card_with_wide_counts() {
        for size in [Plan::MAX_SIZE - 1, Plan::MAX_SIZE] {
            let plan = Plan::new(size).unwrap();
            for units in plan.term_units() {
                let mut strip = plan.strip(&[units.start]).unwrap();
                while !strip.extent().contains(&0) {
                    let Fit::Parts(mut halves) = SMALL_CARD.cut(strip, true).unwrap() else { break };
                    strip = halves.remove(1);
                }
            }
        }
    }
}
