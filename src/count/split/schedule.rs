//! Shares units and memory out among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::batch::Band;
use super::model::cost;
use super::shape::{Shape, stream_bytes};
use super::tile::{Tiles, Workspace};
use crate::count::kernel::Routines;
use crate::count::plan::{Plan, Unit};
use crate::count::term::Lines;
use crate::count::{Kernel, UnitDone};
use crate::job::{Poll, run_workers, thread_count};
use crate::{Error, Options, Result, memory};

/// Less work than this, in nanoseconds, does not pay for a thread's start.
const WORK_PER_THREAD: f64 = 1e6;

/// How one call divides its memory.
struct Budget {
    threads: usize,
    /// By term. `None` for those without a unit in the call.
    shapes: Vec<Option<Shape>>,
    /// The bytes for streams that threads share.
    pool: f64,
}

impl Budget {
    /// `costs` is the call's work in each term.
    fn new(plan: &Plan, costs: &[f64], options: &Options) -> Result<Self> {
        let limit = options.memory_limit.min(isize::MAX as u64) as f64;
        let worthwhile = (costs.iter().sum::<f64>() / WORK_PER_THREAD) as usize;
        let most_threads = if worthwhile < 2 { 1 } else { thread_count(options).min(worthwhile) };
        let divide = |threads: usize, pool: f64| {
            let shape = |(term, &cost): (_, &f64)| match cost {
                0.0 => Some(None),
                _ => Shape::within(&plan.grid, term, (limit - pool) / threads as f64).map(Some),
            };
            Some(Self {
                threads,
                shapes: plan.viable_terms.iter().zip(costs).map(shape).collect::<Option<_>>()?,
                pool,
            })
        };
        // Half of the memory goes to shared streams if the term with the most work can use them.
        let main = (0..costs.len()).max_by(|&x, &y| costs[x].total_cmp(&costs[y])).unwrap_or(0);
        let sharing = divide(most_threads, limit / 2.0).filter(|budget| {
            let mut chunks = (0..plan.chunks.len()).filter(|&chunk| plan.chunks[chunk].term == main);
            chunks.all(|chunk| budget.round_bytes(plan, chunk).is_some_and(|bytes| bytes <= budget.pool))
        });
        let mut fewer_threads =
            std::iter::successors(Some(most_threads), |threads| (*threads > 1).then(|| threads * 3 / 4));
        sharing.or_else(|| fewer_threads.find_map(|threads| divide(threads, 0.0))).ok_or_else(|| {
            Error::OutOfMemory(format!(
                "a memory limit of {} bytes is too low for this count",
                options.memory_limit
            ))
        })
    }

    /// The memory that a chunk's streams take, if its tiles can use shared ones.
    fn round_bytes(&self, plan: &Plan, chunk: usize) -> Option<f64> {
        let index = plan.chunks[chunk].term;
        let term = &plan.viable_terms[index];
        let sets = plan.viable_even_rows(chunk).len();
        self.shapes[index].filter(|shape| shape.is_whole(term)).map(|_| stream_bytes(&plan.grid, term, sets))
    }
}

/// About the most bytes that a whole count takes.
pub(crate) fn peak_memory(plan: &Plan, options: &Options) -> Result<u64> {
    let budget = Budget::new(plan, &term_costs(plan, 0..plan.units()), options)?;
    let tiles = plan
        .viable_terms
        .iter()
        .zip(&budget.shapes)
        .filter_map(|(term, shape)| Some(shape.as_ref()?.bytes(&plan.grid, term)));
    let rounds = (0..plan.chunks.len()).filter_map(|chunk| budget.round_bytes(plan, chunk));
    let live_rounds = budget.threads.min(3) as f64;
    Ok((tiles.fold(0.0, f64::max) * budget.threads as f64
        + (rounds.fold(0.0, f64::max) * live_rounds).min(budget.pool)) as u64)
}

fn term_costs(plan: &Plan, units: impl Iterator<Item = u64>) -> Vec<f64> {
    let mut costs = vec![0.0; plan.viable_terms.len()];
    for unit in units.filter_map(|number| plan.viable_unit(number)) {
        costs[plan.chunks[unit.chunk].term] += cost(&plan.grid, &unit);
    }
    costs
}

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
        );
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
    let chosen = Kernel::of(options)?;
    let (kernel, producer) = (Routines::of(chosen), format!("cpu {}", chosen.name()));
    let mut costs = memory::filled(0.0, plan.viable_terms.len())?;
    for part in units.chunks(4096) {
        poll.check()?;
        costs.iter_mut().zip(term_costs(plan, part.iter().copied())).for_each(|(sum, cost)| *sum += cost);
    }
    let budget = Budget::new(plan, &costs, options)?;
    let pool_used = AtomicU64::new(0);
    let queue =
        Mutex::new(Queue { plan, budget: &budget, pool_used: &pool_used, units, rounds: [None, None] });

    const WHOLE: f64 = (1u64 << 60) as f64;
    let (total_cost, finished) = (costs.iter().sum::<f64>(), AtomicU64::new(0));
    run_workers(budget.threads.min(units.len()), poll, |poll| {
        let (mut work, mut last_term) = (Workspace::default(), None);
        loop {
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let Some((number, rounds)) = next else { return Ok(()) };
            rounds.iter().flatten().try_for_each(|round| round.help_build(plan, poll))?;
            let [round, _] = { rounds };

            let Some(unit) = plan.viable_unit(number) else {
                done(number, 0, &producer)?;
                continue;
            };
            let term = plan.chunks[unit.chunk].term;
            if last_term.replace(term) != Some(term) {
                // Each buffer keeps its largest size, and those of two terms may not fit together.
                work = Workspace::default();
            }
            let unit_share = cost(&plan.grid, &unit) / total_cost;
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
            done(number, subtotal, &producer)?;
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
    let mut total = 0u128;
    for b in all_b.chunks(whole.shape.span) {
        for d in all_d.chunks(whole.shape.span) {
            let share = (b.len() * d.len()) as f64 / (all_b.len() * all_d.len()) as f64;
            let bands = Band::all(whole.grid, whole.term, whole.shape, &sets, [b.len(), d.len()]);
            let tiles = Tiles { columns: [b, d], shared: false, ..whole };
            total += tiles.count(&bands, work, &|part| advance(part * share))?;
        }
    }
    Ok(total)
}
