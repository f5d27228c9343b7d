//! Sums weight * black * white over a window's states.

use std::sync::{Mutex, PoisonError};

use super::cost::NANOS_PER_STATE;
use super::crew::Crew;
use super::patch::{ColumnSet, LINE, Rows, by_line};
use super::planes::Planes;
use super::width::Count;
use crate::plan::{Factor, Window};
use crate::runtime::Poll;
use crate::split::join::Seat;
use crate::split::kernel::PLANES;
use crate::split::layout::{Layout, POSES};
use crate::{Result, memory};

/// One colour's counts for a window.
pub(super) struct Counts<'a, T> {
    pub(super) layout: &'a Layout,
    pub(super) seat: &'a Seat,
    pub(super) planes: &'a Planes,
    /// The whole span's.
    pub(super) counts: &'a [T],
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
        sets.sort_unstable_by_key(|set| (set.place as usize * size_of::<T>() / LINE, set.factor, set.place));
        Ok(sets)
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
    let planes = |set| [black.plane(set), white.plane(set)].map(bytemuck::cast_slice);
    let mut rows: Vec<Rows<'_>> = weighted.map(|(set, &(_, weight))| (planes(set), weight)).collect();
    let Some(&(some_planes, _)) = rows.first() else { return Ok(0) };
    rows.resize(rows.len().next_multiple_of(PLANES), (some_planes, 0));

    let nanos = (rows.len() * b.len()) as f64 * d.len() as f64 * NANOS_PER_STATE;
    let most = ((crew.allowance.counters / (POSES * LINE * PLANES) as f64) as usize).clamp(8, 256);
    let (b, d, total) = (by_line::<T>(&b, most), by_line::<T>(&d, most), Mutex::new(0));
    crew.share(b.len() * d.len(), nanos, poll, &|task, scratch, _| {
        let patch = &mut scratch.patch;
        patch.set::<T>(b[task / d.len()], d[task % d.len()])?;
        let sum: u128 = rows.as_chunks().0.iter().map(|rows| patch.sum::<T>(rows, crew.instructions)).sum();
        *total.lock().unwrap_or_else(PoisonError::into_inner) += sum;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
