//! Counts, draws, finds and lists solutions.

use std::ops::ControlFlow::Continue;

use nqueens::long::Shard;
use nqueens::{Listing, Options, Plan};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::host::{Result, options};

/// The workers of one count share the library's usual memory limit, but each may take this much.
const LEAST_SHARE: u64 = 128 << 20;

/// Solutions, with their rows end to end. An empty board's have no rows, so the number stands apart.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Batch {
    #[wasm_bindgen(readonly)]
    pub count: usize,
    #[wasm_bindgen(readonly)]
    pub rows: Vec<u32>,
}

#[wasm_bindgen]
pub fn count(board: &Board) -> Result<u128> {
    Ok(nqueens::count(&board.0, &options())?)
}

/// For the tests. On its own, a count takes the list join only on boards that are too slow for them.
#[wasm_bindgen(js_name = countByJoin)]
pub fn count_by_join(board: &Board, join: &str) -> Result<u128> {
    Ok(nqueens::count(&board.0, &options().join(join.parse()?))?)
}

/// One shard of a plain board's count, which so many `workers` share.
#[wasm_bindgen(js_name = countShard)]
pub fn count_shard(n: u32, index: u32, shards: u32, workers: u32) -> Result<u128> {
    let plan = Plan::with_version(n, Plan::fastest_version(n))?;
    let memory = (Options::DEFAULT_MEMORY_LIMIT / u64::from(workers)).max(LEAST_SHARE);
    Ok(plan.count_shard(Shard::new(index, shards)?, &options().memory_limit(memory))?)
}

#[wasm_bindgen]
pub struct SquareCounts(nqueens::SquareCounts);

#[wasm_bindgen]
impl SquareCounts {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Board) -> Result<Self> {
        Ok(Self(nqueens::count_per_square(&board.0, &options())?))
    }

    pub fn total(&self) -> u128 {
        self.0.total()
    }

    pub fn at(&self, row: u32, column: u32) -> u128 {
        self.0.get(row, column)
    }
}

#[wasm_bindgen]
pub fn sample(board: &Board, count: u32, seed: u64) -> Result<Batch> {
    let mut batch = Batch::default();
    nqueens::sample(&board.0, count.into(), seed, &options(), |rows| {
        batch.rows.extend_from_slice(rows);
        batch.count += 1;
        Continue(())
    })?;
    Ok(batch)
}

#[wasm_bindgen]
pub fn find(board: &Board, seed: Option<u64>) -> Result<Option<Vec<u32>>> {
    Ok(match seed {
        Some(seed) => nqueens::find_seeded(&board.0, seed, &options()),
        None => nqueens::find(&board.0, &options()),
    }?)
}

#[wasm_bindgen]
pub struct Cursor(nqueens::Cursor);

#[wasm_bindgen]
impl Cursor {
    /// Starts after the first `position` solutions.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Board, position: u128) -> Result<Self> {
        Ok(Self(nqueens::Cursor::starting_at(&board.0, Listing::All, position, &options())?))
    }

    /// The next solutions, up to `most`. There are none only at the end.
    pub fn take(&mut self, most: usize) -> Result<Batch> {
        let mut rows = vec![0; most * self.0.size()];
        let count = self.0.fill(&mut rows)?;
        rows.truncate(count * self.0.size());
        Ok(Batch { count, rows })
    }
}
