//! The readers. `input` turns bytes into plain text. `detect` settles the file's one form from the `look`
//! of its first lines, and that form's module reads the rest strictly. `page` deals with the titles, sizes
//! and totals that may stand around any form, and `doubt` refuses what may mean something else.

mod brackets;
mod canvas;
mod complaint;
mod csplib;
mod detect;
mod doubt;
mod draft;
mod fen;
mod grid;
mod input;
mod json;
mod look;
mod numbers;
mod page;
mod placement;
mod reader;
mod squares;
mod svg;
mod tokens;
mod typography;

pub use placement::{Placement, rows_of_queens};
pub use reader::{Reader, read_board, read_rows, read_solutions};
