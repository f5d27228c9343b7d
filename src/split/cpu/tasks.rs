//! Shares a join's passes out among a crew.

use std::ops::Range;
use std::sync::OnceLock;

use super::cost::Costs;
use super::crew::Crew;
use super::hit_rate;
use super::lanes::Lanes;
use super::pass::{BatchJoin, PassRole, Scratch};
use crate::Result;
use crate::runtime::Poll;
use crate::split::batch::{Batch, batches};
use crate::split::join::Join;
use crate::split::keys::Pass;
use crate::split::layout::Layout;

/// With fewer, some threads would wait long for the last task of a join.
const TASKS_PER_THREAD: usize = 4;

/// The tasks of one batch. Each has some passes in a row.
struct BatchTasks<'a> {
    batch: &'a Batch,
    /// Among those of the whole join.
    tasks: Range<usize>,
    /// Made by the first task that needs it.
    join: OnceLock<Result<BatchJoin<'a>>>,
}

/// Chooses a batch's kind of table, for passes that each move their own counters.
pub(super) fn batch_join<'a>(
    (join, layout, lanes): (&'a Join<'a>, &'a Layout, &'a Lanes),
    batch: &'a Batch,
    costs: &Costs,
    crew: &Crew,
    poll: Poll<'_>,
) -> Result<BatchJoin<'a>> {
    let Crew { instructions, allowance, .. } = *crew;
    let packs = costs.packs(batch, || hit_rate::measure((join, layout, lanes), batch, instructions, poll))?;
    Ok(BatchJoin { join, layout, batch, lanes, instructions, allowance, role: PassRole::Alone, packs })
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
    let mut batches = batches(join, &costs.sizes, &|levels, sets| costs.offer(levels, sets));
    // The short tasks come last, to end together.
    batches.sort_by(|x, y| y.cost.total_cmp(&x.cost));
    let nanos: f64 = batches.iter().map(|batch| batch.cost).sum();
    let (mut all, mut end) = (Vec::new(), 0);
    for batch in &batches {
        // Each task that holds counters must move them all, so those are few.
        let most = if costs.holds(batch) { fewest_tasks(batch.cost / nanos, crew) } else { usize::MAX };
        let tasks = end..end + Pass::numbers(&join.frame, batch).min(most);
        end = tasks.end;
        all.push(BatchTasks { batch, tasks, join: OnceLock::new() });
    }

    crew.share(end, nanos, poll, &|task, scratch, poll| {
        let BatchTasks { batch, tasks, join: made } = &all[all.partition_point(|own| own.tasks.end <= task)];
        let alone =
            made.get_or_init(|| batch_join((join, layout, lanes), batch, costs, crew, poll)).clone()?;
        let (all_numbers, part) = (Pass::numbers(&join.frame, batch), tasks.end - 1 - task);
        let numbers = all_numbers * part / tasks.len()..all_numbers * (part + 1) / tasks.len();
        let share = batch.cost / nanos * numbers.len() as f64 / all_numbers as f64;
        let passes = numbers.filter_map(|number| Some((number, Pass::numbered(&join.frame, batch, number)?)));
        let count = passes.clone().count();
        for (pass, left) in passes.zip((0..count).rev()) {
            let role = match (count, left) {
                (1, _) => PassRole::Alone,
                (_, 0) => PassRole::Last,
                _ => PassRole::Holding,
            };
            work(&BatchJoin { role, ..alone }, pass, scratch, poll)?;
            advance(share / count as f64);
        }
        if count == 0 {
            advance(share);
        }
        Ok(())
    })
}

/// The fewest that keep a crew busy, for a batch with this share of its join's time.
fn fewest_tasks(share: f64, crew: &Crew) -> usize {
    if crew.threads > 1 { ((TASKS_PER_THREAD * crew.threads) as f64 * share) as usize + 1 } else { 1 }
}
