//! The hot loops: each written once over [`vector::Vector`], and compiled for each instruction set.
#![allow(unsafe_code, reason = "vector instructions")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod interleave;
pub(super) mod lists;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
pub(super) mod tables;
mod vector;

pub(super) use dispatch::{run, run_scalar};
pub(super) use interleave::{Interleave, PLANES};
pub(super) use vector::{Block, LANES, prefetch};
