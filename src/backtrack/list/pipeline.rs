//! Pieces of a listing, searched by any thread and handed over in order.
//!
//! All work lives here between stints, and none on a thread, so threads can come and go.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::fundamental;
use super::listing::Listing;
use crate::backtrack::bitboard::{Bitboard, Queens, Subproblem};
use crate::backtrack::cutter::{Cut, Cutter};
use crate::backtrack::strategy::Strategy;
use crate::backtrack::walker::{SolutionBuffer, Walker};
use crate::runtime::{Instructions, Poll};
use crate::{Error, Result};

/// The longest that a thread sleeps before it looks for a stop.
const NAP: Duration = Duration::from_millis(20);

pub(super) struct Pipeline {
    pub(super) bitboard: Bitboard,
    listing: Listing,
    /// Whether the search keeps to where the least solutions of the symmetry classes are.
    is_narrow: bool,
    strategy: Strategy,
    kernel: Instructions,
    jobs: Mutex<Jobs>,
    /// Wakes helpers when there is room for more solutions, or when they should end.
    room: Condvar,
    /// Wakes the caller when the first piece has gone on.
    news: Condvar,
}

struct Jobs {
    cutter: Cutter,
    node: Subproblem,
    /// The pieces that are begun and not yet handed over, in order.
    pieces: VecDeque<Piece>,
    /// The number of pieces before `pieces[0]`. It may wrap.
    handed_over: usize,
    /// The most that `pieces` may hold, which bounds the memory.
    window: usize,
    spare_walkers: Vec<Box<dyn Walker>>,
    spare_buffers: Vec<SolutionBuffer>,
    cost: u64,
    /// Solutions were lost to it, so the listing cannot go on.
    failure: Option<Error>,
    helpers_wanted: bool,
    helpers_asleep: usize,
    caller_asleep: bool,
}

struct Piece {
    cut: Cut,
    queens: Queens,
    /// `None` while a thread has it, and once the piece is finished.
    walker: Option<Box<dyn Walker>>,
    finished: bool,
    cost: u64,
    solutions: SolutionBuffer,
}

/// What the caller got from the pipeline.
pub(super) enum Supply {
    Solutions,
    /// Nothing yet, after searching for this cost so far.
    Nothing {
        cost: u64,
    },
    End,
}

impl Pipeline {
    /// Makes a pipeline whose window holds one piece until [`Pipeline::invite_helpers`].
    pub(super) fn new(
        mut bitboard: Bitboard,
        listing: Listing,
        is_narrow: bool,
        strategy: Strategy,
        kernel: Instructions,
    ) -> Result<Self> {
        if is_narrow {
            fundamental::narrow(&mut bitboard.root);
        }
        let jobs = Mutex::new(Jobs {
            cutter: Cutter::new(&bitboard, bitboard.root.clone(), strategy, kernel)?,
            node: Subproblem::default(),
            pieces: VecDeque::new(),
            handed_over: 0,
            window: 1,
            spare_walkers: Vec::new(),
            spare_buffers: Vec::new(),
            cost: 0,
            failure: None,
            helpers_wanted: false,
            helpers_asleep: 0,
            caller_asleep: false,
        });
        Ok(Self {
            bitboard,
            listing,
            is_narrow,
            strategy,
            kernel,
            jobs,
            room: Condvar::new(),
            news: Condvar::new(),
        })
    }

    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the earliest piece that is not handed over lies.
    pub(super) fn front(&self) -> Option<Queens> {
        self.lock().pieces.front().map(|piece| piece.queens.clone())
    }

    /// Drops all pieces and goes on from `target`, with small ones again. Returns the cutter and its board.
    pub(super) fn seek(&mut self, target: &Queens) -> Result<(&mut Cutter, &Bitboard)> {
        let Self { bitboard, strategy, kernel, .. } = self;
        let jobs = self.jobs.get_mut().unwrap_or_else(PoisonError::into_inner);
        jobs.cutter = Cutter::new(bitboard, bitboard.root.clone(), *strategy, *kernel)?;
        jobs.cutter.seek(bitboard, target);
        jobs.pieces.clear();
        Ok((&mut jobs.cutter, bitboard))
    }

