//! Counts, lists, completes and checks N-Queens placements.
//!
//! A solution is the row of each column's queen, counted from 0.
//!
//! ```
//! use nqueens::{Board, Options};
//!
//! let mut board = Board::new(8)?;
//! assert_eq!(nqueens::count(&board, &Options::new())?, 92);
//!
//! board.add_queen(3, 3)?;
//! board.add_queen(4, 1)?;
//! assert_eq!(nqueens::count(&board, &Options::new())?, 2);
//! # Ok::<(), nqueens::Error>(())
//! ```

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "some code serves C and GPUs alone")
)]

// Unit tests share the integration tests' helpers, which name the crate.
#[cfg(test)]
extern crate self as nqueens;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

mod api;
mod audit;
mod backtrack;
mod board;
mod campaign;
mod classic;
mod complete;
#[cfg(not(target_family = "wasm"))]
mod ffi;
mod formats;
mod journal;
pub mod long;
mod plan;
mod runtime;
mod split;
pub mod text;

pub use api::*;
pub use backtrack::Listing;
pub use board::{Board, Checker, Diagonal, Square, Violation, check};
pub use campaign::Fundamental;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use campaign::tuning;
pub use plan::Plan;
pub use runtime::{
    Backend, Cancel, Error, JoinKind, Kernel, Method, Options, Result, Stop, default_memory_limit,
    default_threads,
};
#[cfg(not(target_family = "wasm"))]
pub use split::{Device, DeviceKind, devices};

use runtime::memory;

/// The library's version, as `major.minor.patch`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
