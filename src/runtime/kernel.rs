//! Which instruction set runs.

use std::str::FromStr;

use super::by_name;
use crate::{Error, Result};

/// An instruction set for the hot loops. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// x86-64 with AVX-512 F, BW, DQ, VL, VBMI, VBMI2, BITALG, VPOPCNTDQ and GFNI: Ice Lake, Zen 4 and later.
    Avx512,
    /// x86-64 with AVX2, BMI1, BMI2 and POPCNT.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly with SIMD128. Only a build for it has this kernel.
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// Any processor.
    Portable,
}

impl Kernel {
    /// Every kernel, the fastest first.
    pub const ALL: &[Self] = &[
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        #[cfg(target_feature = "simd128")]
        Self::Simd128,
        Self::Portable,
    ];

    /// The name that [`str::parse`] and `NQUEENS_KERNEL` take.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
        }
    }

    /// Whether this processor can run it.
    pub fn is_usable(self) -> bool {
        self.instructions().is_some()
    }

    /// Asks the processor. Nothing else in the crate does.
    pub(crate) fn instructions(self) -> Option<Instructions> {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => (Self::Avx2.is_usable()
                && has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2")
                && has!("avx512bitalg", "avx512vpopcntdq", "gfni"))
            .then_some(Instructions::Avx512(Detected(()))),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "popcnt").then_some(Instructions::Avx2(Detected(()))),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx512 | Self::Avx2 => None,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => Some(Instructions::Neon(Detected(()))),
            #[cfg(not(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")))]
            Self::Neon => None,
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => Some(Instructions::Simd128(Detected(()))),
            Self::Portable => Some(Instructions::Portable(Detected(()))),
        }
    }

    /// The kernel of a call that names none: the one in `NQUEENS_KERNEL` if this processor can run
    /// it, and otherwise the fastest usable one.
    pub fn chosen() -> Self {
        let forced = std::env::var("NQUEENS_KERNEL").ok().and_then(|name| name.parse().ok());
        forced.iter().chain(Self::ALL).copied().find(|kernel| kernel.is_usable()).unwrap_or(Self::Portable)
    }
}

/// A kernel that this processor can run. Code is chosen by a `match` on it with no catch-all arm, so that
/// a kernel without code does not compile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(Detected),
    #[cfg(target_arch = "x86_64")]
    Avx2(Detected),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Detected),
    #[cfg(target_feature = "simd128")]
    Simd128(Detected),
    Portable(Detected),
}

/// Only this file can make one, so an [`Instructions`] proves that the processor was asked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected(());

impl Instructions {
    pub(crate) fn kernel(self) -> Kernel {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Kernel::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Kernel::Avx2,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon(_) => Kernel::Neon,
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => Kernel::Simd128,
            Self::Portable(_) => Kernel::Portable,
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name("kernel", text, Self::ALL, Self::name)
    }
}
