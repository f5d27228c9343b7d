//! Computes the planes of a span.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cost::Costs;
use super::crew::Crew;
use super::flush::Plane;
use super::lanes::{Lanes, Places};
use super::pass::{BatchJoin, PassRole, Scratch};
use super::width::Count;
use crate::runtime::Poll;
use crate::split::batch::{Batch, batches};
use crate::split::join::{Join, Span};
use crate::split::keys::Pass;
use crate::split::layout::Layout;
use crate::{Result, memory};

/// With fewer, some threads would wait long for the last task of a join.
const TASKS_PER_THREAD: usize = 4;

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
    memory::require(256 * join.even_rows.len())?;
    let length = counts.len() / join.even_rows.len();
    let planes: Vec<_> = counts.chunks_mut(length).map(Plane::new).collect();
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

/// Cuts a join into batches, and hands each of their passes to `work`, with its number, on some thread.
pub(super) fn share_passes(
    (join, layout, lanes): (&Join<'_>, &Layout, &Lanes),
    costs: &Costs,
    crew: &Crew,
    poll: Poll<'_>,
    advance: &(dyn Fn(f64) + Sync),
    work: impl Fn(&BatchJoin<'_>, (usize, Pass), &mut Scratch, Poll<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let mut batches = batches(join, &costs.sizes, |levels, sets| costs.offer(levels, sets));
    // The short tasks come last, to end together.
    batches.sort_by(|x, y| y.cost.total_cmp(&x.cost));
    let nanos: f64 = batches.iter().map(|batch| batch.cost).sum();
    let tasks_of = |batch: &Batch| {
        let shares = if crew.threads > 1 {
            (TASKS_PER_THREAD * crew.threads) as f64 * batch.cost / nanos
        } else {
            0.0
        };
        Pass::numbers(&join.frame, batch).min(if costs.holds(batch) {
            shares as usize + 1
        } else {
            usize::MAX
        })
    };
    let ends: Vec<_> = batches
        .iter()
        .scan(0, |end, batch| Some(*end + tasks_of(batch)).inspect(|&own| *end = own))
        .collect();
    crew.share(ends[ends.len() - 1], nanos, poll, |task, scratch, poll| {
        let index = ends.partition_point(|&end| end <= task);
        let (batch, part) = (&batches[index], ends[index] - 1 - task);
        let all_numbers = Pass::numbers(&join.frame, batch);
        let numbers = all_numbers * part / tasks_of(batch)..all_numbers * (part + 1) / tasks_of(batch);
        let passes =
            numbers.clone().filter_map(|number| Some((number, Pass::numbered(&join.frame, batch, number)?)));
        let (count, share) =
            (passes.clone().count(), batch.cost / nanos * numbers.len() as f64 / all_numbers as f64);
        for (pass, left) in passes.zip((0..count).rev()) {
            let role = if count == 1 {
                PassRole::Alone
            } else if left == 0 {
                PassRole::Last
            } else {
                PassRole::Holding
            };
            let (instructions, allowance) = (crew.instructions, crew.allowance);
            work(
                &BatchJoin {
                    join,
                    layout,
                    batch,
                    lanes,
                    instructions,
                    allowance,
                    role,
                    packs: costs.packs(),
                },
                pass,
                scratch,
                poll,
            )?;
            advance(share / count as f64);
        }
        if count == 0 {
            advance(share);
        }
        Ok(())
    })
}
