//! Sums weight * black * white over a window's states.

use std::sync::{Mutex, PoisonError};

use super::crew::Crew;
use super::planes::Planes;
use super::width::Count;
use crate::plan::{Factor, Window};
use crate::runtime::Poll;
use crate::split::join::Seat;
use crate::split::kernel::LANES;
use crate::split::layout::{Layout, POSES};
use crate::{Result, memory};

/// The sets B, and the sets D, whose pairs are taken together. Their counts then share lines of the cache.
const SIDE: usize = 32;
/// The sets A that are taken together, to share the loading of each pair's places.
const PLANES: usize = 4;
pub(super) const NANOS_PER_STATE: f64 = 0.6;

/// One colour's counts for a window.
pub(super) struct Counts<'a, T> {
    pub(super) layout: &'a Layout,
    pub(super) seat: &'a Seat,
    pub(super) planes: &'a Planes,
    /// The whole span's.
    pub(super) counts: &'a [T],
}

/// A column set. It is a lane in one colour, and a label in the other.
struct ColumnSet {
    factor: Factor,
    pose: u8,
    place: u32,
    labels: [u16; POSES],
}

impl<T> Counts<'_, T> {
    fn plane(&self, set: usize) -> &[T] {
        let Planes { start, length, .. } = *self.planes;
        &self.counts[start + usize::from(self.seat.planes[set]) * length..][..length]
    }

    /// Those of this colour's lane sets that have a weight and a placement.
    fn column_sets(&self, factors: &[Factor], other: &Layout) -> Result<Vec<ColumnSet>> {
        let mut sets = memory::reserved(factors.len())?;
        for ((&factor, &(lane, pose)), &labels) in
            factors.iter().zip(&self.layout.lane_of).zip(&other.label_of)
        {
            let place =
                self.planes.places[self.seat.odd_rows][usize::from(lane)].filter(|_| factor != [0; 2]);
            sets.extend(place.map(|place| ColumnSet { factor, pose, place, labels }));
        }
        sets.sort_unstable_by_key(|set| (set.factor, set.pose, set.place));
        Ok(sets)
    }
}

fn sides(sets: &[ColumnSet]) -> Vec<&[ColumnSet]> {
    sets.chunk_by(|x, y| x.factor == y.factor).flat_map(|sets| sets.chunks(SIDE)).collect()
}

pub(super) fn sum<T: Count>(
    window: &Window,
    [black, white]: [Counts<'_, T>; 2],
    crew: &Crew,
    poll: Poll<'_>,
) -> Result<u128> {
    let b = white.column_sets(&window.factors[0], black.layout)?;
    let d = black.column_sets(&window.factors[1], white.layout)?;
    let weighted = window.even_rows.iter().enumerate().filter(|(_, set)| set.1 > 0);
    let mut rows: Vec<_> =
        weighted.map(|(set, &(_, weight))| (black.plane(set), white.plane(set), weight)).collect();
    let Some(&(some_black, some_white, _)) = rows.first() else { return Ok(0) };
    rows.resize(rows.len().next_multiple_of(PLANES), (some_black, some_white, 0));

    let nanos = (rows.len() * b.len()) as f64 * d.len() as f64 * NANOS_PER_STATE;
    let (b, d, total) = (sides(&b), sides(&d), Mutex::new(0));
    crew.share(b.len(), nanos, poll, |task, _, poll| {
        let (b, mut pairs, mut sum) = (b[task], [[0; 2]; SIDE * SIDE], 0);
        for d in &d {
            poll.check()?;
            let pairs = &mut pairs[..b.len() * d.len()];
            // Along diagonals, the first few pairs already ask for every line of the cache that the others need.
            for (turn, pairs) in pairs.chunks_mut(b.len()).enumerate() {
                for ((pair, b), d) in pairs.iter_mut().zip(b).zip(d[turn..].iter().chain(d.iter().cycle())) {
                    let place = |lane: &ColumnSet, label: &ColumnSet| {
                        lane.place + u32::from(label.labels[usize::from(lane.pose) % POSES]) * LANES as u32
                    };
                    *pair = [place(d, b), place(b, d)];
                }
            }
            let weight: u8 = b[0].factor.iter().zip(d[0].factor).map(|(b, d)| b * d).sum();
            sum += u128::from(weight) * rows.as_chunks().0.iter().map(|rows| dot(pairs, rows)).sum::<u128>();
        }
        *total.lock().unwrap_or_else(PoisonError::into_inner) += sum;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}

#[inline(never)]
fn dot<T: Count>(pairs: &[[u32; 2]], rows: &[(&[T], &[T], u32); PLANES]) -> u128 {
    // Of one length, so that one test of a place serves all.
    let (black, white) =
        (rows.map(|row| &row.0[..rows[0].0.len()]), rows.map(|row| &row.1[..rows[0].1.len()]));
    let mut sums = [T::Sum::default(); PLANES];
    for &[in_black, in_white] in pairs {
        for plane in 0..PLANES {
            sums[plane] = sums[plane]
                + T::Sum::from(black[plane][in_black as usize])
                    * T::Sum::from(white[plane][in_white as usize]);
        }
    }
    sums.into_iter().zip(rows).map(|(sum, row)| sum.into() * u128::from(row.2)).sum()
}
