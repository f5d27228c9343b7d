//! The readers. Bytes become clean text (`decode`, `input`). `detect` settles the file's one form from
//! the `look` of its first lines. That form's module then reads the rest strictly, while `page` deals
//! with the titles, sizes and totals that may stand around any form.

mod brackets;
mod canvas;
mod chess;
mod complaint;
mod csplib;
mod decode;
mod detect;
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

pub use placement::{Placement, rows_of_queens};
pub use reader::{Reader, read_board, read_rows, read_solutions};
