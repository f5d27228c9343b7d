//! Computes the planes of a span, by either join, and looks counts up in them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::count::{Count, Plane};
use super::crew::{Crew, Scratch, Stage};
use super::lists::ListJoin;
use super::tables::TableJoin;
use crate::plan::Factor;
use crate::runtime::Poll;
use crate::split::blocks::{ColumnSet, PlaneMap};
use crate::split::join::{Join, Seat, Span};
use crate::split::kernel::LANES;
use crate::split::layout::Layout;
use crate::split::tile::Advance;
use crate::{JoinKind, Result, memory};

/// A join that is ready to fill its planes, task by task.
pub(super) enum Filling<'a> {
    Lists(ListJoin<'a>),
    Tables(TableJoin<'a>),
}

impl<'a> Filling<'a> {
    pub(super) fn new<T>(kind: JoinKind, join: &'a Join<'a>, crew: &'a Crew, poll: Poll<'_>) -> Result<Self> {
        match kind {
            JoinKind::Lists => ListJoin::new(join, crew, poll).map(Self::Lists),
            _ => TableJoin::new(join, size_of::<T>(), crew, poll).map(Self::Tables),
        }
    }

    pub(super) fn stages(&self) -> Vec<Stage> {
        match self {
            Self::Lists(join) => join.stages(),
            Self::Tables(join) => join.stages(),
        }
    }

    /// Adds one task's counts to the planes of the join's sets. Returns whether every count still fits.
    pub(super) fn run<T: Count>(
        &self,
        stage: usize,
        task: usize,
        planes: &[&Plane<'_, T>],
        scratch: &mut Scratch,
        poll: Poll<'_>,
    ) -> Result<bool> {
        match self {
            Self::Lists(join) => join.run(stage, task, planes, scratch, poll),
            Self::Tables(join) => {
                join.pass(stage, task).map_or(Ok(true), |pass| pass.run(planes, &mut scratch.tables, poll))
            }
        }
    }

    /// The last step for each plane, after all tasks.
    pub(super) fn finish<T: Count>(&self, plane: &Plane<'_, T>) {
        let mut counts = plane.lock();
        if let Self::Lists(join) = self {
            join.finish(&mut counts);
        }
    }

    pub(super) fn into_map(self) -> PlaneMap {
        match self {
            Self::Lists(join) => join.map,
            Self::Tables(join) => join.into_map(),
        }
    }
}

/// Where one join's planes lie among those of its span.
pub(super) struct Planes {
    pub(super) start: usize,
    /// The counts in each of them.
    pub(super) length: usize,
    pub(super) map: PlaneMap,
}

impl Planes {
    /// Fills `counts`, which has the span's room. `None` if a count does not fit.
    pub(super) fn compute<T: Count>(
        kind: JoinKind,
        span: &Span<'_>,
        counts: &mut [T],
        crew: &Crew,
        poll: Poll<'_>,
        advance: Advance<'_>,
    ) -> Result<Option<Vec<Self>>> {
        let (mut all, mut start, fits) = (Vec::new(), 0, AtomicBool::new(true));
        for join in &span.joins {
            let (length, filling) = (PlaneMap::length(join), Filling::new::<T>(kind, join, crew, poll)?);
            let counts = &mut counts[start..][..length * join.even_rows.len()];
            let nanos = counts.len() as f64 / 4.0;
            let planes = memory::collect(counts.chunks_mut(length.max(1)).map(Plane::new))?;
            let (planes, advance) =
                (memory::collect(&planes)?, |share| advance(share / span.joins.len() as f64));
            crew.share_stages(&filling.stages(), poll, &advance, &|stage, task, scratch, poll| {
                if fits.load(Relaxed) {
                    fits.fetch_and(filling.run(stage, task, &planes, scratch, poll)?, Relaxed);
                }
                Ok(())
            })?;
            if !fits.load(Relaxed) {
                return Ok(None);
            }
            crew.share(planes.len(), nanos, poll, &|plane, _, _| {
                filling.finish(planes[plane]);
                Ok(())
            })?;
            all.push(Self { start, length, map: filling.into_map() });
            start += length * join.even_rows.len();
        }
        Ok(Some(all))
    }
}

/// One colour's counts for a window. A count lies at the sum of three offsets: its set A's, its lane's and its label's.
pub(super) struct Counts<'a, T> {
    pub(super) layout: &'a Layout,
    pub(super) seat: &'a Seat,
    pub(super) planes: &'a Planes,
    /// The whole span's.
    pub(super) counts: &'a [T],
}

impl<T: Count> Counts<'_, T> {
    /// For a set A that has a weight.
    pub(super) fn offset_of_rows(&self, set: usize) -> usize {
        self.planes.start + usize::from(self.seat.planes[set]) * self.planes.length
    }

    /// With the pose in which labels meet it. `None` if all its counts are 0, or have no weight.
    pub(super) fn offset_of_lane(&self, set: usize) -> Option<(usize, usize)> {
        let (lane, pose) = self.layout.lane_of[set];
        self.planes.map.places[self.seat.odd_rows][usize::from(lane)]
            .map(|place| (place as usize, pose.into()))
    }

    /// The sets with these factors, which are its lanes and the other colour's labels.
    pub(super) fn lane_sets(&self, factors: &[Factor], other: &Self) -> Result<Vec<ColumnSet>> {
        ColumnSet::all(factors, &self.planes.map.places[self.seat.odd_rows], self.layout, other.layout)
    }

    pub(super) fn offset_of_label(&self, set: usize, pose: usize) -> usize {
        usize::from(self.layout.label_of[set][pose]) * LANES
    }

    /// The count of a state that has a weight.
    pub(super) fn get(&self, rows: usize, label: usize, lane: usize) -> u64 {
        self.offset_of_lane(lane).map_or(0, |(offset, pose)| {
            self.counts[self.offset_of_rows(rows) + offset + self.offset_of_label(label, pose)].into()
        })
    }
}
