//! Boards and solutions as text: grids, lines of numbers, CSPLib's files, JSON and SVG.
//!
//! The readers recognise the format from the content. Each error names the line and the cause.
//! `docs/command.md` defines the formats.
//!
//! ```
//! let board = nqueens::text::read_board(&b"4\n.*..\n....\n....\n....\n"[..], None)?;
//! assert_eq!(nqueens::count(&board, &nqueens::Options::new())?, 1);
//! # Ok::<(), nqueens::Error>(())
//! ```

mod notation;
mod read;
mod write;

pub use notation::Notation;
pub use read::{Placement, read_board, read_solutions};
// For the command alone.
#[doc(hidden)]
pub use write::json_fields;
pub use write::{Format, Writer, svg};

/// The most text, in bytes, in a board file, and from one placement of a solution file to the next.
/// The numbers of a placement do not count towards it.
pub const MAX_BYTES: u64 = 64 << 20;

/// The largest board that is read or written as a grid.
pub const MAX_GRID_SIZE: u32 = 4096;

/// The most queens, blocked squares and excluded diagonals in one picture, over all its boards.
pub const MAX_SVG_PIECES: usize = 1_000_000;
