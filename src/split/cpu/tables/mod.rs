//! The table join. It tests each placement on even rows against tables of those on odd rows, 64 lanes at a time.

mod batch;
mod cost;
mod flush;
mod keys;
mod lanes;
mod pass;
mod stream;
mod tails;

pub(super) use cost::nanos;
pub(super) use pass::{PassJoin, TableBuffers};

use super::crew::{Crew, Stage};
use crate::Result;
use crate::runtime::Poll;
use crate::split::blocks::PlaneMap;
use crate::split::join::Join;
use batch::{Batch, batches};
use cost::Costs;
use keys::Pass;
use lanes::Lanes;

/// A join that is cut into batches. Each is a stage, with a task for each number that a pass may have.
pub(crate) struct TableJoin<'a> {
    pub(super) join: &'a Join<'a>,
    pub(super) crew: &'a Crew,
    lanes: Lanes,
    batches: Vec<Batch>,
}

impl<'a> TableJoin<'a> {
    /// A count in its planes has `count_bytes`.
    pub(super) fn new(
        join: &'a Join<'a>,
        count_bytes: usize,
        crew: &'a Crew,
        poll: Poll<'_>,
    ) -> Result<Self> {
        let (lanes, costs) = (Lanes::of(join, crew, poll)?, Costs::new(join, count_bytes, crew));
        let mut batches = match lanes.map.members.is_empty() {
            true => Vec::new(),
            false => batches(join, &costs),
        };
        // The short tasks come last, to end together.
        batches.sort_unstable_by(|x, y| y.cost.total_cmp(&x.cost));
        Ok(Self { join, crew, lanes, batches })
    }

    pub(super) fn map(&self) -> &PlaneMap {
        &self.lanes.map
    }

    pub(super) fn into_map(self) -> PlaneMap {
        self.lanes.map
    }

    pub(super) fn stages(&self) -> Vec<Stage> {
        let stage =
            |batch: &Batch| Stage { tasks: Pass::numbers(&self.join.frame, batch), nanos: batch.cost };
        self.batches.iter().map(stage).collect()
    }

    /// The pass of a stage's task, unless its queens cannot stand together.
    pub(super) fn pass(&self, stage: usize, number: usize) -> Option<PassJoin<'_>> {
        let batch = &self.batches[stage];
        Some(PassJoin { whole: self, batch, pass: Pass::numbered(&self.join.frame, batch, number)? })
    }
}
