//! Runs a loop with the instructions of the call's kernel.

use super::vector::{Routine, Vector};
use crate::runtime::Instructions;

#[inline]
pub(crate) fn run<R: Routine>(instructions: Instructions, routine: R) -> R::Output {
    match instructions {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: an `Instructions` is made only where the processor has them.
        Instructions::Avx512(_) => unsafe { super::avx512::run(routine) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        Instructions::Avx2(_) => unsafe { super::avx2::run(routine) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Instructions::Neon(_) => super::neon::run(routine),
        // A module with SIMD128 runs only where that does, so a portable copy would only lengthen its download.
        #[cfg(target_feature = "simd128")]
        Instructions::Simd128(_) | Instructions::Portable(_) => super::simd128::run(routine),
        #[cfg(not(target_feature = "simd128"))]
        Instructions::Portable(_) => super::portable::run(routine),
    }
}

/// The same for ordinary code, which gains the instructions for finding bits and wider loops if it is inlined.
#[inline]
pub(crate) fn run_scalar<T>(instructions: Instructions, code: impl FnOnce() -> T) -> T {
    struct Scalar<F>(F);

    impl<T, F: FnOnce() -> T> Routine for Scalar<F> {
        type Output = T;

        #[inline(always)]
        fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, _: V::Proof) -> T {
            self.0()
        }
    }
    run(instructions, Scalar(code))
}
