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
use crate::backtrack::judge::Judge;
use crate::backtrack::strategy::Strategy;
use crate::backtrack::tree::{Order, Tree};
use crate::backtrack::walker::{SOLO_COST, SolutionBuffer};
use crate::runtime::{Instant, Poll, spawn_scoped, thread_count};
use crate::{Board, Options, Result};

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
    /// A plain board has none: its hopeless branches are no quicker to refute than to search.
    drought: Option<Drought>,
    scratch: SolutionBuffer,
    /// The pieces that fit within the memory limit.
    max_pieces: usize,
    /// Found out once it is needed.
    threads: Option<usize>,
    fraction: f64,
}

/// Why the threads of a listing ended.
enum Halt {
    Finished,
    VisitorBroke,
    /// Nothing has been found for long, and the search has come to these queens.
    Dry(Queens),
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
        let (size, kernel) = (board.size(), options.instructions()?);
        let limit = if size <= MAX_SHIFTED_SIZE { MAX_SHIFTED_SIZE as usize } else { MAX_FREE_ROWS };
        let Some(bitboard) = Bitboard::of(board, limit, "past n = 128, a listing", poll)? else {
            return Ok(None);
        };
        let strategy =
            if blocks::suits(&bitboard) { Strategy::Blocks } else { Strategy::Tree(Order::ForcedFirst) };
        // Beside each piece's buffer, a thread may have one of its own, and the caller has its batch.
        let buffer = SolutionBuffer::max_bytes(&bitboard);
        let fixed = Tree::<u128>::bytes(&bitboard) + buffer + 4 * size as usize;
        let pieces_beside =
            |more| bitboard.room_for(strategy.bytes(&bitboard) + 2 * buffer, fixed + more, options);
        let (mut max_pieces, mut threads, mut images) = (pieces_beside(0)?, None, None);
        if board.is_plain() && listing == Listing::All && start.is_none() && Images::SIZES.contains(&size) {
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
        let (drought, max_pieces) = ((!board.is_plain()).then(Drought::new), max_pieces.min(MAX_PIECES));
        Ok(Some(Self { pipeline, images, outlet, drought, scratch, max_pieces, threads, fraction: 0.0 }))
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
        let cancel = options.cancel.as_ref();
        self.run(options, poll, linger, judge, &mut |outlet, bitboard| {
            outlet.drain(bitboard, cancel, poll, visit)
        })
    }

    fn run(
        &mut self,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        judge: Judge<'_>,
        drain: Drain<'_>,
    ) -> Result<ControlFlow<()>> {
        if drain(&mut self.outlet, &self.pipeline.bitboard)?.is_break() {
            return Ok(Break(()));
        }
        loop {
            match self.search(options, poll, linger, drain)? {
                Halt::Finished => return Ok(Continue(())),
                Halt::VisitorBroke => return Ok(Break(())),
                // Cutting afresh also breaks up a piece that has turned out huge.
                Halt::Dry(front) => {
                    let target = self.outlet.rewind(front, &self.pipeline.bitboard);
                    let (cutter, bitboard) = self.pipeline.seek(&target)?;
                    self.drought
                        .as_mut()
                        .map_or(Ok(()), |drought| drought.prune(cutter, bitboard, judge, poll))?;
                }
            }
        }
    }

    fn search(&mut self, options: &Options, poll: Poll<'_>, linger: bool, drain: Drain<'_>) -> Result<Halt> {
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
                    Supply::End => return Ok(Halt::Finished),
                    Supply::Solutions => {
                        drought.iter_mut().for_each(Drought::end);
                        outlet.admit(&pipeline.bitboard);
                        if drain(outlet, &pipeline.bitboard)?.is_break() {
                            break;
                        }
                    }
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
                            return Ok(Halt::Dry(front));
                        }
                    }
                }
                poll.reach(*fraction);
            }
            if linger && helpers.as_ref().is_some_and(|helpers| !helpers.threads.is_empty()) {
                let start = Instant::now();
                while start.elapsed() < LINGER && pipeline.search_ahead(scratch) {}
            }
            Ok(Halt::VisitorBroke)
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
