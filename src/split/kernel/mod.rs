//! The hot loops: each written once over [`vector::Vector`], and compiled for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod combine;
mod narrow;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
mod sweep;
mod table;
mod vector;

pub(super) use combine::Place;
pub(super) use narrow::{Moves, WIDTH_STEP};
pub(super) use sweep::{ENTRIES, Fan, MAX_TAIL, MIN_TAIL, Records};
pub(super) use table::{Block, LANES, SLOTS, Table};

use crate::Result;
use crate::runtime::Instructions;

type Sweep = fn(&Table, &Records, &[std::ops::Range<usize>; 3], &mut [Block]);

/// One instruction set's loops. The files that hold the generic versions say what each does.
#[allow(clippy::type_complexity, reason = "each signature is used once")]
pub(super) struct Routines {
    pub(super) expand: fn(&Table, &[[u8; 2]], &mut Table) -> Result<()>,
    pub(super) narrow: fn(&Table, &[u8], &[u8], &mut Table, &mut Moves) -> Result<()>,
    pub(super) sweep: Sweep,
    /// For tables whose upper 32 lanes are empty.
    pub(super) sweep_half: Sweep,
    pub(super) collect: fn(&mut [Block], &[Place], [&mut [Block]; 2]) -> bool,
    pub(super) transpose: fn(&mut [Block]),
    pub(super) dot: fn(&mut [Block], &[Place], [&[Block]; 2], &[Block; 2]) -> (u64, bool),
}

impl Routines {
    pub(super) fn of(instructions: Instructions) -> &'static Self {
        match instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => &avx512::ROUTINES,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => &avx2::ROUTINES,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Instructions::Neon(_) => &neon::ROUTINES,
            Instructions::Portable(_) => &portable::ROUTINES,
        }
    }
}

/// Defines `ROUTINES` over vector types of 64 and of 32 lanes. `narrow` keeps `$group` vectors in registers.
macro_rules! routines {
    ($vector:ty, $half:ty, $group:literal, #[$features:meta]) => {
        pub(super) static ROUTINES: super::Routines = {
            use super::{Block, Moves, Place, Records, Table, combine, narrow, sweep};
            use crate::Result;
            use std::ops::Range;
            super::Routines {
                expand: super::routines!(@one expand #[$features] narrow::expand::<$vector>,
                    (diagonals: &Table, cells: &[[u8; 2]], out: &mut Table) -> Result<()>),
                narrow: super::routines!(@one narrow #[$features] narrow::narrow::<$vector, $group>,
                    (parent: &Table, by: &[u8], keep: &[u8], child: &mut Table, moves: &mut Moves) -> Result<()>),
                sweep: super::routines!(@one sweep #[$features] sweep::sweep::<$vector>,
                    (table: &Table, records: &Records, ranges: &[Range<usize>; 3], counts: &mut [Block]) -> ()),
                sweep_half: super::routines!(@one sweep_half #[$features] sweep::sweep::<$half>,
                    (table: &Table, records: &Records, ranges: &[Range<usize>; 3], counts: &mut [Block]) -> ()),
                collect: super::routines!(@one collect #[$features] combine::collect::<$vector>,
                    (counts: &mut [Block], places: &[Place], stored: [&mut [Block]; 2]) -> bool),
                transpose: super::routines!(@one transpose #[$features] combine::transpose::<$vector>,
                    (squares: &mut [Block]) -> ()),
                dot: super::routines!(@one dot #[$features] combine::dot::<$vector>,
                    (counts: &mut [Block], places: &[Place], stored: [&[Block]; 2], weights: &[Block; 2]) -> (u64, bool)),
            }
        };
    };
    (@one $routine:ident #[$features:meta] $generic:expr, ($($name:ident: $type:ty),*) -> $output:ty) => {{
        #[$features]
        unsafe fn $routine($($name: $type),*) -> $output {
            $generic($($name),*)
        }
        // SAFETY: only `Routines::of` hands this out, after it has found the features on this processor.
        |$($name),*| unsafe { $routine($($name),*) }
    }};
}
use routines;
