//! Shares units out among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::batch::Band;
use super::budget::Budget;
use super::model::cost;
use super::tile::{Tiles, Workspace};
use crate::plan::grid::{Grid, bits};
use crate::plan::term::Lines;
use crate::plan::{Plan, Unit};
use crate::runtime::Instructions;
use crate::runtime::{Poll, run_workers};
use crate::split::UnitDone;
use crate::split::kernel::Routines;
use crate::{Options, Result, memory};

/// The streams of one chunk, which its units share.
struct Round<'a> {
    chunk: usize,
    bands: Vec<Band>,
    next_batch: AtomicUsize,
    bytes: u64,
    pool_used: &'a AtomicU64,
}

impl Round<'_> {
    /// Builds streams until every batch has been taken up by some thread.
    fn help_build(&self, plan: &Plan, poll: Poll<'_>) -> Result<()> {
        let term = &plan.viable_terms[plan.chunks[self.chunk].term];
        let batches =
            || self.bands.iter().flat_map(|band| band.batches.iter().map(move |batch| (band, batch)));
        while let Some((band, batch)) = batches().nth(self.next_batch.fetch_add(1, Relaxed)) {
            Tiles::shared_streams(&plan.grid, term, band, batch, poll)?;
        }
        Ok(())
    }
}

impl Drop for Round<'_> {
    fn drop(&mut self) {
        self.pool_used.fetch_sub(self.bytes, Relaxed);
    }
}

/// Hands out units in order.
struct Queue<'a> {
    plan: &'a Plan,
    budget: &'a Budget,
    pool_used: &'a AtomicU64,
    units: &'a [u64],
    /// The round of the unit handed out last, and the next one, which is built ahead so that no
    /// thread has to wait for it.
    rounds: [Option<Arc<Round<'a>>>; 2],
}

impl<'a> Queue<'a> {
    fn pop(&mut self) -> Option<(u64, [Option<Arc<Round<'a>>>; 2])> {
        let (&number, rest) = self.units.split_first()?;
        let chunk = self.plan.unit(number).chunk;
        let in_chunk = self.units.partition_point(|&unit| unit < self.plan.chunks[chunk].units.end);
        if self.rounds[0].as_ref().is_none_or(|round| round.chunk != chunk) {
            self.rounds[0] = None;
            self.rounds[0] =
                self.rounds[1].take_if(|round| round.chunk == chunk).or_else(|| self.round(self.units));
        }
        if self.budget.threads > 1 && self.rounds[1].is_none() && in_chunk <= 4 * self.budget.threads {
            self.rounds[1] = self.round(&self.units[in_chunk..]);
        }
        self.units = rest;
        Some((number, self.rounds.clone()))
    }

    /// A round for the first of `units`, if enough of them would use it and it fits.
    fn round(&self, units: &[u64]) -> Option<Arc<Round<'a>>> {
        let (plan, chunk) = (self.plan, self.plan.unit(*units.first()?).chunk);
        let units = &units[..units.partition_point(|&number| number < plan.chunks[chunk].units.end)];
        // Two units could not repay the ranking of the streams.
        let unit = units.iter().filter_map(|&number| plan.viable_unit(number)).nth(2)?;
        let bytes = self.budget.round_bytes(plan, unit.chunk)? as u64;
        if (self.pool_used.load(Relaxed) + bytes) as f64 > self.budget.pool {
            return None;
        }
        let shape = self.budget.shapes[plan.chunks[unit.chunk].term].as_ref()?;
        let bands = Band::all(
            &plan.grid,
            unit.term,
            shape,
            unit.even_rows,
            unit.term.columns.each_ref().map(Vec::len),
        )
        .ok()?;
        self.pool_used.fetch_add(bytes, Relaxed);
        Some(Arc::new(Round {
            chunk: unit.chunk,
            bands,
            next_batch: AtomicUsize::new(0),
            bytes,
            pool_used: self.pool_used,
        }))
    }
}

/// Counts `units`, which must rise, and hands each one's subtotal to `done`.
pub(crate) fn count_units(
    plan: &Plan,
    units: &[u64],
    options: &Options,
    poll: Poll<'_>,
    done: UnitDone<'_>,
) -> Result<()> {
    let kernel = options.instructions()?;
    let mut costs = memory::filled(0.0, plan.viable_terms.len())?;
    for part in units.chunks(4096) {
        poll.check()?;
        for unit in part.iter().filter_map(|&number| plan.viable_unit(number)) {
            costs[plan.chunks[unit.chunk].term] += cost(&plan.grid, &unit);
        }
    }
    let (mut left, mut from, whole) = (units, 0.0, costs.iter().sum::<f64>().max(1.0));
    for budget in Budget::stages(plan, &costs, options)? {
        let in_stage = |&number: &u64| plan.chunks[plan.unit(number).chunk].term < budget.terms.end;
        let (units, later) = left.split_at(left.partition_point(in_stage));
        let to = from + budget.cost / whole;
        count_stage(plan, units, &budget, kernel, poll.part(from, to), done)?;
        (left, from) = (later, to);
    }
    Ok(())
}

