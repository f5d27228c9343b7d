//! Shares a call's threads and memory out.

use super::cost::Windows;
use super::lists;
use crate::plan::grid::Grid;
use crate::runtime::thread_count;
use crate::split::Outline;
use crate::split::model::{Extent, Sizes};
use crate::split::tile::Width;
use crate::split::tuning::{COUNTER_BYTES, PRICES, WORK_PER_MEMBER, WORK_PER_THREAD};
use crate::{Error, JoinKind, Kernel, Options, Result};

/// A thread cannot work with fewer bytes.
const LEAST_THREAD_BYTES: f64 = 0.8e6;
/// A thread's tables gain nothing from more bytes.
const TABLE_BYTES: f64 = 40e6;
/// The share of the limit that the threads' own buffers may take.
const THREADS_SHARE: f64 = 0.4;
/// The share that is left for the small allocations and the allocator's waste.
const SPARE_SHARE: f64 = 0.1;
/// What the program and its plan keep resident. A tiny limit cannot cover it, and gives up only a second spare share.
const PROGRAM_BYTES: f64 = 6e6;
/// What a further thread keeps resident beyond its allowance: its spills, its patch, its stack and its heap's gaps.
const THREAD_OVERHEAD: f64 = 1.2e6;
/// The share that those may take. With more threads, the tiles would be too small.
const OVERHEAD_SHARE: f64 = 0.3;
/// A crew with less for its tiles would cut them too small.
const CREW_BYTES: f64 = 8e6;

/// What one crew may take, in bytes, and how it is to work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// For a tile's planes, and for what its threads share.
    pub(super) tiles: f64,
    /// The most threads that it has. Each has all that follows to itself.
    pub(super) threads: usize,
    /// For the list join's lists and counters.
    pub(super) lists: f64,
    /// For the table join's counters, which must stay in a cache.
    pub(super) counters: f64,
    pub(super) stream: f64,
    /// The layers of the table at a stream's root. Each takes about 16 KiB, with those below it. A deeper table is
    /// taken in pieces.
    pub(super) layers: usize,
    pub(super) join: JoinKind,
    pub(super) kernel: Kernel,
    /// That of every layout with poses. With `None`, each takes the cheapest.
    pub(super) reach: Option<u32>,
}

/// Each crew takes one strip at a time. Small strips go to many small crews, and large ones to a single crew.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) threads: usize,
    pub(super) crews: usize,
    pub(super) allowance: Allowance,
    thread_bytes: f64,
}

/// The bytes that a thread wants for the list join, which are none if no strip would take it.
fn wanted_for_lists(grid: &Grid, outlines: &[Outline], join: JoinKind, kernel: Kernel) -> f64 {
    let terms = outlines.chunk_by(|x, y| x.queens == y.queens);
    let largest = terms.filter_map(|same| same.iter().max_by(|x, y| x.nanos.total_cmp(&y.nanos)));
    let wanted = |(&Outline { queens, extent, .. }, colour): (&Outline, usize)| {
        let (kind, _) = Windows { grid, queens, join, kernel, prices: &PRICES }.join(colour, extent);
        let (sizes, labels) =
            (Sizes::new(grid, colour, queens[colour], 0), Extent::typical(grid, colour, extent).labels);
        if kind == JoinKind::Lists { lists::bytes(&sizes, labels) } else { 0.0 }
    };
    largest.flat_map(|outline| [(outline, 0), (outline, 1)]).map(wanted).fold(0.0, f64::max)
}

/// About the most bytes that the lists of so many lanes take.
pub(super) fn list_bytes(grid: &Grid, colour: usize, queens: [u32; 2], lanes: usize) -> f64 {
    // Some rows have far more placements than the mean, and a list is made in a buffer that doubles.
    (lanes + 4) as f64 * (16.0 * Sizes::new(grid, colour, queens, 0).placements[1] + 128.0)
}

/// The least room for a tile of any of these strips.
fn least_tile_bytes(grid: &Grid, outlines: &[Outline]) -> f64 {
    let terms = outlines.chunk_by(|x, y| x.queens == y.queens).map(|same| same[0].queens);
    terms
        .flat_map(|queens| [0, 1].map(|colour| list_bytes(grid, colour, queens[colour], 2)))
        .fold(0.0, f64::max)
        + 64e3
}

