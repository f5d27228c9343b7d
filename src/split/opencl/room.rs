//! Shares a worker's memory out: a third to each colour's planes, a quarter to the lists, and the rest to the records.

use super::device::Found;
use crate::plan::Strip;
use crate::split::cpu::nanos;
use crate::split::frame::MAX_REACH;
use crate::split::lattice::Lattice;
use crate::split::tile::{Fit, Tile, Width, halves};
use crate::{Error, Result};

/// The bytes that one worker may take: on the device, in one buffer there, and on the host.
#[derive(Clone, Copy, Debug)]
pub(super) struct Headroom {
    pub(super) device: f64,
    pub(super) buffer: f64,
    pub(super) host: f64,
}

impl Headroom {
    /// For one of so many workers on a device, which has `host` bytes of the memory limit.
    pub(super) fn new(found: &Found, host: f64, workers: usize) -> Self {
        let (own, host) = (0.75 * found.device.memory as f64 / workers as f64, host / workers as f64);
        let (device, host) =
            if found.shares_host_memory { (own.min(host * 0.75), host / 4.0) } else { (own, host) };
        // The kernels number counts and slots in 32 bits.
        Self { device, buffer: (found.largest_buffer as f64).min(8e9), host }
    }

    /// The most lines in each of so many levels of lists, and in the roots that the host holds at a time.
    pub(super) fn lines(&self, levels: usize) -> [usize; 2] {
        let bytes = (self.device / 4.0 / levels as f64).min(self.buffer);
        // A line has 32 bytes, and there are at most as many lists, whose bounds have 8.
        [bytes, bytes.min(self.host / 4.0)].map(|bytes| ((bytes / 40.0) as usize).max(1))
    }

    /// Makes a tile of a strip with some states if that fits, and otherwise its cheapest halves.
    pub(super) fn cut<'a>(&self, strip: Strip<'a>, width: Width) -> Result<Fit<'a>> {
        let tile = Tile::new(strip, [MAX_REACH as u32; 2], &|_, _, _| false)?;
        let Tile { strip: strip @ Strip { grid, queens, .. }, layouts, .. } = &tile;
        let fits = |(colour, counts): (usize, usize)| {
            let lattice =
                |width| Lattice::bytes(layouts[colour].labels.len() as f64, queens[colour][0], width);
            counts as f64 * f64::from(width as u8).min(4.0) <= self.buffer.min(self.device / 3.0)
                && 4e3 + lattice(0) <= self.device / 24.0
                && lattice(grid.length(colour) + layouts[colour].reach) <= self.host / 3.0
        };
        if tile.room().into_iter().enumerate().all(fits) {
            return Ok(Fit::Whole(tile));
        }
        let parts = halves(strip, |half| nanos(grid, *queens, half))?.map(|halves| Fit::Parts(halves.into()));
        let cause = "the memory limit and the device leave too few bytes for this count";
        parts.ok_or_else(|| Error::OutOfMemory(format!("{cause}: {:.0}", self.device + self.host)))
    }
}

/// The headroom is that of one of two workers, under the default memory limit.
#[test]
fn the_largest_boards_fit_a_card_of_8_gb_with_wide_counts() {
    let headroom = Headroom { device: 3e9, buffer: 2e9, host: 5e8 };
    for plan in [31, 32].map(|size| crate::Plan::new(size).unwrap()) {
        for mut strip in plan.term_units().map(|units| plan.strip(&[units.start]).unwrap()) {
            while !strip.extent().contains(&0) {
                let Fit::Parts(mut halves) = headroom.cut(strip, Width::Long).unwrap() else { break };
                strip = halves.remove(1);
            }
        }
    }
}
