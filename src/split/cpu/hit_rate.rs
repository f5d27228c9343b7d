//! Measures how many of a table's placements a batch's queries fit.
//!
//! That decides which kind of table is quicker. Within one term it varies a hundredfold with the rows, far more
//! than the model can tell.

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::lanes::Lanes;
use crate::Result;
use crate::plan::grid::bits;
use crate::runtime::{Instructions, Poll};
use crate::split::batch::Batch;
use crate::split::frame::{Frame, Taken};
use crate::split::join::Join;
use crate::split::kernel::run_scalar;
use crate::split::layout::Layout;

/// The random queries that are tried.
const QUERIES: usize = 128;
/// Each meets one in so many lanes.
const LANE_STEP: usize = 16;
/// On some rows, hardly any queens can stand.
const MOST_DRAWS: usize = 1 << 16;

/// About the time that it takes, if all lanes together have so many placements.
pub(super) fn nanos(placements: f64) -> f64 {
    1e5 + 0.5 * placements * (QUERIES / LANE_STEP) as f64
}

/// About the hits of a mean query in all lanes.
pub(super) fn measure(
    (join, layout, lanes): (&Join<'_>, &Layout, &Lanes),
    batch: &Batch,
    instructions: Instructions,
    poll: Poll<'_>,
) -> Result<f64> {
    let (mut random, mut queries, mut hits) = (ChaCha8Rng::seed_from_u64(0), 0, 0);
    for _ in 0..MOST_DRAWS {
        let rows = join.even_rows[batch.sets[below(batch.sets.len(), &mut random)]];
        let label = layout.labels[below(layout.labels.len(), &mut random)];
        let Some(diagonals) = place(&join.frame, rows, label, &mut random) else { continue };
        let blocks = lanes.blocks.iter().take_while(|block| block.rank >= layout.rank(label));
        for list in blocks.flat_map(|block| &block.lists).skip(queries % LANE_STEP).step_by(LANE_STEP) {
            poll.check()?;
            hits += run_scalar(
                instructions,
                #[inline(always)]
                || list.iter().filter(|&placement| placement & diagonals == 0).count(),
            );
        }
        queries += 1;
        if queries == QUERIES {
            break;
        }
    }
    Ok((hits * LANE_STEP) as f64 / queries.max(1) as f64)
}

fn below(limit: usize, random: &mut impl Rng) -> usize {
    ((u64::from(random.next_u32()) * limit as u64) >> 32) as usize
}

/// The diagonals of queens that take these lines in a random order, unless one cannot stand there.
fn place(frame: &Frame<'_>, rows: u32, columns: u32, random: &mut impl Rng) -> Option<u64> {
    let (mut taken, mut diagonals) = (Taken::default(), 0);
    for row in bits(rows) {
        let free = columns ^ taken.columns;
        let column = bits(free).nth(below(free.count_ones() as usize, random))?;
        taken.spared(row, frame.open_for_stream(row) & 1 << column).next()?;
        (taken, diagonals) = (taken.with_queen(row, column), diagonals | frame.of_stream(row, column));
    }
    Some(diagonals)
}
