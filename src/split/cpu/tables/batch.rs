//! Groups a join's sets of even rows, so that one narrowed table serves many queries.

use super::cost::{Costs, Offer};
use crate::plan::grid::bits;
use crate::split::join::Join;
use crate::split::kernel::tables::{MAX_TAIL, MIN_TAIL, SQUARES};
use crate::split::tuning::PULLS;

/// Sets of even rows that have some in common: the key rows.
#[derive(Debug)]
pub(crate) struct Batch {
    /// Indices into [`Join::even_rows`].
    pub(crate) sets: Vec<usize>,
    /// The most central first.
    pub(crate) key_rows: Vec<u32>,
    /// How many of the key rows are fixed during a pass.
    pub(crate) pass_queens: usize,
    /// In nanoseconds.
    pub(super) cost: f64,
}

/// Covers a join's sets with keys, taking at each step the key whose sets come cheapest.
pub(super) fn batches(join: &Join<'_>, costs: &Costs<'_>) -> Vec<Batch> {
    let (centre, sizes) = (join.centre(), join.sizes());
    let off_centre = |row: u32| (f64::from(row) - centre).abs();
    let side = f64::from(join.frame.grid.height(0).max(1));
    let merits = PULLS.map(|pull| {
        std::array::from_fn(|row| 1.0 / (1.0 + pull * (off_centre(row as u32) / side).powi(2)).powi(2))
    });
    let lengths = sizes.queens[0].saturating_sub(MAX_TAIL)..=sizes.queens[0].saturating_sub(MIN_TAIL);

    let (mut batches, mut left) = (Vec::new(), (0..join.even_rows.len()).collect::<Vec<_>>());
    while !left.is_empty() {
        let mut best: Option<(Vec<u32>, usize, Offer)> = None;
        for merits in &merits {
            let mut having: Vec<u32> = left.iter().map(|&set| join.even_rows[set]).collect();
            let mut key_rows = Vec::new();
            for length in 0..=*lengths.end() {
                if length > 0 {
                    let row = best_row(&having, &key_rows, merits);
                    having.retain(|rows| rows >> row & 1 == 1);
                    let place = key_rows.partition_point(|&other| off_centre(other) <= off_centre(row));
                    key_rows.insert(place, row);
                }
                if lengths.contains(&length) {
                    let mut levels = vec![sizes.root()];
                    key_rows
                        .iter()
                        .for_each(|&row| levels.push(sizes.below(levels[levels.len() - 1], off_centre(row))));
                    let offer = costs.offer(&levels, having.len());
                    if best.as_ref().is_none_or(|best| offer.cost_per_set < best.2.cost_per_set) {
                        best = Some((key_rows.clone(), having.len(), offer));
                    }
                }
            }
        }
        let Some((key_rows, having, offer)) = best else { unreachable!("some length of key was tried") };
        let key: u32 = key_rows.iter().map(|row| 1 << row).sum();
        let members: Vec<usize> = left.extract_if(.., |set| join.even_rows[*set] & key == key).collect();
        let most = having.div_ceil(having.div_ceil(offer.sets.max(1)));
        let mut members = &members[..];
        while let Some(sets) =
            members.split_off(..fitting(join, key, members, most)).filter(|sets| !sets.is_empty())
        {
            let (pass_queens, cost) = (offer.pass_queens, offer.cost_per_set * sets.len() as f64);
            batches.push(Batch { sets: sets.to_vec(), key_rows: key_rows.clone(), pass_queens, cost });
        }
    }
    batches
}

/// The next key row for the sets `having`.
fn best_row(having: &[u32], key_rows: &[u32], merits: &[f64; 32]) -> u32 {
    let any = having.iter().fold(0, |any, rows| any | rows);
    let merit =
        |row: u32| f64::from(having.iter().map(|rows| rows >> row & 1).sum::<u32>()) * merits[row as usize];
    let rows = bits(any).filter(|row| !key_rows.contains(row)).map(|row| (row, merit(row)));
    rows.max_by(|x, y| x.1.total_cmp(&y.1)).map_or(0, |best| best.0)
}

/// How many of the first `most` sets have so few tail rows between them that a byte names each square.
fn fitting(join: &Join<'_>, key: u32, sets: &[usize], most: usize) -> usize {
    let mut tail_rows = 0u32;
    let fits = |&&set: &&usize| {
        tail_rows |= join.even_rows[set] ^ key;
        (tail_rows.count_ones() * join.frame.width()) as usize <= SQUARES
    };
    sets.iter().take(most).take_while(fits).count()
}
