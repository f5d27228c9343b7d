//! The integers that planes hold. A strip whose counts outgrow one is computed again with the next.

use std::ops::{Add, Mul};

use bytemuck::Pod;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Byte = 1,
    Short = 2,
    /// No count outgrows it: `docs/algorithm.md` has the proof.
    Long = 8,
}

impl Width {
    /// The narrowest that holds the largest counts known for so many queens.
    pub(super) fn likely(queens: [[u32; 2]; 2]) -> Self {
        if queens.as_flattened().iter().sum::<u32>() <= 22 { Self::Byte } else { Self::Short }
    }

    pub(super) fn wider(self) -> Option<Self> {
        match self {
            Self::Byte => Some(Self::Short),
            Self::Short => Some(Self::Long),
            Self::Long => None,
        }
    }
}

pub(super) trait Count: Pod + Send + Sync + Ord + From<u8> {
    /// Holds a sum of the products of a patch, which has at most 2^18.
    type Sum: Copy + Default + From<Self> + Into<u128> + Add<Output = Self::Sum> + Mul<Output = Self::Sum>;

    fn wrapping_add(self, other: Self) -> Self;
}

macro_rules! count {
    ($($count:ty => $sum:ty),*) => {$(
        impl Count for $count {
            type Sum = $sum;

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}
count!(u8 => u64, u16 => u64, u64 => u128);
