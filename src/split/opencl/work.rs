//! Describes one join to `join.cl`: its lanes' lists, its keys and its tails. The device makes the queries.

use std::cmp::Reverse;

use super::cost::offer;
use super::program::{COLUMNS, LANES, SQUARES, WORDS};
use super::queue::Plain;
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::split::batch::{Batch, MAX_TAIL, batches};
use crate::split::join::Join;
use crate::split::keys::Pass;
use crate::split::layout::Layout;
use crate::split::model::Sizes;
use crate::split::placements::Lister;
use crate::{Result, memory};

const QUEENS: usize = MAX_TAIL as usize;

/// The kernel's `Batch`. Its work-groups are its passes against the first block, then the second, and so on.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct BatchEntry {
    pub(super) groups: u32,
    passes: u32,
    pass_queens: u32,
    key_queens: u32,
    tail_queens: u32,
    tail_rows: u32,
    first_word: u32,
    words: u32,
    first_choice: u32,
    key_rows: [u32; 16],
}

/// The kernel's type of this name.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct OrderBits {
    on_row: [[u32; QUEENS]; 32],
    clashing: [[u32; 32]; QUEENS * (QUEENS - 1) / 2],
    /// Four squares of a byte each, and a row of counts.
    queries: [[u32; 2]; 32],
    present: u32,
}

/// The kernel's `Block`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct BlockEntry {
    /// Where it starts in a plane. It has a row of 64 counts for each of its labels.
    first_row: u32,
    pub(super) labels: u32,
    /// Those that some label has.
    columns: u32,
    /// Where each lane's placements start and end.
    lists: [[u32; 2]; LANES],
}

// SAFETY: it consists of `u32` alone.
unsafe impl Plain for BatchEntry {}
// SAFETY: it consists of `u32` alone.
unsafe impl Plain for OrderBits {}
// SAFETY: it consists of `u32` alone.
unsafe impl Plain for BlockEntry {}

/// All that the device is told of one join.
#[derive(Default)]
pub(super) struct JoinWork {
    pub(super) colour: usize,
    /// The frame's width, reach and first odd row.
    pub(super) frame: [u32; 3],
    pub(super) blocks: Vec<BlockEntry>,
    pub(super) placements: Vec<u64>,
    pub(super) batches: Vec<BatchEntry>,
    /// Each batch, as the host chose it.
    pub(super) chosen: Vec<Batch>,
    pub(super) orders: Vec<OrderBits>,
}

/// Where a join's planes lie among those of its span.
pub(super) struct PlaneRows {
    pub(super) first: usize,
    /// Of each.
    pub(super) rows: usize,
    /// For each set of odd rows and each of the layout's lanes that it needs, where a plane has the lane's
    /// count for the first label.
    pub(super) places: Vec<Vec<u32>>,
}

/// The rows of counts in each of a join's planes.
pub(super) fn plane_rows(join: &Join<'_>, layout: &Layout) -> usize {
    let lanes = join.odd_rows.iter().flat_map(|(_, lanes)| lanes);
    let mut ranks: Vec<_> = lanes.map(|&lane| layout.lanes[usize::from(lane)].rank).collect();
    ranks.sort_unstable();
    ranks.iter().rev().step_by(LANES).map(|&rank| layout.labels_to[rank]).sum()
}

/// For each length of tail in turn, the ways to choose its columns, a byte each. Those among the first few
/// columns come first.
pub(super) fn choices() -> Vec<u32> {
    let mut by_length = vec![vec![0]];
    for queen in 0..QUEENS {
        let extended = |last: u32| {
            let is_before = move |&&choice: &&u32| queen == 0 || choice >> (8 * (queen - 1)) < last;
            by_length[queen].iter().take_while(is_before).map(move |choice| choice | last << (8 * queen))
        };
        by_length.push((0..COLUMNS as u32).flat_map(extended).collect());
    }
    by_length.concat()
}

/// Where [`choices`] has those for so many queens.
fn first_choice(queens: usize) -> usize {
    (0..queens).map(|fewer| (0..fewer).fold(1, |ways, taken| ways * (COLUMNS - taken) / (taken + 1))).sum()
}

impl JoinWork {
    /// The work for planes that start at the row `first`.
    pub(super) fn new(
        join: &Join<'_>,
        layout: &Layout,
        first: usize,
        poll: Poll<'_>,
    ) -> Result<(Self, PlaneRows)> {
        let frame = &join.frame;
        let mut work = Self {
            colour: frame.colour,
            frame: [frame.width(), frame.reach, frame.first_odd_row],
            ..Self::default()
        };
        let planes = work.add_lanes(join, layout, first, poll)?;
        if !work.placements.is_empty() {
            memory::require(512 * join.even_rows.len())?;
            let sizes = Sizes::new(frame.grid, frame.colour, join.queens, layout.reach);
            let extent = [work.blocks[0].labels as usize, work.blocks.len()];
            for batch in batches(join, &sizes, &|levels, sets| offer(&sizes, extent, levels, sets)) {
                work.add_batch(join, batch, &planes)?;
            }
        }
        Ok((work, planes))
    }

