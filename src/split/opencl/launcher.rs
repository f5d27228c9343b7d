//! A device's kernels, launched in pieces of a bounded time.

use std::fmt::Write;
use std::ops::Range;
use std::time::Instant;

use super::device::Found;
use super::opencl::{Argument, Kernel, Queue};
use super::pace::Pace;
use super::pass::MOST_QUEENS;
use super::shape::side;
use super::{Fault, LANES};
use crate::plan::grid::Grid;
use crate::runtime::Poll;

const JOIN_ITEMS: usize = 256;
/// The work-items that share a record.
const RECORD_ITEMS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Routine {
    BuildTable,
    Combine,
    /// For streams of this many queens.
    Join(u32),
}

impl Routine {
    /// The indices of its kernel and of its pace. An empty quarter is joined as one queen that attacks nothing.
    fn indices(self) -> (usize, usize) {
        match self {
            Self::BuildTable => (0, 0),
            Self::Combine => (1, 1),
            Self::Join(queens) => (1 + queens.max(1) as usize, 2),
        }
    }
}

pub(super) struct Launcher<'a> {
    kernels: Vec<Kernel>,
    queue: Queue<'a>,
    poll: Poll<'a>,
    pub(super) compute_units: usize,
    paces: [Pace; 3],
    /// The launch under way, with its start and its work.
    running: Option<(Routine, Instant, f64)>,
}

impl<'a> Launcher<'a> {
    /// Compiles the one program of a count.
    pub(super) fn new(found: &'a Found, grid: &Grid, poll: Poll<'a>) -> Result<Self, Fault> {
        let joins = 1..=MOST_QUEENS.min(side(grid) as u32);
        let mut source = format!("#define SIDE {}\n{}", side(grid), include_str!("kernels.cl"));
        for queens in joins.clone() {
            let _ = writeln!(source, "JOIN_KERNEL({queens})");
        }
        let queue = Queue::new(found, &source)?;
        let whole_rows = ["build_table", "combine"].map(|name| queue.kernel(name, LANES, LANES));
        let joins = joins.map(|queens| queue.kernel(&format!("join_{queens}"), RECORD_ITEMS, JOIN_ITEMS));
        let kernels = whole_rows.into_iter().chain(joins).collect::<Result<_, _>>()?;
        let compute_units = found.compute_units;
        Ok(Self { kernels, queue, poll, compute_units, paces: [Pace::FIRST; 3], running: None })
    }

    /// The queue, once the last launch has ended well and unless the call is to stop.
    pub(super) fn idle(&mut self) -> Result<&mut Queue<'a>, Fault> {
        if let Some((routine, start, work)) = self.running.take() {
            self.queue.wait()?;
            self.paces[routine.indices().1].learn(work, start.elapsed());
        }
        self.poll.check()?;
        Ok(&mut self.queue)
    }

    /// Forgets the work under way.
    pub(super) fn abandon(&mut self) {
        self.running = None;
        self.queue.drain();
    }

    /// The work that the routine's next launch should have.
    pub(super) fn pace(&self, routine: Routine) -> f64 {
        self.paces[routine.indices().1].work
    }

    /// # Safety
    /// As for [`Queue::launch`].
    pub(super) unsafe fn launch(
        &mut self,
        routine: Routine,
        groups: usize,
        work: f64,
        arguments: &[Argument<'_>],
    ) -> Result<(), Fault> {
        self.idle()?;
        let start = Instant::now();
        // SAFETY: the caller's promise.
        unsafe { self.queue.launch(&self.kernels[routine.indices().0], groups, arguments) }?;
        self.running = Some((routine, start, work));
        Ok(())
    }

    /// Runs a range of work-groups in as many launches as the pace asks for. The kernel's first argument
    /// is the number of a launch's first group, and `arguments` are the others.
    ///
    /// # Safety
    /// As for [`Queue::launch`], for each of the groups.
    pub(super) unsafe fn launch_all(
        &mut self,
        routine: Routine,
        mut groups: Range<usize>,
        work_of: impl Fn(usize) -> f64,
        arguments: &[Argument<'_>],
    ) -> Result<(), Fault> {
        while !groups.is_empty() {
            let (first, mut work) = (groups.start, 0.0);
            // Fewer groups than the device runs at once would take no less time.
            let least = first + 2 * self.compute_units;
            while !groups.is_empty() && (work < self.pace(routine) || groups.start < least) {
                work += work_of(groups.start);
                groups.start += 1;
            }
            let arguments = [&[Argument::Number(first)], arguments].concat();
            // SAFETY: the caller's promise.
            unsafe { self.launch(routine, groups.start - first, work, &arguments) }?;
        }
        Ok(())
    }
}