fn count_stage(
    plan: &Plan,
    units: &[u64],
    budget: &Budget,
    kernel: Instructions,
    poll: Poll<'_>,
    done: UnitDone<'_>,
) -> Result<()> {
    let (kernel, producer) = (Routines::of(kernel), format!("cpu {}", kernel.kernel().name()));
    let pool_used = AtomicU64::new(0);
    let queue = Mutex::new(Queue { plan, budget, pool_used: &pool_used, units, rounds: [None, None] });

    const WHOLE: f64 = (1u64 << 60) as f64;
    let finished = AtomicU64::new(0);
    run_workers(budget.threads.min(units.len()), poll, |poll| {
        let (mut work, mut last_term) = (Workspace::default(), None);
        loop {
            poll.check()?;
            let start = std::time::Instant::now();
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let Some((number, rounds)) = next else { return Ok(()) };
            rounds.iter().flatten().try_for_each(|round| round.help_build(plan, poll))?;
            let [round, _] = { rounds };

            let Some(unit) = plan.viable_unit(number) else {
                done(number, 0, &producer, start.elapsed())?;
                continue;
            };
            let term = plan.chunks[unit.chunk].term;
            if last_term.replace(term) != Some(term) {
                // Each buffer keeps its largest size, and those of two terms may not fit together.
                work = Workspace::default();
            }
            let unit_share = cost(&plan.grid, &unit) / budget.cost;
            let advance = |share: f64| {
                let step = (share * unit_share * WHOLE) as u64;
                poll.reach((finished.fetch_add(step, Relaxed) + step) as f64 / WHOLE);
            };
            let Some(shape) = &budget.shapes[term] else { unreachable!("a term with a unit has a cost") };
            let columns = unit.term.columns_beside(unit.odd_rows);
            let tiles = Tiles {
                grid: &plan.grid,
                term: unit.term,
                shape,
                kernel,
                poll,
                c: unit.odd_rows,
                columns,
                shared: true,
            };
            let subtotal = match round {
                Some(round) => tiles.count(&round.bands, &mut work, &advance)?,
                None => count_alone(tiles, &unit, &mut work, &advance)?,
            };
            done(number, subtotal, &producer, start.elapsed())?;
        }
    })?;
    Ok(())
}

/// Counts a unit with streams of its own, in as many tiles as the shape needs.
pub(super) fn count_alone(
    whole: Tiles<'_>,
    unit: &Unit<'_>,
    work: &mut Workspace,
    advance: &dyn Fn(f64),
) -> Result<u128> {
    let sets: Vec<Lines> =
        unit.even_rows.iter().filter(|&&a| unit.term.row_weight(a, unit.odd_rows) > 0).copied().collect();
    let [all_b, all_d] = whole.columns;
    let (grids, mut total) = (pinned_grids(&whole)?, 0u128);
    for grid in &grids {
        for b in all_b.chunks(whole.shape.span) {
            for d in all_d.chunks(whole.shape.span) {
                let share = (b.len() * d.len()) as f64 / (all_b.len() * all_d.len() * grids.len()) as f64;
                let bands = Band::all(grid, whole.term, whole.shape, &sets, [b.len(), d.len()])?;
                let tiles = Tiles { grid, columns: [b, d], shared: false, ..whole };
                total += tiles.count(&bands, work, &|part| advance(part * share))?;
            }
        }
    }
    Ok(total)
}

/// A grid for each choice of columns for the pinned queens. Each solution with this C is on exactly one.
fn pinned_grids(tiles: &Tiles<'_>) -> Result<Vec<Grid>> {
    let mut grids = vec![tiles.grid.clone()];
    for (colour, &queens) in tiles.shape.pinned_queens.iter().enumerate() {
        let (rows, columns) = (tiles.c.of_colour(colour, tiles.grid.rows[1]), tiles.grid.columns[1 - colour]);
        for row in tiles.grid.inwards(rows).rev().take(queens as usize) {
            for grid in std::mem::take(&mut grids) {
                bits(columns).try_for_each(|column| memory::push(&mut grids, grid.pinned(row, column)))?;
            }
        }
    }
    Ok(grids)
}
