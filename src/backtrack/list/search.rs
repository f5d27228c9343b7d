//! The default listing, as its calling thread sees it: hand solutions over, and search when none wait.

use std::ops::ControlFlow::{self, Break, Continue};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::drought::Drought;
use super::images::Images;
use super::listing::Listing;
use super::outlet::Outlet;
use super::pipeline::{Pipeline, Supply};
use crate::backtrack::bitboard::{Bitboard, MAX_FREE_ROWS, MAX_SHIFTED_SIZE, Queens};
use crate::backtrack::blocks;
use crate::backtrack::count::Forecast;
use crate::backtrack::judge::Judge;
use crate::backtrack::strategy::Strategy;
use crate::backtrack::tree::{Order, Tree};
use crate::backtrack::walker::{SOLO_COST, SolutionBuffer};
use crate::runtime::{Instant, Poll, spawn_scoped, thread_count};
use crate::{Board, Options, Result, memory};

/// Hands an outlet's batch to the visitor. Only this step is compiled for each visitor, and not the whole search.
type Drain<'a> = &'a mut dyn FnMut(&mut Outlet, &Bitboard) -> Result<ControlFlow<()>>;

/// Enough that threads rarely wait behind one long piece.
const PIECES_PER_THREAD: usize = 16;
const MAX_PIECES: usize = 256;

/// How long threads that are already running search ahead for a cursor's next calls.
const LINGER: Duration = Duration::from_millis(5);

pub(crate) struct DefaultListing {
    pipeline: Pipeline,
    /// Where they serve, the pipeline supplies little more than the least solution of each class.
    images: Option<Images>,
    outlet: Outlet,
    /// A plain board has none: its hopeless branches are no quicker to refute than to search. Nor has a
    /// listing in a count's order, since going back to a branch relies on the lexicographic one.
    drought: Option<Drought>,
    scratch: SolutionBuffer,
    /// The pieces that fit within the memory limit.
    max_pieces: usize,
    /// The most threads to use. Asking the system takes time, so a short listing never does.
    threads: Option<usize>,
    fraction: f64,
}

/// Why a listing has come to rest.
enum Halt {
    Finished,
    VisitorBroke,
    CostSpent,
}

/// How far a listing has come towards a position.
pub(crate) enum Reach {
    Solution(Vec<u32>),
    /// There are too few solutions.
    End,
    TooSlow,
}

impl DefaultListing {
    /// Stands before `start`, which is a solution, or else before all. `None` if the board plainly has none.
    pub(crate) fn new(
        board: &Board,
        listing: Listing,
        start: Option<&[u32]>,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        options.instructions()?;
        let limit = if board.size() <= MAX_SHIFTED_SIZE { MAX_SHIFTED_SIZE as usize } else { MAX_FREE_ROWS };
        let Some(bitboard) = Bitboard::of(board, limit, "past n = 128, a listing", poll)? else {
            return Ok(None);
        };
        let strategy =
            if blocks::suits(&bitboard) { Strategy::Blocks } else { Strategy::Tree(Order::ForcedFirst) };
        let drought = (!board.is_plain()).then(Drought::new);
        Ok(Some(Self { drought, ..Self::by(strategy, board, bitboard, listing, start, options)? }))
    }

