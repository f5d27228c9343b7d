//! Cuts a strip into **tiles**: parts with fewer sets A, B or D, whose planes fit in memory.

use super::join::Span;
use super::layout::Layout;
use crate::plan::Strip;
use crate::plan::grid::necklace;
use crate::{Result, memory};

/// A strip, or a part of one, with its joins worked out.
#[derive(Debug)]
pub(super) struct Tile<'a> {
    pub(super) strip: Strip<'a>,
    /// By colour.
    pub(super) layouts: [Layout; 2],
    /// By colour, in the order of their windows.
    pub(super) spans: [Vec<Span<'a>>; 2],
}

impl<'a> Tile<'a> {
    /// `reach` is as [`Layout::of`] takes it. `together` tells from the layouts whether a colour should hold the
    /// planes of all windows at once.
    pub(super) fn new(
        strip: Strip<'a>,
        reach: impl Fn(usize) -> u32,
        together: impl Fn(&Strip<'_>, &Layout) -> bool,
    ) -> Result<Self> {
        let layouts = [Layout::of(&strip, 0, &reach)?, Layout::of(&strip, 1, &reach)?];
        let spans = |colour| Span::all(&strip, &layouts[colour], colour, together(&strip, &layouts[colour]));
        let spans = [spans(0)?, spans(1)?];
        Ok(Self { strip, layouts, spans })
    }
}

/// Cuts the list of sets A, B or D in two, whichever `cost` makes cheapest from the extent of a half.
/// `None` if each list has one set.
pub(super) fn halves<'a>(
    strip: &Strip<'a>,
    cost: impl Fn([usize; 3]) -> f64,
) -> Result<Option<[Strip<'a>; 2]>> {
    let extent = strip.extent();
    let cost_of_cut = |list: usize| {
        let mut half = extent;
        half[list] = half[list].div_ceil(2);
        cost(half) * extent[list] as f64 / half[list] as f64
    };
    let lists = (0..3).filter(|&list| extent[list] > 1);
    let Some(list) = lists.min_by(|&x, &y| cost_of_cut(x).total_cmp(&cost_of_cut(y))) else {
        return Ok(None);
    };
    let mut order = memory::collect(0..extent[list])?;
    if let Some(parity) = list.checked_sub(1) {
        // The sets of one necklace share their counts, so they stay together.
        let length = strip.grid.length(parity);
        let least_necklace = |set: &[u32; 2]| necklace(set[0], length).min(necklace(set[1], length));
        let necklaces = memory::collect(strip.columns[parity].iter().map(least_necklace))?;
        order.sort_unstable_by_key(|&set| (necklaces[set], set));
    }
    strip.halves(list, &order).map(Some)
}