    /// Ends the listing with an error that lost solutions.
    pub(super) fn fail(&self, error: Error) -> Error {
        self.lock().failure.get_or_insert(error).clone()
    }

    /// Moves the next solutions into `batch`, which is empty, and sets `fraction` to where they lie.
    pub(super) fn take(&self, batch: &mut SolutionBuffer, fraction: &mut f64) -> Result<Supply> {
        let mut guard = self.lock();
        let jobs = &mut *guard;
        if let Some(error) = &jobs.failure {
            return Err(error.clone());
        }
        while let Some(first) = jobs.pieces.front_mut() {
            *fraction = match self.listing {
                Listing::All => first.cut.position,
                Listing::Fundamental => fundamental::fraction_at(first.cut.position),
            };
            let has_solutions = !first.solutions.bytes.is_empty();
            if has_solutions {
                std::mem::swap(batch, &mut first.solutions);
            } else if first.finished {
                jobs.spare_buffers.extend(jobs.pieces.pop_front().map(|piece| piece.solutions));
                jobs.handed_over = jobs.handed_over.wrapping_add(1);
            } else {
                break;
            }
            if jobs.helpers_asleep > 0 {
                self.room.notify_one();
            }
            if has_solutions {
                return Ok(Supply::Solutions);
            }
        }
        Ok(if jobs.pieces.is_empty() && jobs.cutter.is_done() {
            Supply::End
        } else {
            Supply::Nothing { cost: jobs.cost }
        })
    }

    /// Searches one stint on the calling thread, or else waits a while for the first piece to go on.
    pub(super) fn search_or_wait(&self, scratch: &mut SolutionBuffer) {
        let (mut jobs, searched) = self.search(self.lock(), scratch);
        let is_awaited = |piece: &Piece| !piece.finished && piece.solutions.bytes.is_empty();
        if !searched && jobs.failure.is_none() && jobs.pieces.front().is_some_and(is_awaited) {
            jobs.caller_asleep = true;
            jobs = self.news.wait_timeout(jobs, NAP).unwrap_or_else(PoisonError::into_inner).0;
            jobs.caller_asleep = false;
        }
    }

    /// Searches one stint, if the window has room for one.
    pub(super) fn search_ahead(&self, scratch: &mut SolutionBuffer) -> bool {
        self.search(self.lock(), scratch).1
    }

    pub(super) fn invite_helpers(&self, window: usize) {
        let mut jobs = self.lock();
        (jobs.window, jobs.helpers_wanted) = (window, true);
    }

    pub(super) fn dismiss_helpers(&self) {
        self.lock().helpers_wanted = false;
        self.room.notify_all();
    }

    /// Searches pieces on a helper thread, until the helpers are dismissed or the call stops.
    pub(super) fn help(&self, poll: Poll<'_>) {
        let _guard = FailOnPanic(self);
        let (mut jobs, mut scratch) = (self.lock(), SolutionBuffer::new(&self.bitboard));
        while jobs.helpers_wanted && poll.check().is_ok() {
            let searched;
            (jobs, searched) = self.search(jobs, &mut scratch);
            if !searched {
                jobs.helpers_asleep += 1;
                jobs = self.room.wait(jobs).unwrap_or_else(PoisonError::into_inner);
                jobs.helpers_asleep -= 1;
            }
        }
    }

