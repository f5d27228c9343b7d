//! Pseudo-random choices that are the same in every run, on every system and with any dependency's version.
//! They steer searches, and are not good enough for statistics.

/// The high half of a 64-bit linear congruential generator, with Knuth's constants.
pub(crate) struct Random(u64);

impl Random {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

    pub(crate) fn new(seed: u64) -> Self {
        // Unmixed, the draws of seeds 1, 2, 3 and so on would be evenly spaced.
        Self((0..2).fold(seed, |seed, _| (seed ^ seed >> 32).wrapping_mul(Self::MULTIPLIER)))
    }

    /// A number less than `bound`, which is from 1 to 2^32.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
