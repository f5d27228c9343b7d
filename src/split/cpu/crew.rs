//! The threads that work on one strip together.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::budget::Allowance;
use super::lists::ListBuffers;
use super::patch::Patch;
use super::sampler::Sampler;
use super::tables::TableBuffers;
use crate::Result;
use crate::runtime::{Instructions, Poll, run_workers};
use crate::split::kernel::lists::compare_with_portable;
use crate::split::tile::Advance;
use crate::split::tuning::WORK_PER_THREAD;

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) lists: ListBuffers,
    pub(super) tables: TableBuffers,
    pub(super) patch: Patch,
    pub(super) sampler: Sampler,
}

/// Some tasks that are alike, and the time that they take between them.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) tasks: usize,
    pub(super) nanos: f64,
}

/// Takes the number of a task.
type Task<'a> = &'a (dyn Fn(usize, &mut Scratch, Poll<'_>) -> Result<()> + Sync);
/// Takes the number of a stage, and that of a task within it.
type StageTask<'a> = &'a (dyn Fn(usize, usize, &mut Scratch, Poll<'_>) -> Result<()> + Sync);

pub(crate) struct Crew {
    pub(super) threads: usize,
    pub(crate) instructions: Instructions,
    pub(super) allowance: Allowance,
    idle: Mutex<Vec<Scratch>>,
    trial: OnceLock<Result<()>>,
}

impl Crew {
    pub(super) fn new(threads: usize, instructions: Instructions, allowance: Allowance) -> Self {
        Self { threads, instructions, allowance, idle: Mutex::default(), trial: OnceLock::new() }
    }

    /// Fails unless the list join's loops agree with the portable ones. Some kernels have run only in emulators.
    pub(super) fn try_kernel(&self) -> Result<()> {
        self.trial.get_or_init(|| compare_with_portable(self.instructions)).clone()
    }

    /// Does every task of some stages on some thread.
    pub(super) fn share_stages(
        &self,
        stages: &[Stage],
        poll: Poll<'_>,
        advance: Advance<'_>,
        task: StageTask<'_>,
    ) -> Result<()> {
        let ends: Vec<usize> =
            stages.iter().scan(0, |end, stage| Some(*end + stage.tasks).inspect(|&own| *end = own)).collect();
        let nanos: f64 = stages.iter().map(|stage| stage.nanos).sum();
        self.share(ends.last().copied().unwrap_or(0), nanos, poll, &|index, scratch, poll| {
            let stage = ends.partition_point(|&end| end <= index);
            task(stage, ends[stage] - 1 - index, scratch, poll)?;
            advance(stages[stage].nanos / nanos / stages[stage].tasks as f64);
            Ok(())
        })?;
        advance(if stages.is_empty() { 1.0 } else { 0.0 });
        Ok(())
    }

    /// Does each of `tasks`, which take about `nanos` between them, on some thread.
    pub(super) fn share(&self, tasks: usize, nanos: f64, poll: Poll<'_>, task: Task<'_>) -> Result<()> {
        let (next, idle) = (AtomicUsize::new(0), || self.idle.lock().unwrap_or_else(PoisonError::into_inner));
        let threads = self.threads.min(tasks).min((nanos / WORK_PER_THREAD) as usize);
        let work = |poll: Poll<'_>| {
            let mut scratch = idle().pop().unwrap_or_default();
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < tasks) {
                poll.check()?;
                task(index, &mut scratch, poll)?;
            }
            idle().push(scratch);
            Ok(())
        };
        run_workers(threads, poll, work).map(drop)
    }
}
