//! Units of a listing, searched by any thread and handed over in order.
//!
//! All state lives here between slices, and none on a thread, so threads can come and go.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Listing, fundamental};
use crate::backtrack::grid::{Grid, Node};
use crate::backtrack::split::{Splitter, Ticket};
use crate::backtrack::walker::{Engine, Solutions, Walker};
use crate::runtime::Poll;
use crate::{Error, Kernel, Result};

/// The longest that a thread sleeps before it looks for a stop.
const NAP: Duration = Duration::from_millis(20);

pub(super) struct Queue {
    pub(super) grid: Grid,
    listing: Listing,
    engine: Engine,
    kernel: Kernel,
    state: Mutex<State>,
    /// Wakes helpers when there is room for more solutions, or when they should end.
    room: Condvar,
    /// Wakes the caller when the first unit has gone on.
    news: Condvar,
}

struct State {
    splitter: Splitter,
    node: Node,
    /// The units that are begun and not yet handed over, in order.
    units: VecDeque<Unit>,
    /// The number of units before `units[0]`. It may wrap.
    handed_over: usize,
    /// The most that `units` may hold, which bounds the memory.
    window: usize,
    spare_walkers: Vec<Box<dyn Walker>>,
    spare_buffers: Vec<Solutions>,
    cost: u64,
    /// Solutions were lost to it, so the listing cannot go on.
    failure: Option<Error>,
    helpers_wanted: bool,
    helpers_asleep: usize,
    caller_asleep: bool,
}

struct Unit {
    ticket: Ticket,
    /// `None` while a thread has it, and once the unit is finished.
    walker: Option<Box<dyn Walker>>,
    finished: bool,
    cost: u64,
    solutions: Solutions,
}

/// What the caller got from the queue.
pub(super) enum Taken {
    Solutions,
    /// Nothing yet, after searching for this cost so far.
    Nothing {
        cost: u64,
    },
    End,
}

