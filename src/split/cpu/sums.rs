//! Computes the sums of one strip, tile by tile.

use super::budget::list_bytes;
use super::combine::{self, Counts};
use super::cost::{cheapest_reach, nanos};
use super::crew::Crew;
use super::pages::Pages;
use super::planes::Planes;
use super::width::{Count, Width};
use crate::plan::{Strip, Window};
use crate::runtime::Poll;
use crate::split::layout::Layout;
use crate::split::tile::{Tile, halves};
use crate::{Error, Result};

/// With fewer lanes, the windows' odd rows should share streams, so that all planes are held at once.
const FEW_LANES: usize = 300;
/// Unless the planes would then take about this much.
const TOGETHER_BYTES: f64 = 1e8;

/// One crew, and the room for its planes.
pub(super) struct Summer {
    pub(super) crew: Crew,
    pub(super) tile_bytes: f64,
    pub(super) pages: Pages,
}

/// A strip's next step.
#[expect(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub(super) enum Fit<'a> {
    Whole(Tile<'a>),
    Halves([Strip<'a>; 2]),
    Empty,
}

/// What is made of each window's counts.
pub(super) trait WindowReader {
    type Output;

    /// Takes the window with its index in the strip.
    fn read<T: Count>(
        &self,
        window: (usize, &Window),
        counts: [Counts<'_, T>; 2],
        crew: &Crew,
        poll: Poll<'_>,
    ) -> Result<Self::Output>;
}

struct WeightedSum;

impl WindowReader for WeightedSum {
    type Output = u128;

    fn read<T: Count>(
        &self,
        (_, window): (usize, &Window),
        counts: [Counts<'_, T>; 2],
        crew: &Crew,
        poll: Poll<'_>,
    ) -> Result<u128> {
        combine::sum(window, counts, crew, poll)
    }
}

/// By colour, the most counts that a tile holds at one time.
fn room(tile: &Tile<'_>) -> [usize; 2] {
    [0, 1].map(|colour| {
        tile.spans[colour].iter().map(|span| Planes::room(span, &tile.layouts[colour])).max().unwrap_or(0)
    })
}

fn most_list_bytes(tile: &Tile<'_>) -> f64 {
    let joins = tile.spans.iter().flatten().flat_map(|span| &span.joins);
    joins
        .map(|join| list_bytes(tile.strip.grid, join.frame.colour, join.queens, join.lanes()))
        .fold(0.0, f64::max)
}

/// The width to try when a count has outgrown `width`.
pub(super) fn wider(width: Width) -> Result<Width> {
    width
        .wider()
        .ok_or_else(|| Error::Internal("a bug in the nqueens library: a count passed 64 bits".into()))
}

impl Summer {
    /// Each window's sum. Calls `advance` with each share of the work that is done.
    pub(super) fn sums(
        &mut self,
        strip: Strip<'_>,
        poll: Poll<'_>,
        advance: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<u128>> {
        let (mut sums, width) = (vec![0; strip.windows.len()], Width::likely(strip.queens));
        self.add(strip, width, &mut sums, poll, advance)?;
        Ok(sums)
    }

    pub(super) fn add(
        &mut self,
        strip: Strip<'_>,
        width: Width,
        sums: &mut [u128],
        poll: Poll<'_>,
        advance: &(dyn Fn(f64) + Sync),
    ) -> Result<()> {
        poll.check()?;
        let tile = match self.fit(strip, width)? {
            Fit::Whole(tile) => tile,
            Fit::Halves(halves) => {
                return halves
                    .into_iter()
                    .try_for_each(|half| self.add(half, width, sums, poll, &|share| advance(share / 2.0)));
            }
            Fit::Empty => {
                advance(1.0);
                return Ok(());
            }
        };
        match self.read(&tile, width, &WeightedSum, poll, advance)? {
            Some(own) => sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own),
            None => self.add(tile.strip, wider(width)?, sums, poll, &|_| ())?,
        }
        Ok(())
    }

    /// What `reader` makes of each window. `None` if a count does not fit `width`.
    pub(super) fn read<R: WindowReader>(
        &mut self,
        tile: &Tile<'_>,
        width: Width,
        reader: &R,
        poll: Poll<'_>,
        advance: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Vec<R::Output>>> {
        match width {
            Width::Byte => self.of_tile::<u8, R>(tile, reader, poll, advance),
            Width::Short => self.of_tile::<u16, R>(tile, reader, poll, advance),
            Width::Long => self.of_tile::<u64, R>(tile, reader, poll, advance),
        }
    }

    /// Makes a tile of the strip if that fits.
    pub(super) fn fit<'a>(&self, strip: Strip<'a>, width: Width) -> Result<Fit<'a>> {
        if strip.extent().contains(&0) {
            return Ok(Fit::Empty);
        }
        let together = |strip: &Strip<'_>, layout: &Layout| {
            let counts = strip.windows.len() as f64 * strip.extent()[0] as f64 * layout.pairs() as f64;
            layout.lanes.len() < FEW_LANES
                && counts * f64::from(width as u8) < self.tile_bytes.min(TOGETHER_BYTES) / 4.0
        };
        let tile =
            Tile::new(strip, |sets| self.crew.allowance.reach.unwrap_or(cheapest_reach(sets)), together)?;
        let planes = room(&tile).iter().map(|&counts| counts as f64).sum::<f64>() * f64::from(width as u8);
        if planes + most_list_bytes(&tile) <= self.tile_bytes {
            return Ok(Fit::Whole(tile));
        }
        let halves = halves(&tile.strip, |extent| nanos(tile.strip.grid, tile.strip.queens, extent))?;
        Ok(halves.map_or(Fit::Whole(tile), Fit::Halves))
    }

    fn of_tile<T: Count, R: WindowReader>(
        &mut self,
        tile: &Tile<'_>,
        reader: &R,
        poll: Poll<'_>,
        advance: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Vec<R::Output>>> {
        let room = room(tile);
        let counts =
            self.pages.take::<T>(room[0] + room[1], (self.tile_bytes - most_list_bytes(tile)) as usize)?;
        let counts: [&mut [T]; 2] = counts.split_at_mut(room[0]).into();
        let (mut spans, mut planes, mut sums) =
            ([&tile.spans[0][0], &tile.spans[1][0]], [Vec::new(), Vec::new()], Vec::new());
        for (index, window) in tile.strip.windows.iter().enumerate() {
            for colour in 0..2 {
                let Some(span) = tile.spans[colour].iter().find(|span| span.windows.start == index) else {
                    continue;
                };
                let advance = |share| advance(share / 2.0 / tile.spans[colour].len() as f64);
                let own = Planes::compute(
                    (span, &tile.layouts[colour]),
                    counts[colour],
                    &self.crew,
                    poll,
                    &advance,
                )?;
                let Some(own) = own else { return Ok(None) };
                (spans[colour], planes[colour]) = (span, own);
            }
            let counts = [0, 1].map(|colour| {
                let seat = &spans[colour].seats[index - spans[colour].windows.start];
                Counts {
                    layout: &tile.layouts[colour],
                    seat,
                    planes: &planes[colour][seat.join],
                    counts: &*counts[colour],
                }
            });
            sums.push(reader.read((index, window), counts, &self.crew, poll)?);
        }
        Ok(Some(sums))
    }
}
