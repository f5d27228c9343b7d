//! The readers. Bytes become clean text (`decode`, `source`); the look of a line (`line`) picks the
//! format; `board` and `solutions` gather what the formats hold.

mod board;
mod csplib;
mod decode;
mod draft;
mod grid;
mod json;
mod line;
mod placement;
mod solutions;
mod source;
mod svg;
mod token;

pub use board::read_board;
pub use placement::Placement;
pub use solutions::read_solutions;

use std::fmt::Display;

use crate::Error;

fn wrong(line: u64, cause: impl Display) -> Error {
    Error::InvalidArgument(format!("line {line}: {cause}"))
}

fn too_large(line: u64, cause: impl Display) -> Error {
    Error::TooLarge(format!("line {line}: {cause}"))
}

/// The start of some input, fit for a message.
fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]))
}
