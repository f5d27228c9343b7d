//! Which instruction set runs.

use std::str::FromStr;

use crate::options::by_name;
use crate::{Error, Options, Result};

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
    /// Any processor.
    Portable,
}

impl Kernel {
    /// Every kernel, the fastest first.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The name that [`str::parse`] and `NQUEENS_KERNEL` take.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    /// Whether this processor can run it.
    pub fn is_usable(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_usable()
                    && has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2")
                    && has!("avx512bitalg", "avx512vpopcntdq", "gfni")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "popcnt"),
            Self::Neon => {
                cfg!(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))
            }
            other => other == Self::Portable,
        }
    }

    /// The kernel of a call that names none: the one in `NQUEENS_KERNEL` if this processor can run
    /// it, and otherwise the fastest usable one.
    pub fn chosen() -> Self {
        let forced = std::env::var("NQUEENS_KERNEL").ok().and_then(|name| name.parse().ok());
        forced.iter().chain(Self::ALL).copied().find(|kernel| kernel.is_usable()).unwrap_or(Self::Portable)
    }

    /// The kernel of a call. It is always usable.
    pub(crate) fn of(options: &Options) -> Result<Self> {
        match options.kernel {
            None => Ok(Self::chosen()),
            Some(kernel) if kernel.is_usable() => Ok(kernel),
            Some(kernel) => {
                Err(Error::Unsupported(format!("this processor cannot run the {} kernel", kernel.name())))
            }
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name("kernel", text, Self::ALL, Self::name)
    }
}