    /// Lists all solutions by the search that a count takes, which on a lopsided board is far quicker. Their
    /// order is not lexicographic, but it depends on the board alone.
    pub(crate) fn in_counting_order(
        board: &Board,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<Option<Self>> {
        let Some(mut bitboard) = Bitboard::of(board, MAX_FREE_ROWS, "a count by backtracking", poll)? else {
            return Ok(None);
        };
        let strategy = Forecast::prepare(&mut bitboard, options.instructions()?, Forecast::TYPICAL_KERNEL)?;
        Self::by(strategy, board, bitboard, Listing::All, None, options).map(Some)
    }

    fn by(
        strategy: Strategy,
        board: &Board,
        bitboard: Bitboard,
        listing: Listing,
        start: Option<&[u32]>,
        options: &Options,
    ) -> Result<Self> {
        let (size, kernel) = (board.size(), options.instructions()?);
        // Beside each piece's buffer, a thread may have one of its own, and the caller has its batch.
        let buffer = SolutionBuffer::max_bytes(&bitboard);
        let fixed = Tree::<u128>::bytes(&bitboard) + buffer + 4 * size as usize;
        let pieces_beside =
            |more| bitboard.room_for(strategy.bytes(&bitboard) + 2 * buffer, fixed + more, options);
        let (mut max_pieces, mut threads, mut images) = (pieces_beside(0)?, None, None);
        let is_whole_by_blocks = (listing, start, strategy) == (Listing::All, None, Strategy::Blocks);
        if board.is_plain() && is_whole_by_blocks && Images::SIZES.contains(&size) {
            let wanted = *threads.insert(thread_count(options).min(max_pieces));
            let pieces = pieces_beside(Images::max_bytes(size)).unwrap_or(0);
            if wanted <= pieces.min(Images::MAX_THREADS) {
                (max_pieces, images) = (pieces, Some(Images::new(size, kernel)));
            }
        }

        let start = start.map(|solution| bitboard.queens_of(solution));
        let outlet = Outlet::new(board, &bitboard, start.clone().unwrap_or_default().placed, kernel)?;
        let (scratch, is_narrow) =
            (SolutionBuffer::new(&bitboard), images.is_some() || listing == Listing::Fundamental);
        let mut pipeline = Pipeline::new(bitboard, listing, is_narrow, strategy, kernel)?;
        if let Some(start) = start {
            pipeline.seek(&start)?;
        }
        let max_pieces = max_pieces.min(MAX_PIECES);
        Ok(Self { pipeline, images, outlet, drought: None, scratch, max_pieces, threads, fraction: 0.0 })
    }

    /// The fraction of the listing that is handed over.
    pub(crate) fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Hands the solutions that are left to `visit`, until it breaks. With `linger`, more calls follow.
    pub(crate) fn resume(
        &mut self,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        judge: Judge<'_>,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let drain: Drain<'_> =
            &mut |outlet, bitboard| outlet.drain(bitboard, options.cancel.as_ref(), poll, visit);
        Ok(match self.run(u64::MAX, options, poll, linger, judge, drain)? {
            Halt::VisitorBroke => Break(()),
            Halt::Finished => Continue(()),
            Halt::CostSpent => unreachable!("no cost is above the largest"),
        })
    }

    /// Lists as far as the solution at `position`, unless that costs more than about `max_cost` nanoseconds.
    pub(crate) fn reach(
        mut self,
        mut position: u128,
        max_cost: u64,
        options: &Options,
        poll: Poll<'_>,
        judge: Judge<'_>,
    ) -> Result<Reach> {
        let mut solution = memory::filled(0, self.pipeline.bitboard.size as usize)?;
        let mut visit = |rows: &[u32]| {
            if position > 0 {
                position -= 1;
                return Continue(());
            }
            solution.copy_from_slice(rows);
            Break(())
        };
        let drain: Drain<'_> = &mut |outlet, bitboard| outlet.drain(bitboard, None, poll, &mut visit);
        Ok(match self.run(max_cost, options, poll, false, judge, drain)? {
            Halt::VisitorBroke => Reach::Solution(solution),
            Halt::Finished => Reach::End,
            Halt::CostSpent => Reach::TooSlow,
        })
    }

    fn run(
        &mut self,
        max_cost: u64,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        judge: Judge<'_>,
        drain: Drain<'_>,
    ) -> Result<Halt> {
        if drain(&mut self.outlet, &self.pipeline.bitboard)?.is_break() {
            return Ok(Halt::VisitorBroke);
        }
        loop {
            let front = match self.search(max_cost, options, poll, linger, drain)? {
                Break(halt) => return Ok(halt),
                Continue(front) => front,
            };
            // Cutting afresh also breaks up a piece that has turned out huge.
            let target = self.outlet.rewind(front, &self.pipeline.bitboard);
            let (cutter, bitboard) = self.pipeline.seek(&target)?;
            self.drought.as_mut().map_or(Ok(()), |drought| drought.prune(cutter, bitboard, judge, poll))?;
        }
    }

    /// Searches with its threads until it halts, or until it has found nothing for long. Then it returns the
    /// queens that it has come to.
    fn search(
        &mut self,
        max_cost: u64,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        drain: Drain<'_>,
    ) -> Result<ControlFlow<Halt, Queens>> {
        let Self { pipeline, images, outlet, drought, scratch, max_pieces, threads, fraction } = self;
        thread::scope(|scope| {
            let mut helpers = None;
            loop {
                let mut reached = 0.0;
                let supply = match images {
                    Some(images) => take_images(images, pipeline, &mut outlet.batch, &mut reached)?,
                    None => pipeline.take(&mut outlet.batch, &mut reached)?,
                };
                *fraction = fraction.max(reached);
                match supply {
                    Supply::End => return Ok(Break(Halt::Finished)),
                    Supply::Solutions => {
                        drought.iter_mut().for_each(Drought::end);
                        outlet.admit(&pipeline.bitboard);
                        if drain(outlet, &pipeline.bitboard)?.is_break() {
                            break;
                        }
                    }
                    Supply::Nothing { cost } if cost > max_cost => return Ok(Break(Halt::CostSpent)),
                    Supply::Nothing { cost } => {
                        if cost >= SOLO_COST && helpers.is_none() {
                            let threads =
                                *threads.get_or_insert_with(|| thread_count(options).min(*max_pieces));
                            helpers = Some(Helpers::start(scope, pipeline, threads, *max_pieces, poll));
                        }
                        pipeline.search_or_wait(scratch);
                        poll.check()?;
                        let cost = cost / threads.unwrap_or(1) as u64;
                        if drought.as_mut().is_some_and(|drought| drought.is_long(cost))
                            && let Some(front) = pipeline.front()
                        {
                            return Ok(Continue(front));
                        }
                    }
                }
                poll.reach(*fraction);
            }
            if linger && helpers.as_ref().is_some_and(|helpers| !helpers.threads.is_empty()) {
                let start = Instant::now();
                while start.elapsed() < LINGER && pipeline.search_ahead(scratch) {}
            }
            Ok(Break(Halt::VisitorBroke))
        })
    }
}

/// [`Pipeline::take`], for a pipeline whose solutions stand for their images.
fn take_images(
    images: &mut Images,
    pipeline: &Pipeline,
    batch: &mut SolutionBuffer,
    fraction: &mut f64,
) -> Result<Supply> {
    loop {
        if let Some(reached) = images.refill(batch)? {
            *fraction = reached;
            return Ok(Supply::Solutions);
        }
        match pipeline.take(batch, &mut 0.0)? {
            Supply::Solutions => {
                let shelved = images.shelve(batch).inspect_err(|_| batch.bytes.clear());
                shelved.map_err(|error| pipeline.fail(error))?;
                if !batch.bytes.is_empty() {
                    return Ok(Supply::Solutions);
                }
            }
            Supply::End if images.end_search() => {}
            supply => return Ok(supply),
        }
    }
}

/// The other threads. Dropping it ends them, also after a panic in a callback.
struct Helpers<'scope> {
    pipeline: &'scope Pipeline,
    threads: Vec<ScopedJoinHandle<'scope, ()>>,
}

impl<'scope> Helpers<'scope> {
    fn start(
        scope: &'scope Scope<'scope, '_>,
        pipeline: &'scope Pipeline,
        threads: usize,
        max_pieces: usize,
        poll: Poll<'scope>,
    ) -> Self {
        if threads > 1 {
            pipeline.invite_helpers(max_pieces.min(PIECES_PER_THREAD * threads));
        }
        let poll = poll.for_worker();
        Self {
            pipeline,
            threads: (1..threads).map_while(|_| spawn_scoped(scope, move || pipeline.help(poll))).collect(),
        }
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.pipeline.dismiss_helpers();
        for helper in self.threads.drain(..) {
            if let (Err(panic), false) = (helper.join(), thread::panicking()) {
                std::panic::resume_unwind(panic);
            }
        }
    }
}
