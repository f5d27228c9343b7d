//! The integers that planes hold.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;

use crate::split::kernel::{Interleave, PLANES};

/// A plane that threads add to. It is cleared when it is first needed, as it then stays in the cache.
pub(crate) struct Plane<'a, T>(Mutex<(&'a mut [T], bool)>);

pub(crate) struct LockedPlane<'a, 'b, T>(MutexGuard<'a, (&'b mut [T], bool)>);

impl<'b, T: Count> Plane<'b, T> {
    pub(super) fn new(counts: &'b mut [T]) -> Self {
        Self(Mutex::new((counts, false)))
    }

    pub(super) fn lock(&self) -> LockedPlane<'_, 'b, T> {
        let mut plane = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !std::mem::replace(&mut plane.1, true) {
            plane.0.fill(T::from(0));
        }
        LockedPlane(plane)
    }
}

impl<T> Deref for LockedPlane<'_, '_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.0
    }
}

impl<T> DerefMut for LockedPlane<'_, '_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.0
    }
}

pub(crate) trait Count: Pod + Send + Sync + Ord + From<u8> + Into<u64> {
    /// Holds a sum of 2^16 products.
    type Sum: Copy + Into<u128>;

    fn wrapping_add(self, other: Self) -> Self;

    /// Adds to it, and returns whether the sum fits.
    fn gain(&mut self, more: u64) -> bool;

    /// The same for each of the first counts.
    #[inline(always)]
    fn gain_all(counts: &mut [Self], more: &[u16]) -> bool {
        counts.iter_mut().zip(more).fold(true, |fits, (count, &more)| fits & count.gain(more.into()))
    }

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
            fn gain(&mut self, more: u64) -> bool {
                *self = self.wrapping_add(more as Self);
                (more <= Self::MAX.into()) & (*self >= more as Self)
            }

            #[inline(always)]
            fn dot(pairs: &[[u32; 2]], black: &[[u8; PLANES]], white: &[[u8; PLANES]]) -> [$sum; PLANES] {
                const BYTES: usize = size_of::<$count>();
                const SPAN: usize = (BYTES - 1) * Interleave::STEP + 1;
                let mut sums = [0; PLANES];
                for &[in_black, in_white] in pairs {
                    let at = |bytes: &[[u8; PLANES]], place: usize| {
                        let bytes = &bytes[place..place + SPAN];
                        std::array::from_fn(|byte| bytes[byte * Interleave::STEP])
                    };
                    let (black, white) = (at(black, in_black as usize), at(white, in_white as usize));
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
