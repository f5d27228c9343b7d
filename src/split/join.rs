//! Finds the planes that a strip needs in one colour, and gathers them into joins.
//!
//! A **plane** holds the counts of one set of even rows and one of odd rows, for every label and lane.

use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Member, PlaneMap};
use super::frame::Frame;
use super::layout::{Lane, Layout};
use super::model::Sizes;
use super::tuning::ENOUGH_LANES;
use crate::plan::Strip;
use crate::plan::grid::bits;
use crate::{Result, memory};

/// The planes of every pair of some even and some odd rows. The odd rows' lanes lie side by side, so
/// that a plane here is all that one set of even rows has.
#[derive(Debug)]
pub(super) struct Join<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) layout: Arc<Layout>,
    /// The queens on even rows, and those on odd rows.
    pub(super) queens: [u32; 2],
    /// The sets of even rows, in rising order.
    pub(super) even_rows: Vec<u32>,
    /// Each with the lanes of the layout that it needs.
    pub(super) odd_rows: Vec<(u32, Vec<u16>)>,
}

/// Where a window finds its counts.
#[derive(Clone, Debug, Default)]
pub(super) struct Seat {
    pub(super) join: usize,
    /// In [`Join::odd_rows`].
    pub(super) odd_rows: usize,
    /// For each set A that has a weight, its place in [`Join::even_rows`].
    pub(super) planes: Vec<u16>,
}

/// The joins of consecutive windows, whose planes are held at one time.
#[derive(Debug)]
pub(super) struct Span<'a> {
    pub(super) windows: Range<usize>,
    pub(super) joins: Vec<Join<'a>>,
    pub(super) seats: Vec<Seat>,
}

impl<'a> Span<'a> {
    /// One span for all windows if `together`. Otherwise one for each set of odd rows, which takes least memory.
    pub(super) fn all(
        strip: &Strip<'a>,
        layout: &Arc<Layout>,
        colour: usize,
        together: bool,
    ) -> Result<Vec<Self>> {
        let mut spans: Vec<Self> = Vec::new();
        let mut start = 0;
        for windows in strip.windows.chunk_by(|x, y| x.odd_rows[colour] == y.odd_rows[colour]) {
            let windows = start..start + windows.len();
            start = windows.end;
            match spans.last_mut().filter(|_| together) {
                Some(span) => span.add(strip, layout, colour, windows)?,
                None => {
                    let mut span = Self { windows: windows.clone(), joins: Vec::new(), seats: Vec::new() };
                    span.add(strip, layout, colour, windows)?;
                    spans.push(span);
                }
            }
        }
        Ok(spans)
    }

    /// The counts that its planes take.
    pub(super) fn room(&self) -> usize {
        let room = |join: &Join<'_>| join.even_rows.len().saturating_mul(PlaneMap::length(join));
        self.joins.iter().map(room).fold(0, usize::saturating_add)
    }

    /// Adds windows that have the same odd rows.
    fn add(
        &mut self,
        strip: &Strip<'a>,
        layout: &Arc<Layout>,
        colour: usize,
        windows: Range<usize>,
    ) -> Result<()> {
        self.windows.end = windows.end;
        let windows = &strip.windows[windows];
        let weighted = windows.iter().flat_map(|window| &window.even_rows).filter(|set| set.1 > 0);
        let mut even_rows = memory::collect(weighted.map(|set| set.0[colour]))?;
        even_rows.sort_unstable();
        even_rows.dedup();

        // Moved to the top, the rows of other windows may turn out to be the same.
        let (odd_rows, used) =
            (windows[0].odd_rows[colour], even_rows.iter().fold(0, |used, rows| used | rows));
        let room = (used >> 1 | odd_rows | 1 << 31).trailing_zeros();
        let shift = if strip.grid.is_plain() && used & 1 == 0 { room } else { 0 };
        even_rows.iter_mut().for_each(|rows| *rows >>= shift);

        let mut is_needed = memory::filled(false, layout.lanes.len())?;
        for window in windows {
            for (factor, &(lane, _)) in window.factors[1 - colour].iter().zip(&layout.lane_of) {
                is_needed[usize::from(lane)] |= *factor != [0; 2] && !even_rows.is_empty();
            }
        }
        let lanes =
            memory::collect((0..is_needed.len() as u16).filter(|&lane| is_needed[usize::from(lane)]))?;
        let index = self.joins.iter().position(|join| join.has_room(&even_rows)).unwrap_or_else(|| {
            let frame = Frame { grid: strip.grid, colour, reach: layout.reach };
            self.joins.push(Join {
                frame,
                layout: Arc::clone(layout),
                queens: strip.queens[colour],
                even_rows,
                odd_rows: Vec::new(),
            });
            self.joins.len() - 1
        });
        let join = &mut self.joins[index];
        join.odd_rows.push((odd_rows >> shift, lanes));
        let plane = |set: &([u32; 2], u32)| {
            join.even_rows.binary_search(&(set.0[colour] >> shift)).unwrap_or(0) as u16
        };
        for window in windows {
            let planes = memory::collect(window.even_rows.iter().map(plane))?;
            self.seats.push(Seat { join: index, odd_rows: join.odd_rows.len() - 1, planes });
        }
        Ok(())
    }
}

impl Join<'_> {
    pub(super) fn lanes(&self) -> usize {
        self.odd_rows.iter().map(|(_, lanes)| lanes.len()).sum()
    }

    pub(super) fn members(&self) -> impl Iterator<Item = Member> {
        let sets = self.odd_rows.iter().enumerate();
        sets.flat_map(|(odd_rows, set)| set.1.iter().map(move |&lane| Member { odd_rows, lane: lane.into() }))
    }

    pub(super) fn lane(&self, member: Member) -> Lane {
        self.layout.lanes[member.lane]
    }

    pub(super) fn sizes(&self) -> Sizes {
        Sizes::new(self.frame.grid, self.frame.colour, self.queens, self.layout.reach)
    }

    /// The even row that lies amid its odd rows.
    pub(super) fn centre(&self) -> f64 {
        let rows = self.odd_rows.iter().flat_map(|(rows, _)| bits(*rows));
        f64::from(rows.clone().sum::<u32>()) / rows.count().max(1) as f64 + 0.5
    }

    /// Whether it has all of `even_rows` and no more others than that, and can take more odd rows.
    fn has_room(&self, even_rows: &[u32]) -> bool {
        self.lanes() < ENOUGH_LANES
            && 2 * even_rows.len() >= self.even_rows.len()
            && even_rows.iter().all(|rows| self.even_rows.binary_search(rows).is_ok())
    }
}
