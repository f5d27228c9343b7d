//! The hot loops: each written once over [`vector::Vector`], and compiled for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod combine;
mod narrow;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
mod sweep;
mod table;
mod vector;

pub use choice::Kernel;
pub(super) use combine::Place;
pub(super) use narrow::{Moves, WIDTH_STEP};
pub(super) use sweep::{MAX_TAIL, Records};
pub(super) use table::{Block, LANES, SLOTS, Table};

use crate::Result;

/// One instruction set's loops. The files that hold the generic versions say what each does.
#[allow(clippy::type_complexity, reason = "each signature is used once")]
pub(super) struct Routines {
    pub(super) expand: fn(&Table, &[[u16; 2]], &mut Table) -> Result<()>,
    pub(super) narrow: fn(&Table, &[u16], &[u16], &mut Table, &mut Moves) -> Result<()>,
    pub(super) sweep: fn(&Table, &Records, std::ops::Range<usize>, &mut [Block]),
    pub(super) collect: fn(&[Block], &[Place], &mut [Block], &mut [Block]),
    pub(super) transpose: fn(&mut [Block]),
    pub(super) dot: fn(&[Block], &[Place], &[Block], &[Block; 2]) -> u64,
    pub(super) clear: fn(&mut [Block], &[Place], &mut Vec<(Place, usize)>) -> Result<()>,
}

impl Routines {
    /// The loops of `kernel`, or the portable ones if this processor cannot run it.
    pub(super) fn of(kernel: Kernel) -> &'static Self {
        match kernel {
            _ if !kernel.is_usable() => &portable::ROUTINES,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => &avx512::ROUTINES,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => &avx2::ROUTINES,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kernel::Neon => &neon::ROUTINES,
            _ => &portable::ROUTINES,
        }
    }
}

/// Defines `ROUTINES` over a 64-lane vector type. `narrow` keeps `$group` vectors in registers.
macro_rules! routines {
    ($vector:ty, $group:literal, #[$features:meta]) => {
        pub(super) static ROUTINES: super::Routines = {
            use super::{Block, Moves, Place, Records, Table, combine, narrow, sweep};
            use crate::Result;
            use std::ops::Range;
            super::Routines {
                expand: super::routines!(@one #[$features] narrow::expand::<$vector>,
                    (diagonals: &Table, cells: &[[u16; 2]], out: &mut Table) -> Result<()>),
                narrow: super::routines!(@one #[$features] narrow::narrow::<$vector, $group>,
                    (parent: &Table, by: &[u16], keep: &[u16], child: &mut Table, moves: &mut Moves) -> Result<()>),
                sweep: super::routines!(@one #[$features] sweep::sweep::<$vector>,
                    (table: &Table, records: &Records, range: Range<usize>, counts: &mut [Block]) -> ()),
                collect: super::routines!(@one #[$features] combine::collect::<$vector>,
                    (counts: &[Block], places: &[Place], low: &mut [Block], high: &mut [Block]) -> ()),
                transpose: super::routines!(@one #[$features] combine::transpose::<$vector>,
                    (squares: &mut [Block]) -> ()),
                dot: super::routines!(@one #[$features] combine::dot::<$vector>,
                    (counts: &[Block], places: &[Place], stored: &[Block], weights: &[Block; 2]) -> u64),
                clear: super::routines!(@one #[$features] combine::clear::<$vector>,
                    (counts: &mut [Block], places: &[Place], full: &mut Vec<(Place, usize)>) -> Result<()>),
            }
        };
    };
    (@one #[$features:meta] $generic:expr, ($($name:ident: $type:ty),*) -> $output:ty) => {{
        #[$features]
        unsafe fn compiled($($name: $type),*) -> $output {
            $generic($($name),*)
        }
        // SAFETY: only `Routines::of` hands this out, after it has found the features on this processor.
        |$($name),*| unsafe { compiled($($name),*) }
    }};
}
use routines;
