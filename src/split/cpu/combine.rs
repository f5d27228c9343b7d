//! Sums weight * black * white over a window's states.

use std::sync::{Mutex, PoisonError};

use super::count::Count;
use super::crew::Crew;
use super::patch::{LINE, Rows, by_line};
use super::planes::Counts;
use crate::Result;
use crate::plan::Window;
use crate::runtime::Poll;
use crate::split::kernel::PLANES;
use crate::split::layout::POSES;
use crate::split::tuning::PRICES;

pub(super) fn sum<T: Count>(
    window: &Window,
    [black, white]: [Counts<'_, T>; 2],
    crew: &Crew,
    poll: Poll<'_>,
) -> Result<u128> {
    let mut b = white.lane_sets(&window.factors[0], &black)?;
    let mut d = black.lane_sets(&window.factors[1], &white)?;
    let weighted = window.even_rows.iter().enumerate().filter(|(_, set)| set.1 > 0);
    let planes =
        |set| [&black, &white].map(|own| bytemuck::cast_slice(&own.counts[own.offset_of_rows(set)..]));
    let mut rows: Vec<Rows<'_>> = weighted.map(|(set, &(_, weight))| (planes(set), weight)).collect();
    let Some(&(some_planes, _)) = rows.first() else { return Ok(0) };
    rows.resize(rows.len().next_multiple_of(PLANES), (some_planes, 0));

    let nanos = (rows.len() * b.len()) as f64 * d.len() as f64 * PRICES.state;
    let most = ((crew.allowance.counters / (POSES * LINE * PLANES) as f64) as usize).clamp(8, 256);
    let (b, d, total) =
        (by_line(&mut b, size_of::<T>(), most), by_line(&mut d, size_of::<T>(), most), Mutex::new(0));
    crew.share(b.len() * d.len(), nanos, poll, &|task, scratch, _| {
        let patch = &mut scratch.patch;
        patch.set::<T>(b[task / d.len()], d[task % d.len()])?;
        let sum: u128 = rows.as_chunks().0.iter().map(|rows| patch.sum::<T>(rows, crew.instructions)).sum();
        *total.lock().unwrap_or_else(PoisonError::into_inner) += sum;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
