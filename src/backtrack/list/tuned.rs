//! The default listing, as its calling thread sees it: hand solutions over, and search when none wait.

use std::ops::ControlFlow::{self, Break, Continue};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::Listing;
use super::queue::{Queue, Taken};
use crate::backtrack::grid::{Grid, MAX_FREE_ROWS, MAX_SHIFTED_SIZE};
use crate::backtrack::sweep;
use crate::backtrack::tree::{Order, Tree};
use crate::backtrack::walker::{Engine, SOLO_COST, Solutions};
use crate::runtime::{Poll, spawn_scoped, thread_count};
use crate::{Board, Cancel, Options, Result};

/// Enough that threads rarely wait behind one long unit.
const UNITS_PER_THREAD: usize = 16;
const MAX_UNITS: usize = 256;

/// How long threads that are already running search ahead for a cursor's next calls.
const LINGER: Duration = Duration::from_millis(5);

pub(crate) struct Tuned {
    queue: Queue,
    outlet: Outlet,
    scratch: Solutions,
    /// The units that fit within the memory limit.
    max_units: usize,
    /// Found out once the listing has run long enough to need it.
    threads: Option<usize>,
    /// The fraction of the listing that is handed over.
    pub(crate) fraction: f64,
}

impl Tuned {
    /// `None` if the board plainly has no solution.
    pub(crate) fn new(
        board: &Board,
        listing: Listing,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        let kernel = options.instructions()?.kernel();
        let limit = if board.size() <= MAX_SHIFTED_SIZE { MAX_SHIFTED_SIZE as usize } else { MAX_FREE_ROWS };
        let Some(grid) = Grid::of(board, limit, "past n = 128, a listing", poll)? else { return Ok(None) };
        let engine = if sweep::suits(&grid) { Engine::Sweep } else { Engine::Tree(Order::ForcedFirst) };
        // Beside each unit's buffer, a thread may have one of its own, and the caller has its batch.
        let buffer = Solutions::max_bytes(&grid);
        let fixed = Tree::<u128>::bytes(&grid) + buffer + 4 * board.size() as usize;
        let max_units = grid.room_for(engine.bytes(&grid) + 2 * buffer, fixed, options)?.min(MAX_UNITS);
        let (batch, scratch) = (Solutions::new(&grid), Solutions::new(&grid));
        let mut solution = board.given_rows()?;
        if solution.len() == grid.columns.len() {
            solution.resize(grid.stride(), 0);
        }
        let outlet = Outlet { batch, at: 0, solution, burst: 1 };
        let queue = Queue::new(grid, listing, engine, kernel)?;
        Ok(Some(Self { queue, outlet, scratch, max_units, threads: None, fraction: 0.0 }))
    }

    /// Hands the solutions that are left to `visit`, until it breaks. With `linger`, more calls follow.
    pub(crate) fn resume(
        &mut self,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let Self { queue, outlet, scratch, max_units, threads, fraction } = self;
        let cancel = options.cancel.as_ref();
        if outlet.drain(&queue.grid, cancel, poll, visit)?.is_break() {
            return Ok(Break(()));
        }
        thread::scope(|scope| {
            let mut helpers = None;
            loop {
                match queue.take(&mut outlet.batch, fraction)? {
                    Taken::End => return Ok(Continue(())),
                    Taken::Solutions if outlet.drain(&queue.grid, cancel, poll, visit)?.is_break() => break,
                    Taken::Solutions => {}
                    Taken::Nothing { cost } => {
                        if cost >= SOLO_COST && helpers.is_none() {
                            let threads =
                                *threads.get_or_insert_with(|| thread_count(options).min(*max_units));
                            helpers = Some(Helpers::start(scope, queue, threads, *max_units, poll));
                        }
                        queue.search_or_wait(scratch);
                        poll.check()?;
                    }
                }
                poll.reach(*fraction);
            }
            if linger && helpers.as_ref().is_some_and(|helpers| !helpers.threads.is_empty()) {
                let start = Instant::now();
                while start.elapsed() < LINGER && queue.search_ahead(scratch) {}
            }
            Ok(Break(()))
        })
    }
}

/// The other threads. Dropping it ends them, also after a panic in a callback.
struct Helpers<'scope> {
    queue: &'scope Queue,
    threads: Vec<ScopedJoinHandle<'scope, ()>>,
}

impl<'scope> Helpers<'scope> {
    fn start(
        scope: &'scope Scope<'scope, '_>,
        queue: &'scope Queue,
        threads: usize,
        max_units: usize,
        poll: Poll<'scope>,
    ) -> Self {
        if threads > 1 {
            queue.invite_helpers(max_units.min(UNITS_PER_THREAD * threads));
        }
        let poll = poll.for_worker();
        Self {
            queue,
            threads: (1..threads).map_while(|_| spawn_scoped(scope, move || queue.help(poll))).collect(),
        }
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.queue.dismiss_helpers();
        for helper in self.threads.drain(..) {
            if let (Err(panic), false) = (helper.join(), thread::panicking()) {
                std::panic::resume_unwind(panic);
            }
        }
    }
}

/// Solutions on their way to the visitor.
struct Outlet {
    batch: Solutions,
    /// The bytes of `batch` that are handed over.
    at: usize,
    /// The whole board's rows, with the given queens in place. With none, it is padded as the batch's are.
    solution: Vec<u32>,
    /// The visits between two looks at the clock: many for a quick visitor, one for a slow one.
    burst: usize,
}

impl Outlet {
    const MAX_BURST: usize = 512;
    const QUICK_BURST: Duration = Duration::from_millis(1);

    /// Hands over the rest of the batch, unless the visitor breaks or the call is stopped.
    fn drain(
        &mut self,
        grid: &Grid,
        cancel: Option<&Cancel>,
        poll: Poll<'_>,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let stride = self.batch.stride;
        let has_given_queens = grid.columns.len() < grid.size as usize;
        while self.at < self.batch.bytes.len() {
            let start = Instant::now();
            for bits in self.batch.bytes[self.at..].chunks_exact(stride).take(self.burst) {
                if has_given_queens {
                    for (&column, &bit) in grid.columns.iter().zip(bits) {
                        self.solution[column as usize] = grid.rows[usize::from(bit)];
                    }
                } else {
                    for (rows, bits) in
                        self.solution.as_chunks_mut::<16>().0.iter_mut().zip(bits.as_chunks::<16>().0)
                    {
                        *rows = bits.map(u32::from);
                    }
                }
                self.at += stride;
                if visit(&self.solution[..grid.size as usize]).is_break() {
                    return Ok(Break(()));
                }
                if cancel.is_some_and(Cancel::is_triggered) {
                    break;
                }
            }
            self.burst =
                if start.elapsed() < Self::QUICK_BURST { Self::MAX_BURST.min(2 * self.burst) } else { 1 };
            poll.check()?;
        }
        self.batch.bytes.clear();
        self.at = 0;
        Ok(Continue(()))
    }
}
