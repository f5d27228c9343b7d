//! Lets the engine do a random part of its work, and tells what the whole would have taken.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_core::Rng;

use crate::runtime::Instant;

/// What is tallied. All but the time are the list join's.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    /// The time.
    Nanos,
    /// The lists above the keys.
    Lists,
    /// The slots that were tested to make those, padding included.
    Tests,
    /// The slots in those, padding included.
    Slots,
    /// The lists of keys.
    KeyLists,
    /// The slots that were tested to make those.
    KeyTests,
    /// The slots in those.
    KeySlots,
    /// The ANDs of two bits, those for a group's or a fork's unused places included.
    Products,
    /// The counts in planes.
    Counts,
}

/// By [`Amount`].
pub type Tally = [f64; Amount::Counts as usize + 1];

/// By default it takes everything, as a count does.
#[derive(Default)]
pub(super) struct Sampler {
    /// With the start of its clock.
    random: Option<(ChaCha8Rng, Instant)>,
    /// Its time is only that of the work that was left out.
    tally: Tally,
}

/// The alternatives that are taken at one choice.
pub(super) struct Turn {
    pub(super) taken: Range<usize>,
    stands_for: f64,
    before: Tally,
}

impl Sampler {
    /// One that takes a single alternative at every choice.
    pub(super) fn drawing(random: ChaCha8Rng) -> Self {
        Self { random: Some((random, Instant::now())), tally: Tally::default() }
    }

    /// Starts on some alternatives. One is drawn in proportion to its size.
    pub(super) fn begin(&mut self, sizes: impl Iterator<Item = f64> + Clone) -> Turn {
        let mut turn = Turn { taken: 0..sizes.clone().count(), stands_for: 1.0, before: self.tally() };
        if let Some((random, _)) = &mut self.random {
            let total: f64 = sizes.clone().sum();
            let mut left = total * f64::from(random.next_u32()) / 2f64.powi(32);
            for (index, size) in sizes.enumerate().filter(|own| own.1 > 0.0) {
                (left, turn.taken, turn.stands_for) = (left - size, index..index + 1, total / size);
                if left < 0.0 {
                    break;
                }
            }
        }
        turn
    }

    /// Lets what was done since the turn began stand for all its alternatives.
    pub(super) fn end(&mut self, turn: Turn) {
        self.repeat(turn.before, turn.stands_for);
    }

    /// Counts what was done since the tally was `before` so many times in all. With 0, it is forgotten.
    pub(super) fn repeat(&mut self, before: Tally, times: f64) {
        let now = self.tally();
        for (amount, (now, before)) in self.tally.iter_mut().zip(now.into_iter().zip(before)) {
            *amount += (now - before) * (times - 1.0);
        }
    }

    pub(super) fn add(&mut self, amount: Amount, more: usize) {
        self.tally[amount as usize] += more as f64;
    }

    pub(super) fn tally(&self) -> Tally {
        let mut tally = self.tally;
        tally[Amount::Nanos as usize] +=
            self.random.as_ref().map_or(0.0, |own| own.1.elapsed().as_nanos() as f64);
        tally
    }
}
