//! Any processor: a block is eight 64-bit words.

use super::vector::{Pair, Routine, Vector, inlined};

#[inline(never)]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    routine.run::<Pair<Pair<Pair<Word>>>, Pair<Pair<Word>>>(())
}

#[derive(Clone, Copy)]
struct Word(u64);

const ONES: u64 = u64::MAX / 0xff;
const TOPS: u64 = ONES << 7;

impl Vector for Word {
    type Proof = ();
    const LANES: usize = 8;
    const IS_UNROLLED: bool = false;

    inlined! {
        fn load(_proof: (), bytes: &[u8]) -> Self { Self(u64::from_le_bytes(bytes[..8].as_chunks().0[0])) }
        fn store(self, bytes: &mut [u8]) { bytes[..8].copy_from_slice(&self.0.to_le_bytes()) }
        fn splat(_proof: (), byte: u8) -> Self { Self(u64::from(byte) * ONES) }
        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn xor(self, other: Self) -> Self { Self(self.0 ^ other.0) }
        fn shift_left(self, bits: u32) -> Self { Self(self.0 << bits) }
        fn shift_right(self, bits: u32) -> Self { Self(self.0 >> bits) }
        fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn has_top_bit(self) -> bool { self.0 & TOPS != 0 }

        fn count_ones(self) -> Self {
            let pairs = self.0 - (self.0 >> 1 & (0x55 * ONES));
            let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
            Self((nibbles + (nibbles >> 4)) & (0x0f * ONES))
        }

        fn differing(self, other: Self) -> u64 {
            let difference = self.0 ^ other.0;
            let tops = (((difference & !TOPS) + !TOPS) | difference) & TOPS;
            (tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        }

        fn zip(self, other: Self) -> [Self; 2] {
            let spread = |half: u64| {
                let pairs = half & 0xffff | (half & 0xffff_0000) << 16;
                (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
            };
            [0, 32].map(|shift| Self(spread(self.0 >> shift) | spread(other.0 >> shift) << 8))
        }
    }
}
