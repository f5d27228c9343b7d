//! Counts the solutions that have a queen on each square of one colour's streamed quarter.

use std::sync::{Arc, Mutex, PoisonError};

use super::credits::{Credits, credit_pass};
use super::worths::Worths;
use crate::plan::Strip;
use crate::plan::grid::Grid;
use crate::runtime::Poll;
use crate::split::Outline;
use crate::split::cpu::count::Count;
use crate::split::cpu::fit::fit;
use crate::split::cpu::planes::{Counts, Planes};
use crate::split::cpu::schedule::share_strips;
use crate::split::cpu::sums::Summer;
use crate::split::cpu::tables::TableJoin;
use crate::split::frame::Frame;
use crate::split::join::{Join, Span};
use crate::split::layout::Layout;
use crate::split::tile::{Advance, Outcome, Tile, Width, each_tile};
use crate::{JoinKind, Options, Result};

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
    let total = Mutex::<Credits>::default();
    // Only the table join can tell its queens' squares. The other colour's planes take it too, to share its memory.
    let options = options.clone().join(JoinKind::Tables);
    share_strips(grid, outlines, &options, poll, |index, summer, poll, advance| {
        let (queens, allowance) = (outlines[index].queens, summer.crew.allowance);
        if queens[colour][0] == 0 {
            advance(1.0);
            return Ok(());
        }
        let fit = |strip, width| fit(strip, width, &allowance);
        each_tile(strip(index)?, Width::likely(queens), poll, advance, &fit, &mut |tile, width, advance| {
            let of_tile = match width {
                Width::Byte => of_tile::<u8>,
                Width::Short => of_tile::<u16>,
                Width::Long => of_tile::<u64>,
            };
            let Some(own) = of_tile(tile, colour, summer, poll, advance)? else {
                return Ok(Outcome::TooNarrow);
            };
            total.lock().unwrap_or_else(PoisonError::into_inner).add(&own);
            Ok(Outcome::Done)
        })
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// `None` if a count of the other colour does not fit.
fn of_tile<T: Count>(
    tile: &Tile<'_>,
    colour: usize,
    Summer { crew, pages, .. }: &mut Summer,
    poll: Poll<'_>,
    advance: Advance<'_>,
) -> Result<Option<Credits>> {
    let (strip, other_layout, spans) = (&tile.strip, &tile.layouts[1 - colour], &tile.spans[1 - colour]);
    // In a posed layout, one count would stand for queens on different squares.
    let (layout, total) = (Arc::new(Layout::new(strip, colour, None)?), Mutex::<Credits>::default());
    for span in spans {
        let advance = |share: f64| advance(share / spans.len() as f64);
        let counts = pages.take::<T>(span.room(), crew.allowance.tiles as usize / 2)?;
        let planes = Planes::compute(JoinKind::Tables, span, counts, crew, poll, &|share| {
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
        let join = TableJoin::new(&join, size_of::<i16>(), crew, poll)?;
        let worths = Worths::new(&strip.windows[span.windows.clone()], other.collect(), &join)?;
        let advance = |share| advance(share * (1.0 - PLANES_SHARE));
        crew.share_stages(&join.stages(), poll, &advance, &|stage, number, scratch, poll| {
            if let Some(pass) = join.pass(stage, number) {
                let own = credit_pass(&pass, number, &worths, &mut scratch.tables, poll)?;
                total.lock().unwrap_or_else(PoisonError::into_inner).add(&own);
            }
            Ok(())
        })?;
    }
    Ok(Some(total.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// The join of a span's windows, which have the same sets A. It keeps the order of both.
fn unshifted_join<'a>(strip: &Strip<'a>, span: &Span<'_>, layout: &Arc<Layout>, colour: usize) -> Join<'a> {
    let odd_rows = strip.windows[span.windows.clone()].iter().map(|window| {
        let lanes = window.factors[1 - colour].iter().zip(&layout.lane_of).filter(|set| *set.0 != [0; 2]);
        (window.odd_rows[colour], lanes.map(|(_, lane)| lane.0).collect())
    });
    Join {
        frame: Frame { grid: strip.grid, colour, reach: 0 },
        layout: Arc::clone(layout),
        queens: strip.queens[colour],
        even_rows: strip.windows[0].even_rows.iter().map(|set| set.0[colour]).collect(),
        odd_rows: odd_rows.collect(),
    }
}
