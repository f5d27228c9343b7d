//! The hot loops: each written once over [`vector::Vector`], and compiled for each instruction set.
#![allow(unsafe_code, reason = "vector instructions")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod interleave;
pub(super) mod lists;
mod narrow;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod orders;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
mod slice;
mod squares;
mod sweep;
mod table;
mod vector;

pub(super) use dispatch::{run, run_scalar};
pub(super) use interleave::{Interleave, PLANES};
pub(super) use narrow::{Moves, Narrow};
pub(super) use orders::{OrderWord, WriteQueries};
pub(super) use slice::Slice;
pub(super) use squares::{Cell, SquaresRoom};
pub(super) use sweep::{Counters, Sweep};
pub(super) use table::{Block, IN_USE, LANES, SLOTS, Table};
pub(super) use vector::prefetch;