    /// Puts lanes of one rank and like numbers of placements in a block.
    fn add_lanes(
        &mut self,
        join: &Join<'_>,
        layout: &Layout,
        first: usize,
        poll: Poll<'_>,
    ) -> Result<PlaneRows> {
        memory::require(64 * join.lanes() + 4 * join.odd_rows.len() * layout.lanes.len())?;
        let mut lanes = Vec::new();
        for (odd, (rows, needed)) in join.odd_rows.iter().enumerate() {
            let mut lister = Lister::new(&join.frame, *rows, &|row, column| join.frame.of_table(row, column));
            for lane in needed.iter().map(|&lane| usize::from(lane)) {
                poll.check()?;
                let (list, start) = (lister.list(layout.lanes[lane].columns, poll)?, self.placements.len());
                memory::reserve(&mut self.placements, list.len())?;
                self.placements.extend_from_slice(list);
                lanes.push((layout.lanes[lane].rank, list.len() as u32, start as u32, odd, lane));
            }
        }
        lanes.sort_unstable_by_key(|&lane| Reverse(lane));
        let places = vec![vec![0; layout.lanes.len()]; join.odd_rows.len()];
        let mut planes = PlaneRows { first, rows: 0, places };
        for lanes in lanes.chunks(LANES) {
            let labels = &layout.labels[..layout.labels_to[lanes[0].0]];
            let mut lists = [[0; 2]; LANES];
            for (index, &(_, length, start, odd, lane)) in lanes.iter().enumerate() {
                lists[index] = [start, start + length];
                planes.places[odd][lane] = (planes.rows * LANES + index) as u32;
            }
            let columns = labels.iter().fold(0, |any, label| any | label);
            let block =
                BlockEntry { first_row: planes.rows as u32, labels: labels.len() as u32, columns, lists };
            memory::push(&mut self.blocks, block)?;
            planes.rows += labels.len();
        }
        Ok(planes)
    }

    /// Adds a batch, in parts if its squares or its orders would not fit in local memory.
    fn add_batch(&mut self, join: &Join<'_>, mut batch: Batch, planes: &PlaneRows) -> Result<()> {
        let key: u32 = batch.key_rows.iter().map(|row| 1 << row).sum();
        let free_columns = join.frame.width() - batch.key_rows.len() as u32;
        let tail_queens = join.queens[0] - batch.key_rows.len() as u32;
        let most_sets = 32 * WORDS / (1..=tail_queens as usize).product::<usize>();
        let cost_per_set = batch.cost / batch.sets.len() as f64;
        let (mut sets, mut others, mut tail_rows) = (Vec::new(), Vec::new(), 0);
        for set in batch.sets {
            let rows = tail_rows | join.even_rows[set] ^ key;
            if ((rows.count_ones() * free_columns) as usize) < SQUARES && sets.len() < most_sets {
                tail_rows = rows;
                sets.push(set);
            } else {
                others.push(set);
            }
        }
        (batch.cost, batch.sets) = (cost_per_set * sets.len() as f64, sets);

        let (first_word, mut orders) = (self.orders.len(), 0);
        for &set in &batch.sets {
            let first_row = (planes.first + set * planes.rows) as u32;
            let mut rows: Vec<u32> = bits(join.even_rows[set] ^ key).collect();
            permute(&mut rows, 0, &mut |rows| {
                memory::reserve(&mut self.orders, 1)?;
                self.orders.resize(first_word + orders / 32 + 1, OrderBits::default());
                self.orders[first_word + orders / 32].set(
                    orders % 32,
                    rows,
                    [tail_rows, free_columns, first_row],
                );
                orders += 1;
                Ok(())
            })?;
        }
        let passes = Pass::numbers(&join.frame, &batch) as u32;
        self.batches.push(BatchEntry {
            groups: passes * self.blocks.len() as u32,
            passes,
            pass_queens: batch.pass_queens as u32,
            key_queens: batch.key_rows.len() as u32,
            tail_queens,
            tail_rows,
            first_word: first_word as u32,
            words: orders.div_ceil(32) as u32,
            first_choice: first_choice(tail_queens as usize) as u32,
            key_rows: std::array::from_fn(|queen| batch.key_rows.get(queen).copied().unwrap_or(0)),
        });
        let cost = cost_per_set * others.len() as f64;
        let rest = Batch { sets: others, key_rows: batch.key_rows.clone(), cost, ..batch };
        self.chosen.push(batch);
        if rest.sets.is_empty() { Ok(()) } else { self.add_batch(join, rest, planes) }
    }
}

impl OrderBits {
    /// Makes one order that of queens on `rows`, from left to right.
    fn set(&mut self, order: usize, rows: &[u32], [tail_rows, free_columns, first_row]: [u32; 3]) {
        let mut squares = [SQUARES as u8 - 1; QUEENS];
        for (queen, &row) in rows.iter().enumerate() {
            let place = (tail_rows & ((1 << row) - 1)).count_ones();
            squares[queen] = (place * free_columns) as u8;
            self.on_row[place as usize][queen] |= 1 << order;
            for (pair, other) in ((0..queen).sum::<usize>()..).zip(&rows[..queen]) {
                self.clashing[pair][row.abs_diff(*other) as usize] |= 1 << order;
            }
        }
        self.queries[order] = [u32::from_le_bytes(squares), first_row];
        self.present |= 1 << order;
    }
}

/// Visits each order of the rows after the first `fixed`.
fn permute(rows: &mut [u32], fixed: usize, visit: &mut dyn FnMut(&[u32]) -> Result<()>) -> Result<()> {
    if fixed == rows.len() {
        return visit(rows);
    }
    for other in fixed..rows.len() {
        rows.swap(fixed, other);
        permute(rows, fixed + 1, visit)?;
        rows.swap(fixed, other);
    }
    Ok(())
}
