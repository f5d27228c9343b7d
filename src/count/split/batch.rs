//! Groups the sets A so that one narrowed table serves many records.

use std::ops::Range;
use std::sync::OnceLock;

use super::model::mean_placements;
use super::shape::{MAX_COUNTERS, Shape};
use super::stream::Stream;
use crate::Result;
use crate::count::grid::Grid;
use crate::count::kernel::MAX_TAIL;
use crate::count::term::{Lines, Term};

pub(super) fn tune(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// Consecutive sets A whose rows of one colour have the same most central ones: the key rows.
pub(super) struct Batch {
    pub(super) colour: usize,
    /// Indices into its band's sets.
    pub(super) sets: Range<usize>,
    /// From the centre outwards.
    pub(super) key_rows: Vec<u32>,
    /// How many of the key rows are fixed during a pass.
    pub(super) pass_queens: usize,
    /// A stream for each pass, where they are kept for all C.
    pub(super) streams: OnceLock<Result<Vec<Stream>>>,
}

/// The sets A of one tile.
pub(super) struct Band {
    pub(super) sets: Vec<Lines>,
    /// Black's, then white's.
    pub(super) batches: Vec<Batch>,
}

impl Band {
    /// Cuts `sets`, which rise by code, into bands. `labels` is the number of sets B and of sets D.
    pub(super) fn all(
        grid: &Grid,
        term: &Term,
        shape: &Shape,
        sets: &[Lines],
        labels: [usize; 2],
    ) -> Vec<Self> {
        let mut bands: Vec<Range<usize>> = Vec::new();
        let mut pieces = vec![Range { start: 0, end: sets.len() }];
        // Cuts at the most central row that differs, which parts the fewest batches.
        while let Some(piece) = pieces.pop() {
            if piece.len() > shape.band {
                let row = (sets[piece.start].code ^ sets[piece.end - 1].code).ilog2();
                let cut = piece.start + sets[piece.clone()].partition_point(|set| set.code >> row & 1 == 0);
                pieces.extend([cut..piece.end, piece.start..cut]);
            } else if let Some(last) = bands.last_mut().filter(|last| last.len() + piece.len() <= shape.band)
            {
                last.end = piece.end;
            } else {
                bands.push(piece);
            }
        }
        let band = |range: Range<usize>| {
            let sets = &sets[range];
            let batches = (0..2).flat_map(|colour| batches(grid, term, shape, colour, sets, labels[colour]));
            Self { sets: sets.to_vec(), batches: batches.collect() }
        };
        bands.into_iter().map(band).collect()
    }
}

/// The rows or columns that `colour` takes, out of `free`, when black takes `set`.
pub(super) fn lines_of(colour: usize, set: Lines, free: u32) -> u32 {
    if colour == 0 { set.mask } else { set.mask ^ free }
}

fn batches(
    grid: &Grid,
    term: &Term,
    shape: &Shape,
    colour: usize,
    sets: &[Lines],
    labels: usize,
) -> Vec<Batch> {
    let queens = term.queens[colour][0];
    let columns = grid.columns[colour].count_ones();
    let centre_out: Vec<u32> = grid.inwards(grid.rows[0]).rev().collect();
    let key = |set: &Lines, key_queens: u32| -> u32 {
        let rows = lines_of(colour, *set, grid.rows[0]);
        centre_out.iter().map(|row| rows & 1 << row).filter(|&row| row != 0).take(key_queens as usize).sum()
    };
    let most_sets = ((tune("LINES", 65535.0) as usize).min(MAX_COUNTERS) / labels).max(1);
    let worth = tune("WORTH", 150.0);

    // Each set gets the longest key whose tables would still serve enough records.
    let shortest = queens.saturating_sub(MAX_TAIL as u32);
    let mut keys: Vec<u32> = sets.iter().map(|set| key(set, shortest)).collect();
    for key_queens in shortest + 1..=queens.saturating_sub(tune("MINTAIL", 3.0) as u32) {
        let column_sets: f64 =
            (0..key_queens).map(|taken| f64::from(columns - taken) / f64::from(taken + 1)).product();
        let tables = column_sets * mean_placements(grid, key_queens);
        let records_per_set = labels as f64 * mean_placements(grid, queens) / tables;
        let mut start = 0;
        for run in sets.chunk_by(|x, y| key(x, key_queens) == key(y, key_queens)) {
            if run.len().min(most_sets) as f64 * records_per_set >= worth {
                keys[start..start + run.len()].fill(key(&run[0], key_queens));
            }
            start += run.len();
        }
    }

    let (mut batches, mut start) = (Vec::new(), 0);
    for run in keys.chunk_by(|x, y| x == y) {
        for part in run.chunks(run.len().div_ceil(run.len().div_ceil(most_sets))) {
            let key_rows: Vec<u32> =
                centre_out.iter().copied().filter(|row| run[0] >> row & 1 == 1).collect();
            let pass_queens = key_rows.len().min(shape.pass_queens[colour] as usize);
            let sets = start..start + part.len();
            batches.push(Batch { colour, sets, key_rows, pass_queens, streams: OnceLock::new() });
            start += part.len();
        }
    }
    batches
}
