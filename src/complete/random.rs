//! Pseudo-random choices that are the same in every run, on every system and with any dependency's version.

use super::meter::Meter;
use crate::Result;

/// The high half of a 64-bit linear congruential generator, with Knuth's constants.
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new() -> Self {
        Self(0)
    }

    /// A number less than `bound`, which is from 1 to 2^32.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T], meter: &Meter<'_>) -> Result<()> {
        for index in 1..items.len() {
            meter.spend(4)?;
            items.swap(index, self.below(index + 1));
        }
        Ok(())
    }
}
