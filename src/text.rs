//! Boards and solutions as text: grids, lines of numbers, tables, pairs, FEN, CSPLib's files, JSON and SVG.
//!
//! A [`Reader`] recognises the [`Form`] from the content. Each error names the line and the cause.
//! `docs/files.md` defines the forms.
//!
//! ```
//! let board = nqueens::text::read_board(&b"4\n.*..\n....\n....\n....\n"[..], None)?;
//! assert_eq!(nqueens::count(&board, &nqueens::Options::new())?, 1);
//! # Ok::<(), nqueens::Error>(())
//! ```

pub use crate::formats::*;
