//! Plain arrays, which the compiler turns into whatever vectors every processor of the target has.

use std::array::from_fn;

use super::expand::{NodeVector, methods};

/// For each byte, the places of its set bits, each times `scale` plus `offset`.
const fn places_of_bits(scale: u16, offset: u16) -> [[u16; 8]; 256] {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut at) = (byte, 0);
        while rest != 0 {
            table[byte][at] = usize::trailing_zeros(rest) as u16 * scale + offset;
            (rest, at) = (rest & (rest - 1), at + 1);
        }
        byte += 1;
    }
    table
}

pub(super) static BIT_PLACES: [[u16; 8]; 256] = places_of_bits(1, 0);

/// For each byte, the shuffle of bytes that packs the 16-bit lanes of its set bits.
#[allow(dead_code, reason = "only the kernels of some targets shuffle")]
pub(super) static LANE_SHUFFLES: [[u16; 8]; 256] = places_of_bits(0x0202, 0x0100);

/// [`NodeVector::list_bits`] with no branch, under the same contract.
#[inline(always)]
pub(super) unsafe fn list_bits_by_byte(word: u64, first: u16, out: *mut u16) {
    // Each byte of `ends` counts the set bits up to the end of that byte of `word`.
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let ends = ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101_0101_0101);
    let (bytes, starts) = (word.to_le_bytes(), (ends << 8).to_le_bytes());
    for at in 0..8 {
        let places = BIT_PLACES[usize::from(bytes[at])].map(|place| place + first + 8 * at as u16);
        // SAFETY: at most 56 items come before these 8.
        unsafe { out.add(starts[at].into()).cast::<[u16; 8]>().write(places) };
    }
}

const LANES: usize = 8;

macro_rules! vector {
    ($name:ident, $lane:ty) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name([$lane; LANES]);

        impl NodeVector for $name {
            type RowMask = $lane;
            type Parents = [usize; LANES];
            /// The place of each lane in the output. The next kept lane overwrites one that is not kept.
            type Kept = [usize; LANES];
            const LANES: usize = LANES;

            methods! {
                fn list_bits(word: u64, first: u16, out: *mut u16) { list_bits_by_byte(word, first, out) }
                fn load_origins(origins: *const u16) -> (Self, Self::Parents) {
                    let all = origins.cast::<[u16; LANES]>().read();
                    (Self(all.map(<$lane>::from)), all.map(|origin| usize::from(origin) / <$lane>::BITS as usize))
                }
                fn gather(field: *const $lane, parents: Self::Parents) -> Self {
                    Self(from_fn(|at| *field.add(parents[at])))
                }
                fn queens(self) -> Self { Self(self.0.map(|origin| 1 << (u32::from(origin) % <$lane>::BITS))) }
                fn splat(value: u32) -> Self { Self([value as $lane; LANES]) }
                fn or(self, other: Self) -> Self { Self(from_fn(|at| self.0[at] | other.0[at])) }
                fn and(self, other: Self) -> Self { Self(from_fn(|at| self.0[at] & other.0[at])) }
                fn minus(self, other: Self) -> Self { Self(from_fn(|at| self.0[at] & !other.0[at])) }
                fn min(self, other: Self) -> Self { Self(from_fn(|at| self.0[at].min(other.0[at]))) }
                fn less_one(self) -> Self { Self(from_fn(|at| self.0[at].wrapping_sub(1))) }
                fn unless(self, other: Self) -> Self {
                    Self(from_fn(|at| self.0[at] & <$lane>::from(other.0[at] == 0).wrapping_neg()))
                }
                fn raise(self, gap: u32) -> Self { Self(self.0.map(|lane| lane.wrapping_shl(gap))) }
                fn lower(self, gap: u32) -> Self { Self(self.0.map(|lane| lane.wrapping_shr(gap))) }
                fn keep(some: Self, none: Self, valid: usize) -> (Self::Kept, usize) {
                    let (mut places, mut count) = ([0; LANES], 0);
                    for (at, place) in places.iter_mut().enumerate() {
                        *place = count;
                        count += usize::from((some.0[at] != 0) & (none.0[at] == 0) & (at < valid));
                    }
                    (places, count)
                }
                fn store_kept(self, kept: Self::Kept, out: *mut $lane) {
                    for (lane, place) in self.0.into_iter().zip(kept) {
                        *out.add(place) = lane;
                    }
                }
            }
        }
    };
}

vector!(PortableNarrow, u16);
vector!(PortableWide, u32);
