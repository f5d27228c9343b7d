//! The threads that work on one strip together.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::budget::{Allowance, WORK_PER_THREAD};
use super::pass::Scratch;
use crate::Result;
use crate::runtime::{Instructions, Poll, run_workers};

/// Does the task of a number, with its thread's buffers.
type Task<'a> = dyn Fn(usize, &mut Scratch, Poll<'_>) -> Result<()> + Sync + 'a;

pub(super) struct Crew {
    pub(super) threads: usize,
    pub(super) instructions: Instructions,
    pub(super) allowance: Allowance,
    idle: Mutex<Vec<Scratch>>,
    serials: AtomicUsize,
}

impl Crew {
    pub(super) fn new(threads: usize, instructions: Instructions, allowance: Allowance) -> Self {
        Self { threads, instructions, allowance, idle: Mutex::default(), serials: AtomicUsize::new(0) }
    }

    /// A number that its threads' buffers have not met.
    pub(super) fn next_serial(&self) -> usize {
        self.serials.fetch_add(1, Relaxed)
    }

    /// Drops the threads' buffers. Work that was given up may have left counts in them.
    pub(super) fn start_afresh(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Does each of `tasks`, which take about `nanos` between them, on some thread.
    pub(super) fn share(&self, tasks: usize, nanos: f64, poll: Poll<'_>, task: &Task<'_>) -> Result<()> {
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
