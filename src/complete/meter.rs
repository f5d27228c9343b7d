//! What one search spends: steps of work, and bytes under the memory limit.

use std::cell::Cell;

use crate::backtrack::Random;
use crate::board::Bits;
use crate::runtime::Poll;
use crate::{Error, Result, memory};

/// A tenth of a millisecond of work, or ten where every step misses the cache.
const STEPS_PER_POLL: u64 = 1 << 17;

/// Engines take turns by steps and never by the clock, so a board and a seed always get the same solution.
pub(super) struct Meter<'a> {
    pub(super) poll: Poll<'a>,
    /// `None` if any solution will do.
    pub(super) seed: Option<u64>,
    steps: Cell<u64>,
    next_poll: Cell<u64>,
    bytes: Cell<u64>,
    memory_limit: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(poll: Poll<'a>, memory_limit: u64, seed: Option<u64>) -> Self {
        let next_poll = Cell::new(STEPS_PER_POLL);
        Self { poll, seed, steps: Cell::new(0), next_poll, bytes: Cell::new(0), memory_limit }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes.get()
    }

    /// Records work, and fails once the call should end. A step is about a nanosecond.
    #[inline]
    pub(super) fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps() + steps as u64);
        if self.steps() < self.next_poll.get() {
            return Ok(());
        }
        self.next_poll.set(self.steps() + STEPS_PER_POLL);
        self.poll.check()
    }

    /// A generator for one engine.
    pub(super) fn random(&self) -> Random {
        Random::new(self.seed.unwrap_or(0))
    }

    pub(super) fn shuffle<T>(&self, items: &mut [T], random: &mut Random) -> Result<()> {
        for index in 1..items.len() {
            self.spend(4)?;
            items.swap(index, random.below(index + 1));
        }
        Ok(())
    }

    /// Records that this fraction of the search is done.
    pub(super) fn reach(&self, fraction: f64) {
        self.poll.reach(fraction);
    }

    /// Counts `count` items against the memory limit, until the enclosing [`Self::scoped`] ends.
    pub(super) fn claim<T>(&self, count: usize) -> Result<()> {
        let bytes = self.bytes.get().saturating_add((count as u64).saturating_mul(size_of::<T>() as u64));
        if bytes > self.memory_limit {
            return Err(Error::OutOfMemory(format!(
                "finding a solution of this board needs at least {bytes} bytes, and the memory limit is {}",
                self.memory_limit
            )));
        }
        self.bytes.set(bytes);
        Ok(())
    }

    /// Runs `work`, which must drop all that it claims.
    pub(super) fn scoped<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }

    /// Runs `build`, and gives back what it claimed if it fails for its size. That is the inner error.
    pub(super) fn attempt<T>(&self, build: impl FnOnce() -> Result<T>) -> Result<Result<T>> {
        let before = self.bytes.get();
        match build() {
            Err(refusal @ (Error::OutOfMemory(_) | Error::TooLarge(_))) => {
                self.bytes.set(before);
                Ok(Err(refusal))
            }
            other => other.map(Ok),
        }
    }

    /// An empty set for numbers up to `last`, within the memory limit.
    pub(super) fn bits(&self, last: usize) -> Result<Bits> {
        self.claim::<u8>(Bits::bytes(last))?;
        Bits::new(last)
    }

    /// An empty vector with room for `capacity` items, within the memory limit.
    pub(super) fn reserved<T>(&self, capacity: usize) -> Result<Vec<T>> {
        self.claim::<T>(capacity)?;
        memory::reserved(capacity)
    }

    /// `vec![value; length]`, within the memory limit.
    pub(super) fn filled<T: Clone>(&self, value: T, length: usize) -> Result<Vec<T>> {
        self.claim::<T>(length)?;
        self.filled_unclaimed(value, length)
    }

    /// `vec![value; length]`, in pieces: the system takes long to supply hundreds of megabytes.
    pub(super) fn filled_unclaimed<T: Clone>(&self, value: T, length: usize) -> Result<Vec<T>> {
        let mut items = memory::reserved(length)?;
        while items.len() < length {
            let piece = (length - items.len()).min(STEPS_PER_POLL as usize);
            items.resize(items.len() + piece, value.clone());
            self.spend(piece)?;
        }
        Ok(items)
    }
}
