//! Sums weight * black * white over a window's states.

use std::sync::{Mutex, PoisonError};

use super::crew::Crew;
use super::planes::Planes;
use super::width::Count;
use crate::plan::{Factor, Window};
use crate::runtime::Poll;
use crate::split::join::Seat;
use crate::split::kernel::{LANES, prefetch};
use crate::split::layout::{Layout, POSES};
use crate::{Result, memory};

/// The bytes of a line of the cache.
const LINE: usize = 64;
/// The sets D that are paired with each set B in turn. Their lines stay in the nearest cache.
const SIDE: usize = 32;
/// The sets A that are taken together, to share the loading of each pair's places.
const PLANES: usize = 2;
/// The pairs between two bursts of fetches.
const STRETCH: usize = 256;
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
        sets.sort_unstable_by_key(|set| (set.place as usize * size_of::<T>() / LINE, set.factor, set.pose));
        Ok(sets)
    }
}

impl ColumnSet {
    /// Where the plane in which this is a lane has its count with `label`.
    fn place_with(&self, label: &Self) -> u32 {
        self.place + u32::from(label.labels[usize::from(self.pose) % POSES]) * LANES as u32
    }
}

/// The sets whose lanes share a line of the cache.
fn by_line<T>(sets: &[ColumnSet]) -> Vec<&[ColumnSet]> {
    let line = |set: &ColumnSet| set.place as usize * size_of::<T>() / LINE;
    sets.chunk_by(|x, y| line(x) == line(y)).collect()
}

/// The states of one line of sets B and one of sets D. They are the same for every set A.
#[derive(Default)]
struct Patch {
    /// By weight less 1, their places in black's plane and in white's.
    pairs: [Vec<[u32; 2]>; 4],
    /// By colour, a place in each line that they read.
    lines: [Vec<u32>; 2],
}

/// Both planes of a set A, and its weight.
type Rows<'a, T> = ([&'a [T]; 2], u32);

impl Patch {
    fn set(&mut self, b: &[ColumnSet], d: &[ColumnSet]) -> Result<()> {
        self.pairs.iter_mut().for_each(Vec::clear);
        for d in d.chunk_by(|x, y| x.factor == y.factor).flat_map(|d| d.chunks(SIDE)) {
            for b in b {
                let weight: u8 = b.factor.iter().zip(d[0].factor).map(|(b, d)| b * d).sum();
                let pairs = &mut self.pairs[usize::from(weight) - 1];
                memory::reserve(pairs, d.len())?;
                pairs.extend(d.iter().map(|d| [d.place_with(b), b.place_with(d)]));
            }
        }
        for (lines, [lanes, labels]) in self.lines.iter_mut().zip([[d, b], [b, d]]) {
            lines.clear();
            for same in lanes.chunk_by(|x, y| x.pose == y.pose) {
                memory::reserve(lines, labels.len())?;
                let first = ColumnSet { place: lanes[0].place, ..same[0] };
                lines.extend(labels.iter().map(|label| first.place_with(label)));
            }
            lines.sort_unstable();
            lines.dedup();
        }
        Ok(())
    }

    /// The weighted sum over `rows`. Meanwhile it fetches the lines of `next`, as the planes are far larger than the cache.
    #[inline(never)]
    fn sum<T: Count>(&self, rows: &[Rows<'_, T>; PLANES], next: &[Rows<'_, T>]) -> u128 {
        // Of one length, so that one test of a place serves all.
        let [black, white] = [0, 1].map(|colour| rows.map(|row| &row.0[colour][..rows[0].0[colour].len()]));
        let stretches = self.pairs.iter().map(Vec::len).sum::<usize>().div_ceil(STRETCH);
        let mut bursts = self.lines.each_ref().map(|lines| lines.chunks(lines.len().div_ceil(stretches)));
        let mut total = 0;
        for (pairs, weight) in self.pairs.iter().zip(1..) {
            let mut sums = [T::Sum::default(); PLANES];
            for pairs in pairs.chunks(STRETCH) {
                for (colour, bursts) in bursts.iter_mut().enumerate() {
                    let lines = bursts.next().unwrap_or_default();
                    for (planes, _) in next {
                        lines.iter().for_each(|&line| prefetch(planes[colour].as_ptr().wrapping_add(line as usize)));
                    }
                }
                for &[in_black, in_white] in pairs {
                    for plane in 0..PLANES {
                        let (black, white) = (black[plane][in_black as usize], white[plane][in_white as usize]);
                        sums[plane] = sums[plane] + T::Sum::from(black) * T::Sum::from(white);
                    }
                }
            }
            total += sums.into_iter().zip(rows).map(|(sum, row)| sum.into() * u128::from(weight * row.1)).sum::<u128>();
        }
        total
    }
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
    let mut rows: Vec<_> = weighted.map(|(set, &(_, weight))| ([black.plane(set), white.plane(set)], weight)).collect();
    let Some(&(some_planes, _)) = rows.first() else { return Ok(0) };
    rows.resize(rows.len().next_multiple_of(PLANES), (some_planes, 0));

    let nanos = (rows.len() * b.len()) as f64 * d.len() as f64 * NANOS_PER_STATE;
    let (b, d, total) = (by_line::<T>(&b), by_line::<T>(&d), Mutex::new(0));
    let idle: Mutex<Vec<Patch>> = Mutex::default();
    let patches = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    crew.share(b.len() * d.len(), nanos, poll, |task, _, _| {
        let mut patch = patches().pop().unwrap_or_default();
        patch.set(b[task / d.len()], d[task % d.len()])?;
        let groups = rows.as_chunks().0;
        let next = groups[1..].iter().map(|next| &next[..]).chain([&[][..]]);
        let sum: u128 = groups.iter().zip(next).map(|(rows, next)| patch.sum(rows, next)).sum();
        patches().push(patch);
        *total.lock().unwrap_or_else(PoisonError::into_inner) += sum;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
