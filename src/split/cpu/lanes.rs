//! Every placement on the odd rows of one colour, bit-sliced by diagonal.

use crate::plan::grid::{Grid, Taken, bits};
use crate::runtime::Poll;
use crate::split::kernel::{Block, LANES, SLOTS, Table};
use crate::split::placements::Lister;
use crate::{Result, memory};

/// The most column sets whose placements are listed at once, to be ordered by number.
pub(super) const WINDOW: usize = 8 * LANES;

/// Up to 64 column sets.
pub(super) struct Lanes {
    /// Each lane's column set, by its place in the list given.
    pub(super) sets: Vec<u16>,
    /// An entry for each diagonal of the colour, and a last one for the slots in use.
    pub(super) table: Table,
}

impl Lanes {
    /// Leaves out the sets with no placement, and puts those with like numbers together: a table is
    /// as deep as its fullest lane.
    pub(super) fn all(grid: &Grid, rows: u32, column_sets: &[u32], poll: Poll<'_>) -> Result<Vec<Self>> {
        let (mut blocks, mut placements) = (Vec::new(), Vec::new());
        let mut lister = Lister::new(grid, rows, Taken::default());
        for (first, window) in (0..).step_by(WINDOW).zip(column_sets.chunks(WINDOW)) {
            let mut ends = vec![0; window.len()];
            placements.clear();
            lister.list(window, poll, &mut |found| {
                memory::reserve(&mut placements, found.len())?;
                (placements.len() + 1..)
                    .zip(found)
                    .for_each(|(end, placement)| ends[placement.set as usize] = end);
                placements.extend(found.iter().map(|placement| placement.diagonals));
                Ok(())
            })?;
            let mut start = 0;
            let filled = (first..).zip(ends).filter(|&(_, end)| end > 0);
            let mut lists: Vec<_> =
                filled.map(|(set, end)| (set, std::mem::replace(&mut start, end)..end)).collect();
            lists.sort_by_key(|(_, list)| std::cmp::Reverse(list.len()));
            for lists in lists.chunks(LANES) {
                let table =
                    slice(grid, lists.iter().map(|(_, list)| &placements[list.clone()]).collect(), poll)?;
                memory::push(&mut blocks, Self { sets: lists.iter().map(|list| list.0).collect(), table })?;
            }
        }
        Ok(blocks)
    }
}

/// `lists` has the longest first.
fn slice(grid: &Grid, lists: Vec<&[u64]>, poll: Poll<'_>) -> Result<Table> {
    let diagonals = 2 * grid.size as usize;
    let mut table = Table::default();
    let depth = lists[0].len().div_ceil(SLOTS);
    table.blocks = memory::reserved(depth * (diagonals + 1))?;
    for layer in 0..depth {
        if layer % 256 == 0 {
            poll.check()?;
        }
        table.reshape(layer + 1, diagonals + 1)?;
        let (entries, mut used) = (table.layer_mut(layer), Block::ZERO);
        for (lane, list) in lists.iter().enumerate() {
            for (slot, &placement) in list.iter().skip(layer * SLOTS).take(SLOTS).enumerate() {
                used.0[lane] |= 1 << slot;
                for diagonal in bits(placement) {
                    entries[diagonal as usize].0[lane] |= 1 << slot;
                }
            }
        }
        for entry in entries {
            entry.0 = std::array::from_fn(|lane| used.0[lane] & !entry.0[lane]);
        }
    }
    Ok(table)
}