impl Budget {
    pub(super) fn new(grid: &Grid, outlines: &[Outline], options: &Options) -> Result<Self> {
        let limit = options.memory_left().min(isize::MAX as u64) as f64;
        let least_tile = least_tile_bytes(grid, outlines);
        let least = (LEAST_THREAD_BYTES / THREADS_SHARE).max(LEAST_THREAD_BYTES + least_tile).ceil();
        options.require_memory("this count", least as u64)?;
        let spare = limit * SPARE_SHARE;
        let usable = (limit - spare - PROGRAM_BYTES.min(spare)).max(LEAST_THREAD_BYTES + least_tile);
        let for_threads = (limit * THREADS_SHARE).min(usable - least_tile);
        let nanos: f64 = outlines.iter().map(|outline| outline.nanos).sum();
        let fitting = (for_threads / LEAST_THREAD_BYTES).min(limit * OVERHEAD_SHARE / THREAD_OVERHEAD);
        let worthwhile = (nanos / WORK_PER_THREAD).min(fitting) as usize;
        let threads = if worthwhile < 2 { 1 } else { thread_count(options).min(worthwhile) };
        let kernel = options.instructions()?.kernel();
        let for_lists = wanted_for_lists(grid, outlines, options.join, kernel);
        let thread_bytes = (for_threads / threads as f64).min(TABLE_BYTES + for_lists);
        let lists = thread_bytes * for_lists / (TABLE_BYTES + for_lists);
        let overhead = (threads - 1) as f64 * THREAD_OVERHEAD;
        let for_tiles = (usable - threads as f64 * thread_bytes - overhead).max(least_tile);

        let typical_window =
            outlines.iter().map(|strip| strip.nanos.powi(2) / strip.windows as f64).sum::<f64>() / nanos;
        let longest = outlines.iter().map(|strip| strip.nanos).fold(0.0, f64::max);
        let crews = (threads as f64 / (typical_window / WORK_PER_MEMBER).max(1.0).floor())
            .min(nanos / longest)
            .min(for_tiles / least_tile.max(CREW_BYTES));
        let crews = (crews as usize).max(1);
        let tables = thread_bytes - lists;
        let allowance = Allowance {
            tiles: for_tiles / crews as f64,
            threads: threads.div_ceil(crews),
            lists,
            counters: (0.18 * tables).min(COUNTER_BYTES),
            stream: 0.6 * tables,
            layers: ((0.18 * tables / 16e3) as usize).max(1),
            join: if for_lists > 0.0 { options.join } else { JoinKind::Tables },
            kernel,
            reach: None,
        };
        Ok(Self { threads, crews, allowance, thread_bytes })
    }
}

/// About the most bytes that a count takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryUse {
    pub(crate) within_limit: u64,
    /// With no limit, so that no strip is cut into tiles.
    pub(crate) at_full_speed: u64,
}

/// Fails where a count would, for want of memory.
pub(crate) fn memory_use(grid: &Grid, outlines: &[Outline], options: &Options) -> Result<MemoryUse> {
    let whole_tile = |strip: &Outline| {
        // Each colour holds the planes of the windows that have the same odd rows.
        let planes = if strip.windows > 1 { 5.0 } else { 2.0 } * if grid.is_plain() { 0.65 } else { 1.0 };
        strip
            .extent
            .iter()
            .fold(planes * f64::from(Width::likely(strip.queens) as u8), |bytes, &sets| bytes * sets as f64)
    };
    let whole_tile = outlines.iter().map(whole_tile).fold(0.0, f64::max) + least_tile_bytes(grid, outlines);
    let bytes = |options: &Options| {
        let budget = Budget::new(grid, outlines, options)?;
        let threads = budget.threads as f64 * budget.thread_bytes.min(whole_tile.max(LEAST_THREAD_BYTES));
        Ok::<_, Error>(
            ((threads + budget.crews as f64 * budget.allowance.tiles.min(whole_tile)) / (1.0 - SPARE_SHARE))
                as u64,
        )
    };
    Ok(MemoryUse {
        within_limit: bytes(options)?,
        at_full_speed: bytes(&options.clone().memory_limit(u64::MAX))?,
    })
}
