//! The sweep's hot loop: one algorithm over a small vector trait, with a file for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod expand;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;

pub(super) use block::{Ahead, Block, SLACK};

use crate::{Kernel, Result, memory};

/// [`expand::expand`], built for one instruction set.
type Expand<L> = unsafe fn(&mut Block<L>, &mut Block<L>, &[Ahead], &mut [u16]) -> usize;

/// The word that holds one node's set of rows.
pub(super) trait Lane: Copy + Default + Send + Into<u32> + 'static {
    const BITS: usize;

    fn narrow(wide: u32) -> Self;
    fn expand_with(kernel: Kernel) -> Expand<Self>;
}

macro_rules! lane {
    ($word:ty, $vector:ident) => {
        impl Lane for $word {
            const BITS: usize = Self::BITS as usize;

            #[inline(always)]
            fn narrow(wide: u32) -> Self {
                wide as Self
            }

            fn expand_with(kernel: Kernel) -> Expand<Self> {
                match kernel {
                    #[cfg(target_arch = "x86_64")]
                    Kernel::Avx512 if kernel.is_usable() => avx512::expand::<avx512::$vector>,
                    #[cfg(target_arch = "x86_64")]
                    Kernel::Avx2 if kernel.is_usable() => avx2::expand::<avx2::$vector>,
                    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
                    Kernel::Neon => expand::expand::<neon::$vector>,
                    _ => expand::expand::<portable::$vector>,
                }
            }
        }
    };
}

lane!(u16, Narrow);
lane!(u32, Wide);

/// Turns nodes into their children.
pub(super) struct Expander<L> {
    expand: Expand<L>,
    origins: Vec<u16>,
}

impl<L: Lane> Expander<L> {
    pub(super) fn new(kernel: Kernel, block_size: usize) -> Result<Self> {
        Ok(Self { expand: L::expand_with(kernel), origins: memory::filled(0, block_size + SLACK)? })
    }

    /// Refills `children` from the next of `parents`, in order. It drops each child that leaves a row,
    /// or one of the columns `ahead`, with no square. Returns the number of children that it tried.
    pub(super) fn expand(
        &mut self,
        parents: &mut Block<L>,
        children: &mut Block<L>,
        ahead: &[Ahead],
    ) -> usize {
        // SAFETY: `expand_with` chose code that this processor can run.
        unsafe { (self.expand)(parents, children, ahead, &mut self.origins) }
    }
}

/// Runs `work`, built with the kernel's instructions for counting and finding bits if it is inlined.
#[inline(always)]
pub(super) fn with_bit_instructions<T>(kernel: Kernel, work: impl FnOnce() -> T) -> T {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: both kernels include the features of the AVX2 one, and the guard finds them.
        Kernel::Avx512 | Kernel::Avx2 if Kernel::Avx2.is_usable() => unsafe { avx2::run(work) },
        _ => work(),
    }
}
