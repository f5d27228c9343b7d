//! Computes the planes of a span.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cost::Costs;
use super::crew::Crew;
use super::flush::Plane;
use super::lanes::{Lanes, Places};
use super::tasks::share_passes;
use super::width::Count;
use crate::runtime::Poll;
use crate::split::join::{Join, Span};
use crate::split::layout::Layout;
use crate::{Result, memory};

/// Where one join's planes lie among those of its span.
pub(super) struct Planes {
    pub(super) start: usize,
    /// Of each.
    pub(super) length: usize,
    pub(super) places: Places,
}

impl Planes {
    /// The counts that a span needs room for.
    pub(super) fn room(span: &Span<'_>, layout: &Layout) -> usize {
        span.joins
            .iter()
            .map(|join| join.even_rows.len().saturating_mul(Lanes::plane_length(join, layout)))
            .fold(0, usize::saturating_add)
    }

    /// Fills `counts`, and calls `advance` with each share of a join that is done. `None` if a count does not fit.
    pub(super) fn compute<T: Count>(
        (span, layout): (&Span<'_>, &Layout),
        counts: &mut [T],
        crew: &Crew,
        poll: Poll<'_>,
        advance: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Vec<Self>>> {
        let (mut all, mut start) = (Vec::new(), 0);
        for join in &span.joins {
            let length = Lanes::plane_length(join, layout);
            let counts = &mut counts[start..][..length * join.even_rows.len()];
            let advance = |share| advance(share / span.joins.len() as f64);
            let Some(places) = compute_join(join, layout, counts, crew, poll, &advance)? else {
                return Ok(None);
            };
            all.push(Self { start, length, places });
            start += counts.len();
        }
        Ok(Some(all))
    }
}

fn compute_join<T: Count>(
    join: &Join<'_>,
    layout: &Layout,
    counts: &mut [T],
    crew: &Crew,
    poll: Poll<'_>,
    advance: &(dyn Fn(f64) + Sync),
) -> Result<Option<Places>> {
    let costs = Costs::new(join, layout, size_of::<T>(), crew).for_counting(crew);
    let lanes = Lanes::of(join, layout, &costs.sizes, crew, poll)?;
    if lanes.blocks.is_empty() {
        advance(1.0);
        return Ok(Some(lanes.places));
    }
    let length = counts.len() / join.even_rows.len();
    let planes = memory::collect(counts.chunks_mut(length).map(Plane::new))?;
    let fits = AtomicBool::new(true);
    share_passes((join, layout, &lanes), &costs, crew, poll, advance, |own, (_, pass), scratch, poll| {
        if fits.load(Relaxed) {
            fits.fetch_and(own.run(pass, &planes, scratch, poll)?, Relaxed);
        }
        Ok(())
    })?;
    if !fits.into_inner() {
        crew.start_afresh();
        return Ok(None);
    }
    for plane in &planes {
        poll.check()?;
        drop(plane.cleared());
    }
    Ok(Some(lanes.places))
}
