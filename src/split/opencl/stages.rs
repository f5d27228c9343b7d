//! Turns a tile into the stages that a device goes through. All of a count's host work is here or below.

use super::queue::{Plain, Setback};
use super::work::{JoinWork, PlaneRows, plane_rows};
use crate::plan::Window;
use crate::runtime::Poll;
use crate::split::join::{Seat, Span};
use crate::split::layout::{Layout, POSES};
use crate::split::tile::Tile;
use crate::{Result, memory};

pub(super) enum Stage {
    /// By colour, the most rows of counts at one time, and the join's `least_labels`.
    Begin {
        windows: usize,
        is_wide: bool,
        rows: [usize; 2],
        least_labels: [Vec<u16>; 2],
    },
    /// Makes so many of a colour's rows zero, for a span.
    Clear {
        colour: usize,
        rows: usize,
    },
    Join(JoinWork),
    /// Sums the same rows, once the span's joins are done.
    Tally {
        colour: usize,
        rows: usize,
    },
    Combine(WindowWork),
    /// Gives the windows' sums.
    End,
}

/// What `combine` is told of one window.
pub(super) struct WindowWork {
    pub(super) window: usize,
    /// For each set A that has a weight: its first row in each colour, and the weight.
    pub(super) planes: Vec<[u32; 3]>,
    /// The sets B that have a weight, and then the sets D.
    pub(super) sets: Vec<PlacedColumns>,
    pub(super) b_sets: usize,
}

/// The kernel's type of this name.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct PlacedColumns {
    place: u32,
    pose: u16,
    factor: [u8; 2],
    labels: [u16; POSES],
}

// SAFETY: it consists of integers, each on a multiple of its size, and they fill whole words.
unsafe impl Plain for PlacedColumns {}

fn span_rows(span: &Span<'_>, layout: &Layout) -> usize {
    span.joins.iter().map(|join| join.even_rows.len() * plane_rows(join, layout)).sum()
}

/// By colour, the most rows of counts that a tile holds at one time.
pub(super) fn most_rows(tile: &Tile<'_>) -> [usize; 2] {
    [0, 1].map(|colour| {
        tile.spans[colour].iter().map(|span| span_rows(span, &tile.layouts[colour])).max().unwrap_or(0)
    })
}

/// Hands each of a tile's stages to `take`.
pub(super) fn stages(
    tile: &Tile<'_>,
    is_wide: bool,
    poll: Poll<'_>,
    take: &mut dyn FnMut(Stage) -> Result<(), Setback>,
) -> Result<(), Setback> {
    let least = |colour: usize| {
        least_labels(&tile.layouts[colour], tile.strip.grid.length(colour) + tile.layouts[colour].reach)
    };
    let (windows, least_labels) = (tile.strip.windows.len(), [least(0)?, least(1)?]);
    take(Stage::Begin { windows, is_wide, rows: most_rows(tile), least_labels })?;
    let (mut spans, mut planes) = (tile.spans.each_ref().map(|spans| &spans[0]), [Vec::new(), Vec::new()]);
    for (index, window) in tile.strip.windows.iter().enumerate() {
        for (colour, layout) in tile.layouts.iter().enumerate() {
            let Some(span) = tile.spans[colour].iter().find(|span| span.windows.start == index) else {
                continue;
            };
            spans[colour] = span;
            planes[colour].clear();
            take(Stage::Clear { colour, rows: span_rows(span, layout) })?;
            let mut rows = 0;
            for join in &span.joins {
                let (work, own) = JoinWork::new(join, layout, rows, poll)?;
                rows += own.rows * join.even_rows.len();
                planes[colour].push(own);
                take(Stage::Join(work))?;
            }
            take(Stage::Tally { colour, rows })?;
        }
        let seats = spans.map(|span| &span.seats[index - span.windows.start]);
        let seated = [0, 1].map(|colour| (seats[colour], &planes[colour][seats[colour].join]));
        take(Stage::Combine(window_work(index, window, &tile.layouts, seated)?))?;
    }
    take(Stage::End)
}

/// For any of `width` columns, the first label that has them all. So a label's own columns give its number.
fn least_labels(layout: &Layout, width: u32) -> Result<Vec<u16>> {
    let mut least = memory::filled(u16::MAX, 1 << width)?;
    layout.labels.iter().zip(0..).for_each(|(&columns, label)| least[columns as usize] = label);
    for column in 0..width {
        for sets in least.chunks_exact_mut(2 << column) {
            let (without, with) = sets.split_at_mut(1 << column);
            without.iter_mut().zip(with).for_each(|(least, other)| *least = (*least).min(*other));
        }
    }
    Ok(least)
}

fn window_work(
    index: usize,
    window: &Window,
    layouts: &[std::sync::Arc<Layout>; 2],
    seated: [(&Seat, &PlaneRows); 2],
) -> Result<WindowWork> {
    let mut planes = memory::reserved(window.even_rows.len())?;
    for (set, &(_, weight)) in window.even_rows.iter().enumerate().filter(|(_, set)| set.1 > 0) {
        let [black, white] =
            seated.map(|(seat, planes)| (planes.first + usize::from(seat.planes[set]) * planes.rows) as u32);
        planes.push([black, white, weight]);
    }
    let (mut sets, mut b_sets) = (memory::reserved(window.factors.iter().map(Vec::len).sum())?, 0);
    for (parity, factors) in window.factors.iter().enumerate() {
        b_sets = sets.len();
        let ((seat, planes), lanes) = (seated[1 - parity], &layouts[1 - parity].lane_of);
        for ((&factor, &(lane, pose)), &labels) in factors.iter().zip(lanes).zip(&layouts[parity].label_of) {
            let place = planes.places[seat.odd_rows][usize::from(lane)];
            sets.extend((factor != [0; 2]).then_some(PlacedColumns {
                place,
                pose: pose.into(),
                factor,
                labels,
            }));
        }
        // Neighbours then read the same lines of the cache.
        sets[b_sets..].sort_unstable_by_key(|set| (set.pose, set.place));
    }
    Ok(WindowWork { window: index, planes, sets, b_sets })
}
