//! The integers that planes hold. A strip whose counts outgrow one is computed again with the next.

use bytemuck::Pod;

use crate::split::kernel::{Interleave, PLANES};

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

pub(super) trait Count: Pod + Send + Sync + Ord + From<u8> + Into<u64> {
    /// Holds a sum of 2^16 products.
    type Sum: Copy + Into<u128>;

    fn wrapping_add(self, other: Self) -> Self;

    /// For each plane, the sum of the products of the counts at each pair of places. The counts are as
    /// [`Interleave`] leaves them.
    fn dot(pairs: &[[u32; 2]], black: &[[u8; PLANES]], white: &[[u8; PLANES]]) -> [Self::Sum; PLANES];
}

macro_rules! count {
    ($($count:ty => $product:ty => $sum:ty),*) => {$(
        impl Count for $count {
            type Sum = $sum;

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn dot(pairs: &[[u32; 2]], black: &[[u8; PLANES]], white: &[[u8; PLANES]]) -> [$sum; PLANES] {
                const BYTES: usize = size_of::<$count>();
                const SPAN: usize = (BYTES - 1) * Interleave::STEP + 1;
                let mut sums = [0; PLANES];
                for &[in_black, in_white] in pairs {
                    let [black, white] = [(black, in_black as usize), (white, in_white as usize)].map(|(bytes, place)| {
                        let bytes = &bytes[place..place + SPAN];
                        std::array::from_fn(|byte| bytes[byte * Interleave::STEP])
                    });
                    for (plane, sum) in sums.iter_mut().enumerate() {
                        let count = |bytes: &[[u8; PLANES]; BYTES]| {
                            <$product>::from(Self::from_ne_bytes(std::array::from_fn(|byte| bytes[byte][plane])))
                        };
                        *sum += <$sum>::from(count(&black) * count(&white));
                    }
                }
                sums
            }
        }
    )*};
}
count!(u8 => u16 => u32, u16 => u32 => u64, u64 => u128 => u128);
