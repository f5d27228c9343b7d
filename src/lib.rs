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

// Unit tests share the integration tests' helpers, which name the crate.
#[cfg(test)]
extern crate self as nqueens;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

mod board;
mod count;
mod error;
mod ffi;
mod job;
pub mod long;
mod memory;
mod options;
mod reference;
mod search;
pub mod text;

pub use board::{Board, Diagonal, Square, Violation, check};
pub use count::{Device, DeviceKind, Fundamental, Kernel, Plan, count, count_fundamental, devices};
pub use error::{Error, Result, Stop};
pub use job::{Cancel, default_threads};
pub use options::{Backend, Method, Options};
pub use search::{Cursor, Listing, find, list};

/// The library's version, as `major.minor.patch`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
