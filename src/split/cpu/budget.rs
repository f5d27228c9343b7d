//! Shares a call's memory out among its threads.

use std::iter::successors;
use std::ops::Range;

use super::shape::{MAX_PINNED_QUEENS, Shape, stream_bytes};
use crate::plan::Plan;
use crate::runtime::thread_count;
use crate::{Error, Options, Result};

/// Less work than this, in nanoseconds, does not pay for a thread's start.
const WORK_PER_THREAD: f64 = 1e6;

/// How the units of some terms divide the memory.
pub(super) struct Budget {
    pub(super) terms: Range<usize>,
    pub(super) cost: f64,
    pub(super) threads: usize,
    /// By term. `None` for those without a unit here.
    pub(super) shapes: Vec<Option<Shape>>,
    /// The bytes for streams that threads share.
    pub(super) pool: f64,
}

impl Budget {
    /// The budgets of all terms in turn, given the call's work in each. One serves them all if it can.
    /// Otherwise each has its own, so that a term that leaves room for few threads slows no other.
    pub(super) fn stages(plan: &Plan, costs: &[f64], options: &Options) -> Result<Vec<Self>> {
        let limit = options.memory_limit.min(isize::MAX as u64) as f64;
        let worthwhile = (costs.iter().sum::<f64>() / WORK_PER_THREAD) as usize;
        let threads = if worthwhile < 2 { 1 } else { thread_count(options).min(worthwhile) };
        let divide = |terms: &Range<usize>, threads: usize, pool: f64, pinned: u32| {
            let mut shapes = vec![None; costs.len()];
            for term in terms.clone().filter(|&term| costs[term] > 0.0) {
                let bytes = (limit - pool) / threads as f64;
                shapes[term] = Some(Shape::within(&plan.grid, &plan.viable_terms[term], pinned, bytes)?);
            }
            Some(Self {
                terms: terms.clone(),
                cost: costs[terms.clone()].iter().sum(),
                threads,
                shapes,
                pool,
            })
        };
        // Half of the memory goes to shared streams if the term with the most work can use them.
        let for_all_threads = |terms: &Range<usize>| {
            let main = terms.clone().max_by(|&x, &y| costs[x].total_cmp(&costs[y]));
            let sharing = divide(terms, threads, limit / 2.0, 0).filter(|budget| {
                let mut chunks =
                    (0..plan.chunks.len()).filter(|&chunk| Some(plan.chunks[chunk].term) == main);
                chunks.all(|chunk| budget.round_bytes(plan, chunk).is_some_and(|bytes| bytes <= budget.pool))
            });
            sharing.or_else(|| divide(terms, threads, 0.0, 0))
        };
        if let Some(budget) = for_all_threads(&(0..costs.len())) {
            return Ok(vec![budget]);
        }
        let alone = |term: usize| {
            let terms = term..term + 1;
            let mut fewer =
                successors(Some(threads), |threads| (*threads > 1).then(|| threads * 3 / 4)).skip(1);
            for_all_threads(&terms)
                .or_else(|| fewer.find_map(|threads| divide(&terms, threads, 0.0, 0)))
                .or_else(|| (1..=MAX_PINNED_QUEENS).find_map(|pinned| divide(&terms, 1, 0.0, pinned)))
        };
        (0..costs.len()).map(alone).collect::<Option<_>>().ok_or_else(|| {
            let terms = plan.viable_terms.iter().zip(costs).filter(|&(_, &cost)| cost > 0.0);
            let least =
                terms.map(|(term, _)| Shape::least_bytes(&plan.grid, term)).fold(0.0, f64::max).ceil();
            Error::OutOfMemory(format!(
                "this count needs a memory limit of {least} bytes or more, not {limit}"
            ))
        })
    }

    /// The memory that a chunk's streams take, if its tiles can use shared ones.
    pub(super) fn round_bytes(&self, plan: &Plan, chunk: usize) -> Option<f64> {
        let index = plan.chunks[chunk].term;
        let term = &plan.viable_terms[index];
        let sets = plan.viable_even_rows(chunk).len();
        self.shapes[index].filter(|shape| shape.is_whole(term)).map(|_| stream_bytes(&plan.grid, term, sets))
    }

    fn peak(&self, plan: &Plan) -> f64 {
        let terms = plan.viable_terms.iter().zip(&self.shapes);
        let tiles = terms.filter_map(|(term, shape)| Some(shape.as_ref()?.bytes(&plan.grid, term)));
        let rounds = (0..plan.chunks.len()).filter_map(|chunk| self.round_bytes(plan, chunk));
        let live_rounds = self.threads.min(3) as f64;
        tiles.fold(0.0, f64::max) * self.threads as f64
            + (rounds.fold(0.0, f64::max) * live_rounds).min(self.pool)
    }
}

/// About the most bytes that a whole count takes.
pub(crate) fn peak_memory(plan: &Plan, options: &Options) -> Result<u64> {
    let mut costs = vec![0.0; plan.viable_terms.len()];
    for (index, chunk) in plan.chunks.iter().enumerate() {
        let term = &plan.viable_terms[chunk.term];
        if !plan.viable_even_rows(index).is_empty() && !term.columns.iter().any(Vec::is_empty) {
            // A sample, as the largest plans have millions of units.
            let stride = (chunk.units.end - chunk.units.start).div_ceil(16).max(1);
            let sample = chunk.units.clone().step_by(stride as usize);
            costs[chunk.term] += sample.map(|unit| plan.cost(unit)).sum::<f64>() * stride as f64;
        }
    }
    Ok(Budget::stages(plan, &costs, options)?.iter().map(|budget| budget.peak(plan)).fold(0.0, f64::max)
        as u64)
}
