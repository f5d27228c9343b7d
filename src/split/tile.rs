//! Cuts a strip into **tiles**: parts with fewer sets A, B or D, whose planes fit in memory.

use std::sync::Arc;

use super::join::Span;
use super::layout::Layout;
use crate::plan::Strip;
use crate::plan::grid::necklace;
use crate::runtime::Poll;
use crate::{Error, Result, memory};

/// Takes each share of some work as it is done.
pub(super) type Advance<'a> = &'a (dyn Fn(f64) + Sync);

/// The bytes of a count in a plane. A tile whose counts outgrow one width is computed again with the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Byte = 1,
    Short = 2,
    /// No count outgrows it: `docs/algorithm.md` has the proof.
    Long = 8,
}

impl Width {
    /// The narrowest that holds the largest counts known for so many queens.
    pub(super) fn likely(queens: [[u32; 2]; 2]) -> Self {
        if queens.as_flattened().iter().sum::<u32>() <= 22 { Self::Byte } else { Self::Short }
    }

    fn wider(self) -> Result<Self> {
        match self {
            Self::Byte => Ok(Self::Short),
            Self::Short => Ok(Self::Long),
            Self::Long => Err(Error::Internal("a bug in the nqueens library: a count passed 64 bits".into())),
        }
    }
}

/// A strip, or a part of one, with its joins worked out.
#[derive(Debug)]
pub(super) struct Tile<'a> {
    pub(super) strip: Strip<'a>,
    /// By colour.
    pub(super) layouts: [Arc<Layout>; 2],
    /// By colour, in the order of their windows.
    pub(super) spans: [Vec<Span<'a>>; 2],
}

impl<'a> Tile<'a> {
    /// `reach` has that of each colour's layout. `together` tells from the layouts whether a colour should hold the
    /// planes of all windows at once.
    pub(super) fn new(
        strip: Strip<'a>,
        reach: [u32; 2],
        together: &dyn Fn(&Strip<'_>, usize, &Layout) -> bool,
    ) -> Result<Self> {
        let layouts = [Layout::of(&strip, 0, reach[0])?, Layout::of(&strip, 1, reach[1])?].map(Arc::new);
        let spans =
            |colour| Span::all(&strip, &layouts[colour], colour, together(&strip, colour, &layouts[colour]));
        let spans = [spans(0)?, spans(1)?];
        Ok(Self { strip, layouts, spans })
    }

    /// By colour, the most counts that it holds at one time.
    pub(super) fn room(&self) -> [usize; 2] {
        self.spans.each_ref().map(|spans| spans.iter().map(Span::room).max().unwrap_or(0))
    }
}

/// What a back end makes of a strip that has some states.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub(super) enum Fit<'a> {
    Whole(Tile<'a>),
    /// The parts of it that are wanted, in their order.
    Parts(Vec<Strip<'a>>),
}

/// How the work on a tile has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// A count has outgrown the width.
    TooNarrow,
    /// The tile did not fit after all, and the back end will now cut it.
    #[cfg(not(target_family = "wasm"))]
    TooLarge,
}

/// Cuts a strip until `fit` makes tiles of its parts, and hands each to `compute` until that is done with it.
pub(super) fn each_tile<'a>(
    strip: Strip<'a>,
    mut width: Width,
    poll: Poll<'_>,
    advance: Advance<'_>,
    fit: &dyn Fn(Strip<'a>, Width) -> Result<Fit<'a>>,
    compute: &mut dyn FnMut(&Tile<'a>, Width, Advance<'_>) -> Result<Outcome>,
) -> Result<()> {
    let mut left = vec![(strip, 1.0)];
    while let Some((strip, share)) = left.pop() {
        poll.check()?;
        match if strip.extent().contains(&0) { Fit::Parts(Vec::new()) } else { fit(strip, width)? } {
            Fit::Parts(parts) if parts.is_empty() => advance(share),
            Fit::Parts(parts) => {
                let share = share / parts.len() as f64;
                left.extend(parts.into_iter().rev().map(|part| (part, share)));
            }
            Fit::Whole(tile) => {
                let outcome = compute(&tile, width, &|done| advance(done * share))?;
                if outcome == Outcome::TooNarrow {
                    width = width.wider()?;
                }
                left.extend((outcome != Outcome::Done).then_some((tile.strip, 0.0)));
            }
        }
    }
    Ok(())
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
