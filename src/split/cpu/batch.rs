//! Groups the sets A so that one narrowed table serves many records.

use std::ops::Range;
use std::sync::OnceLock;

use super::model::Model;
use super::shape::{MAX_COUNTERS, Shape};
use super::stream::Stream;
use crate::plan::grid::{Grid, bits};
use crate::plan::term::{Lines, Term};
use crate::split::kernel::{MAX_TAIL, MIN_TAIL};
use crate::{Result, memory};

/// Above what a set adds to its band, if it is a batch of its own in both colours.
const BYTES_PER_SET: usize = 768;

/// Sets A whose rows of one colour have some in common: the key rows.
pub(super) struct Batch {
    pub(super) colour: usize,
    /// Indices into its band's sets.
    pub(super) sets: Vec<usize>,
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
    ) -> Result<Vec<Self>> {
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
            memory::require(BYTES_PER_SET * sets.len())?;
            let batches = (0..2).flat_map(|colour| batches(grid, term, shape, colour, sets, labels[colour]));
            Ok(Self { sets: sets.to_vec(), batches: batches.collect() })
        };
        bands.into_iter().map(band).collect()
    }
}

/// Covers the sets with keys. Central rows narrow a table most, and rows that many sets have spread
/// the cost of narrowing; each step takes the key whose sets come cheapest.
fn batches(
    grid: &Grid,
    term: &Term,
    shape: &Shape,
    colour: usize,
    sets: &[Lines],
    labels: usize,
) -> Vec<Batch> {
    let rows: Vec<u32> = sets.iter().map(|&set| set.of_colour(colour, grid.rows[0])).collect();
    let centre_out = |rows: u32| grid.inwards(rows).rev();
    let common = rows.iter().fold(!0, |common, rows| common & rows);
    let varying: Vec<u32> = bits(rows.iter().fold(0, |any, rows| any | rows) & !common).collect();
    let model = Model::new(grid, term, colour);
    let most_sets = (MAX_COUNTERS / labels).max(1);

    // Each key with the sets that have it, and its costs.
    let mut keys = Vec::new();
    let queens = term.queens[colour][0];
    for length in queens.saturating_sub(MAX_TAIL as u32)..=queens.saturating_sub(MIN_TAIL as u32) {
        let fixed: u32 = centre_out(common).take(length as usize).map(|row| 1 << row).sum();
        for choice in
            (0u32..1 << varying.len()).filter(|choice| choice.count_ones() + fixed.count_ones() == length)
        {
            let key = bits(choice).fold(fixed, |key, bit| key | 1 << varying[bit as usize]);
            let having = (0..)
                .zip(&rows)
                .fold(0u128, |having, (set, rows)| having | u128::from(rows & key == key) << set);
            keys.push((key, having, model.key_costs(centre_out(key), labels)));
        }
    }

    let (mut batches, mut left) = (Vec::new(), u128::MAX);
    loop {
        let costs = keys.iter().filter(|key| key.1 & left != 0).map(|&(key, having, [tables, per_set])| {
            (
                key,
                having & left,
                tables / f64::from((having & left).count_ones()).min(most_sets as f64) + per_set,
            )
        });
        let Some((key, having, _)) = costs.min_by(|x, y| x.2.total_cmp(&y.2)) else { return batches };
        left ^= having;
        let members: Vec<usize> = (0..sets.len()).filter(|set| having >> set & 1 == 1).collect();
        for part in members.chunks(members.len().div_ceil(members.len().div_ceil(most_sets))) {
            let pass_queens = key.count_ones().min(shape.pass_queens[colour]) as usize;
            let key_rows = centre_out(key).collect();
            batches.push(Batch {
                colour,
                sets: part.to_vec(),
                key_rows,
                pass_queens,
                streams: OnceLock::new(),
            });
        }
    }
}