    /// Takes the earliest piece that can go on through one stint, with the lock released meanwhile.
    /// Says whether there was one.
    fn search<'a>(
        &'a self,
        mut jobs: MutexGuard<'a, Jobs>,
        scratch: &mut SolutionBuffer,
    ) -> (MutexGuard<'a, Jobs>, bool) {
        let claimed = self.claim(&mut jobs).unwrap_or_else(|error| {
            jobs.failure = Some(error);
            None
        });
        let Some((at, mut walker)) = claimed else { return (jobs, false) };
        let number = jobs.handed_over.wrapping_add(at);
        drop(jobs);
        let stint = walker.advance(&self.bitboard, Some(scratch));
        if self.listing == Listing::Fundamental {
            fundamental::retain_least(scratch, self.bitboard.size as usize);
        }

        let mut guard = self.lock();
        let jobs = &mut *guard;
        let at = number.wrapping_sub(jobs.handed_over);
        let piece = &mut jobs.pieces[at];
        match piece.solutions.take_from(scratch).and(stint) {
            Err(error) => jobs.failure = Some(error),
            Ok(stint) => {
                (piece.cost, jobs.cost) = (piece.cost + stint.cost, jobs.cost.saturating_add(stint.cost));
                piece.finished = stint.finished;
                if stint.finished {
                    jobs.cutter.learn(piece.cut, piece.cost);
                    jobs.spare_walkers.push(walker);
                } else {
                    piece.walker = Some(walker);
                }
            }
        }
        if at == 0 && jobs.caller_asleep {
            self.news.notify_one();
        }
        (guard, true)
    }

    /// The place and walker of the earliest piece that can go on, which may be a new one.
    fn claim(&self, jobs: &mut Jobs) -> Result<Option<(usize, Box<dyn Walker>)>> {
        if jobs.failure.is_some() {
            return Ok(None);
        }
        let mut with_room =
            jobs.pieces.iter_mut().enumerate().filter(|(_, piece)| !piece.solutions.is_full());
        let begun = with_room.find_map(|(at, piece)| Some((at, piece.walker.take()?)));
        if begun.is_some() || jobs.pieces.len() >= jobs.window {
            return Ok(begun);
        }
        let Some(cut) = jobs.cutter.next(&self.bitboard, &mut jobs.node) else { return Ok(None) };
        if self.is_narrow {
            fundamental::narrow(&mut jobs.node);
        }
        let mut walker =
            jobs.spare_walkers.pop().map_or_else(|| self.strategy.walker(&self.bitboard, self.kernel), Ok)?;
        walker.start(&self.bitboard, &jobs.node);
        let solutions = jobs.spare_buffers.pop().unwrap_or_else(|| SolutionBuffer::new(&self.bitboard));
        let queens = Queens {
            columns: self.bitboard.root.columns ^ jobs.node.columns,
            placed: jobs.node.placed.clone(),
        };
        jobs.pieces.push_back(Piece { cut, queens, walker: None, finished: false, cost: 0, solutions });
        Ok(Some((jobs.pieces.len() - 1, walker)))
    }
}

/// Ends the listing if its helper panics. The helper's piece is lost, and the caller would wait for it for ever.
struct FailOnPanic<'a>(&'a Pipeline);

impl Drop for FailOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.fail(Error::Internal("a bug in the nqueens library: a listing's thread panicked".into()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtrack::walker::Stint;
    use crate::runtime::Watch;
    use crate::{Board, Options};

    struct Panicking;

    impl Walker for Panicking {
        fn start(&mut self, _: &Bitboard, _: &Subproblem) {}

        fn advance(&mut self, _: &Bitboard, _: Option<&mut SolutionBuffer>) -> Result<Stint> {
            panic!("a planted fault")
        }
    }

    #[test]
    fn a_helper_that_panics_ends_the_listing() {
        let options = Options::new();
        let (watch, kernel) = (Watch::new(&options), options.instructions().unwrap());
        let bitboard = Bitboard::of(&Board::new(12).unwrap(), 12, "a test", watch.caller()).unwrap().unwrap();
        let mut batch = SolutionBuffer::new(&bitboard);
        let pipeline = Pipeline::new(bitboard, Listing::All, false, Strategy::Blocks, kernel).unwrap();
        pipeline.lock().spare_walkers.push(Box::new(Panicking));
        pipeline.invite_helpers(2);
        assert!(thread::scope(|scope| scope.spawn(|| pipeline.help(watch.worker())).join()).is_err());
        assert!(matches!(pipeline.take(&mut batch, &mut 0.0), Err(Error::Internal(_))));
    }
}