impl Queue {
    /// Its window holds one unit until [`Queue::invite_helpers`].
    pub(super) fn new(grid: Grid, listing: Listing, engine: Engine, kernel: Kernel) -> Result<Self> {
        let mut root = grid.root.clone();
        if listing == Listing::Fundamental {
            fundamental::narrow(&mut root);
        }
        let state = Mutex::new(State {
            splitter: Splitter::new(&grid, root, engine, kernel)?,
            node: Node::default(),
            units: VecDeque::new(),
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
        Ok(Self { grid, listing, engine, kernel, state, room: Condvar::new(), news: Condvar::new() })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the next solutions into `batch`, which is empty, and sets `fraction` to where they lie.
    pub(super) fn take(&self, batch: &mut Solutions, fraction: &mut f64) -> Result<Taken> {
        let mut guard = self.lock();
        let state = &mut *guard;
        if let Some(error) = &state.failure {
            return Err(error.clone());
        }
        while let Some(first) = state.units.front_mut() {
            *fraction = match self.listing {
                Listing::All => first.ticket.position,
                Listing::Fundamental => fundamental::fraction_at(first.ticket.position),
            };
            let has_solutions = !first.solutions.bytes.is_empty();
            if has_solutions {
                std::mem::swap(batch, &mut first.solutions);
            } else if first.finished {
                state.spare_buffers.extend(state.units.pop_front().map(|unit| unit.solutions));
                state.handed_over = state.handed_over.wrapping_add(1);
            } else {
                break;
            }
            if state.helpers_asleep > 0 {
                self.room.notify_one();
            }
            if has_solutions {
                return Ok(Taken::Solutions);
            }
        }
        Ok(if state.units.is_empty() && state.splitter.is_done() {
            Taken::End
        } else {
            Taken::Nothing { cost: state.cost }
        })
    }

    /// Searches one slice on the calling thread, or else waits a while for the first unit to go on.
    pub(super) fn search_or_wait(&self, scratch: &mut Solutions) {
        let (mut state, searched) = self.search(self.lock(), scratch);
        let is_awaited = |unit: &Unit| !unit.finished && unit.solutions.bytes.is_empty();
        if !searched && state.failure.is_none() && state.units.front().is_some_and(is_awaited) {
            state.caller_asleep = true;
            state = self.news.wait_timeout(state, NAP).unwrap_or_else(PoisonError::into_inner).0;
            state.caller_asleep = false;
        }
    }

    /// Searches one slice, if the window has room for one.
    pub(super) fn search_ahead(&self, scratch: &mut Solutions) -> bool {
        self.search(self.lock(), scratch).1
    }

    pub(super) fn invite_helpers(&self, window: usize) {
        let mut state = self.lock();
        (state.window, state.helpers_wanted) = (window, true);
    }

    pub(super) fn dismiss_helpers(&self) {
        self.lock().helpers_wanted = false;
        self.room.notify_all();
    }

    /// A helper thread's whole life.
    pub(super) fn help(&self, poll: Poll<'_>) {
        let (mut state, mut scratch) = (self.lock(), Solutions::new(&self.grid));
        while state.helpers_wanted && poll.check().is_ok() {
            let searched;
            (state, searched) = self.search(state, &mut scratch);
            if !searched {
                state.helpers_asleep += 1;
                state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.helpers_asleep -= 1;
            }
        }
    }

    /// Takes the earliest unit that can go on through one slice, with the lock released meanwhile.
    /// Says whether there was one.
    fn search<'a>(
        &'a self,
        mut state: MutexGuard<'a, State>,
        scratch: &mut Solutions,
    ) -> (MutexGuard<'a, State>, bool) {
        let claimed = self.claim(&mut state).unwrap_or_else(|error| {
            state.failure = Some(error);
            None
        });
        let Some((at, mut walker)) = claimed else { return (state, false) };
        let number = state.handed_over.wrapping_add(at);
        drop(state);
        let slice = walker.advance(&self.grid, Some(scratch));
        if self.listing == Listing::Fundamental {
            fundamental::retain_least(scratch, self.grid.size as usize);
        }

        let mut guard = self.lock();
        let state = &mut *guard;
        let at = number.wrapping_sub(state.handed_over);
        let unit = &mut state.units[at];
        match unit.solutions.take_from(scratch).and(slice) {
            Err(error) => state.failure = Some(error),
            Ok(slice) => {
                (unit.cost, state.cost) = (unit.cost + slice.cost, state.cost.saturating_add(slice.cost));
                unit.finished = slice.finished;
                if slice.finished {
                    state.splitter.learn(unit.ticket, unit.cost);
                    state.spare_walkers.push(walker);
                } else {
                    unit.walker = Some(walker);
                }
            }
        }
        if at == 0 && state.caller_asleep {
            self.news.notify_one();
        }
        (guard, true)
    }

    /// The place and walker of the earliest unit that can go on, which may be a new one.
    fn claim(&self, state: &mut State) -> Result<Option<(usize, Box<dyn Walker>)>> {
        if state.failure.is_some() {
            return Ok(None);
        }
        let mut with_room = state.units.iter_mut().enumerate().filter(|(_, unit)| !unit.solutions.is_full());
        let begun = with_room.find_map(|(at, unit)| Some((at, unit.walker.take()?)));
        if begun.is_some() || state.units.len() >= state.window {
            return Ok(begun);
        }
        let Some(ticket) = state.splitter.next(&self.grid, &mut state.node) else { return Ok(None) };
        if self.listing == Listing::Fundamental {
            fundamental::narrow(&mut state.node);
        }
        let mut walker =
            state.spare_walkers.pop().map_or_else(|| self.engine.walker(&self.grid, self.kernel), Ok)?;
        walker.start(&self.grid, &state.node);
        let solutions = state.spare_buffers.pop().unwrap_or_else(|| Solutions::new(&self.grid));
        state.units.push_back(Unit { ticket, walker: None, finished: false, cost: 0, solutions });
        Ok(Some((state.units.len() - 1, walker)))
    }
}
