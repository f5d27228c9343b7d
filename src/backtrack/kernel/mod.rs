//! The block search's hot loop: one algorithm over a small vector trait, with a file for each instruction set.
#![allow(unsafe_code, reason = "vector instructions, and unchecked access to the blocks")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod expand;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

pub(super) use block::{Ahead, NodeBlock, SLACK};

use self::block::RowMask;
use crate::runtime::Instructions;
use crate::{Result, memory};

/// [`expand::expand`], built for one instruction set.
type Expand<L> = unsafe fn(&mut NodeBlock<L>, &mut NodeBlock<L>, &[Ahead], &mut [u16]) -> usize;

/// A mask for which every instruction set has a vector.
pub(super) trait Expandable: RowMask {
    fn expand_with(kernel: Instructions) -> Expand<Self>;
}

macro_rules! expandable {
    ($word:ty, $avx512:ident, $avx2:ident, $neon:ident, $simd128:ident, $portable:ident) => {
        impl Expandable for $word {
            fn expand_with(kernel: Instructions) -> Expand<Self> {
                match kernel {
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx512(_) => avx512::expand::<avx512::$avx512>,
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx2(_) => avx2::expand::<avx2::$avx2>,
                    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
                    Instructions::Neon(_) => expand::expand::<neon::$neon>,
                    #[cfg(target_feature = "simd128")]
                    Instructions::Simd128(_) => expand::expand::<simd128::$simd128>,
                    Instructions::Portable(_) => expand::expand::<portable::$portable>,
                }
            }
        }
    };
}

expandable!(u16, Avx512Narrow, Avx2Narrow, NeonNarrow, Simd128Narrow, PortableNarrow);
expandable!(u32, Avx512Wide, Avx2Wide, NeonWide, Simd128Wide, PortableWide);

/// Turns nodes into their children.
pub(super) struct Expander<L> {
    expand: Expand<L>,
    origins: Vec<u16>,
}

impl<L: Expandable> Expander<L> {
    pub(super) fn new(kernel: Instructions, block_size: usize) -> Result<Self> {
        Ok(Self { expand: L::expand_with(kernel), origins: memory::filled(0, block_size + SLACK)? })
    }

    /// Refills `children` from the next of `parents`, in order. It drops each child that leaves a row,
    /// or one of the columns `ahead`, with no square. Returns the number of children that it tried.
    pub(super) fn expand(
        &mut self,
        parents: &mut NodeBlock<L>,
        children: &mut NodeBlock<L>,
        ahead: &[Ahead],
    ) -> usize {
        // SAFETY: `expand_with` chose by an `Instructions`, which this processor can run.
        unsafe { (self.expand)(parents, children, ahead, &mut self.origins) }
    }
}

/// Runs `work`, built with the kernel's instructions if it is inlined.
#[inline(always)]
pub(super) fn with_instructions<T>(kernel: Instructions, work: impl FnOnce() -> T) -> T {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: both kernels include the features of the AVX2 one, and `kernel` proves that they are there.
        Instructions::Avx512(_) | Instructions::Avx2(_) => unsafe { avx2::run(work) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Instructions::Neon(_) => work(),
        #[cfg(target_feature = "simd128")]
        Instructions::Simd128(_) => work(),
        Instructions::Portable(_) => work(),
    }
}
