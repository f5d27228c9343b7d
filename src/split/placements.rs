//! Lists the placements on a lane's columns and a set of odd rows.

use super::frame::Frame;
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::{Result, memory};

/// The partial placements that are extended at a time. Breadth first, the loops have no branch to mispredict.
const BREADTH: usize = 512;

/// Queens on some of the rows.
#[derive(Clone, Copy, Default)]
struct Partial {
    diagonals: u64,
    free_columns: u32,
    /// Which of the lanes that are listed together it is on.
    lane: u32,
}

/// One row's part of the search.
struct Row {
    open: u32,
    /// By column.
    diagonals: [u64; 32],
    extended: Vec<Partial>,
}

/// Lists the ways to put a queen on each of some odd rows, each as the set of its diagonals.
pub(super) struct Lister {
    rows: Vec<Row>,
    found: Vec<u64>,
}

impl Lister {
    /// `diagonals` gives the two bits of the square on a row and a column.
    pub(super) fn new(frame: &Frame<'_>, rows: u32, diagonals: &dyn Fn(u32, u32) -> u64) -> Self {
        // Neighbouring rows clash most, and central ones have the most neighbours.
        let sum: u32 = bits(rows).sum();
        let off_centre = |row: u32| (row * rows.count_ones()).abs_diff(sum);
        let mut order = Vec::new();
        for row in bits(rows) {
            order.insert(order.partition_point(|&other| off_centre(other) <= off_centre(row)), row);
        }
        let row = |row| Row {
            open: frame.open_in_odd_row(row),
            diagonals: std::array::from_fn(|column| diagonals(row, (column as u32).min(16))),
            extended: Vec::new(),
        };
        Self { rows: order.into_iter().map(row).collect(), found: Vec::new() }
    }

    /// The placements on these lane columns.
    pub(super) fn list(&mut self, columns: u32, poll: Poll<'_>) -> Result<&mut Vec<u64>> {
        self.list_together(&[columns], &mut [0], poll)
    }

    /// The placements on each of some lanes' columns, end to end. `lengths` gains each lane's number of them.
    /// Short lists are quicker to make so than one by one.
    pub(super) fn list_together(
        &mut self,
        lanes: &[u32],
        lengths: &mut [usize],
        poll: Poll<'_>,
    ) -> Result<&mut Vec<u64>> {
        let empty = |(&free_columns, lane)| Partial { diagonals: 0, free_columns, lane };
        let starts: Vec<Partial> = lanes.iter().zip(0..).map(empty).collect();
        self.found.clear();
        extend(&starts, &mut self.rows, poll, &mut |placements| {
            memory::reserve(&mut self.found, placements.len())?;
            self.found.extend(placements.iter().map(|placement| placement.diagonals));
            // They come by rising lane.
            let mut left = placements;
            while let Some(&Partial { lane, .. }) = left.first() {
                let count = left.partition_point(|placement| placement.lane == lane);
                lengths[lane as usize] += count;
                left = &left[count..];
            }
            Ok(())
        })?;
        Ok(&mut self.found)
    }
}

fn extend(
    partials: &[Partial],
    rows: &mut [Row],
    poll: Poll<'_>,
    visit: &mut dyn FnMut(&[Partial]) -> Result<()>,
) -> Result<()> {
    let Some((row, later)) = rows.split_first_mut() else { return visit(partials) };
    for partials in partials.chunks(BREADTH) {
        if partials.len() == BREADTH {
            poll.check()?;
        }
        memory::grow(&mut row.extended, partials.len() * (later.len() + 1), Partial::default())?;
        let (extended, mut count) = (&mut row.extended[..], 0);
        for &Partial { diagonals, free_columns, lane } in partials {
            for column in bits(free_columns & row.open) {
                let own = row.diagonals[column as usize % 32];
                extended[count] =
                    Partial { diagonals: diagonals | own, free_columns: free_columns ^ 1 << column, lane };
                count += usize::from(diagonals & own == 0);
            }
        }
        extend(&extended[..count], later, poll, visit)?;
    }
    Ok(())
}
