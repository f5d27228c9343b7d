//! Counts the solutions that have a queen on each square of one colour's streamed quarter.

use std::sync::{Mutex, PoisonError};

use super::credits::{Credits, credit_pass};
use super::worths::Worths;
use crate::plan::Strip;
use crate::plan::grid::Grid;
use crate::runtime::Poll;
use crate::split::Outline;
use crate::split::cpu::combine::Counts;
use crate::split::cpu::cost::Costs;
use crate::split::cpu::lanes::Lanes;
use crate::split::cpu::planes::Planes;
use crate::split::cpu::schedule::share_strips;
use crate::split::cpu::sums::{Fit, Summer, wider};
use crate::split::cpu::tasks::share_passes;
use crate::split::cpu::width::{Count, Width};
use crate::split::frame::Frame;
use crate::split::join::{Join, Span};
use crate::split::layout::Layout;
use crate::split::tile::Tile;
use crate::{Options, Result};

/// The share of a tile's time that the other colour's planes take.
const PLANES_SHARE: f64 = 0.3;

/// For each even row and each of `colour`'s columns in it, the weighted sum over some strips of the solutions with a
/// queen there. `strip` makes the one with an index, whose windows must not be slid.
pub(crate) fn count_squares<'a>(
    (grid, outlines): (&Grid, &[Outline]),
    strip: impl Fn(usize) -> Result<Strip<'a>> + Sync,
    colour: usize,
    options: &Options,
    poll: Poll<'_>,
) -> Result<Credits> {
    let total = Mutex::default();
    share_strips(grid, outlines, options, poll, |index, summer, poll, advance| {
        let width = Width::likely(outlines[index].queens);
        add(strip(index)?, width, (colour, &total), summer, poll, advance)
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn add(
    strip: Strip<'_>,
    width: Width,
    (colour, total): (usize, &Mutex<Credits>),
    summer: &mut Summer,
    poll: Poll<'_>,
    advance: &(dyn Fn(f64) + Sync),
) -> Result<()> {
    poll.check()?;
    match if strip.queens[colour][0] == 0 { Fit::Empty } else { summer.fit(strip, width)? } {
        Fit::Empty => advance(1.0),
        Fit::Halves(halves) => {
            for half in halves {
                add(half, width, (colour, total), summer, poll, &|share| advance(share / 2.0))?;
            }
        }
        Fit::Whole(tile) => {
            let of_tile = match width {
                Width::Byte => of_tile::<u8>,
                Width::Short => of_tile::<u16>,
                Width::Long => of_tile::<u64>,
            };
            match of_tile(&tile, colour, summer, poll, advance)? {
                Some(own) => total.lock().unwrap_or_else(PoisonError::into_inner).add(&own),
                None => add(tile.strip, wider(width)?, (colour, total), summer, poll, &|_| ())?,
            }
        }
    }
    Ok(())
}

/// `None` if a count of the other colour does not fit.
fn of_tile<T: Count>(
    tile: &Tile<'_>,
    colour: usize,
    Summer { crew, pages, tile_bytes }: &mut Summer,
    poll: Poll<'_>,
    advance: &(dyn Fn(f64) + Sync),
) -> Result<Option<Credits>> {
    let (strip, other_layout, spans) = (&tile.strip, &tile.layouts[1 - colour], &tile.spans[1 - colour]);
    // In a posed layout, one count would stand for queens on different squares.
    let (layout, total) = (Layout::new(strip, colour, None)?, Mutex::<Credits>::default());
    for span in spans {
        let advance = |share: f64| advance(share / spans.len() as f64);
        let counts = pages.take::<T>(Planes::room(span, other_layout), *tile_bytes as usize / 2)?;
        let planes = Planes::compute((span, other_layout), counts, crew, poll, &|share| {
            advance(share * PLANES_SHARE)
        })?;
        let Some(planes) = planes else { return Ok(None) };
        let other = span.seats.iter().map(|seat| Counts {
            layout: other_layout,
            seat,
            planes: &planes[seat.join],
            counts: &*counts,
        });

        let join = unshifted_join(strip, span, &layout, colour);
        let costs = Costs::new(&join, &layout, size_of::<i16>(), crew);
        let lanes = Lanes::of(&join, &layout, &costs.sizes, crew, poll)?;
        let worths =
            Worths::new(&strip.windows[span.windows.clone()], other.collect(), (colour, &layout, &lanes))?;
        let advance = |share| advance(share * (1.0 - PLANES_SHARE));
        share_passes((&join, &layout, &lanes), &costs, crew, poll, &advance, |join, pass, scratch, poll| {
            let own = credit_pass(join, pass, &worths, scratch, poll)?;
            total.lock().unwrap_or_else(PoisonError::into_inner).add(&own);
            Ok(())
        })?;
    }
    Ok(Some(total.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// The join of a span's windows, which have the same sets A. It keeps the order of both.
fn unshifted_join<'a>(strip: &Strip<'a>, span: &Span<'_>, layout: &Layout, colour: usize) -> Join<'a> {
    let odd_rows = strip.windows[span.windows.clone()].iter().map(|window| {
        let lanes = window.factors[1 - colour].iter().zip(&layout.lane_of).filter(|set| *set.0 != [0; 2]);
        (window.odd_rows[colour], lanes.map(|(_, lane)| lane.0).collect())
    });
    Join {
        frame: Frame { grid: strip.grid, colour, reach: 0, first_odd_row: 0 },
        queens: strip.queens[colour],
        even_rows: strip.windows[0].even_rows.iter().map(|set| set.0[colour]).collect(),
        odd_rows: odd_rows.collect(),
    }
}
