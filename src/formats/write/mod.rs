//! The writers.

mod grid;
mod json;
mod numbers;
mod svg;

pub use json::json_fields;
pub use svg::svg;

use std::io::{self, Write};

use super::Notation;
use crate::{Board, Error, Result, memory};
use grid::Grid;
use numbers::Numbers;

/// How solutions are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of numbers for each.
    #[default]
    Lines,
    /// A grid for each, with blank lines between them.
    Grid,
    /// One picture of them all.
    Svg,
    /// One JSON object: the board, `solutions` and `complete`.
    Json,
    /// One JSON object: the board and its one `solution`, or `null`.
    JsonSingle,
}

/// Writes the solutions of a board as they come. It buffers, so end with [`Writer::finish`].
///
/// ```
/// use nqueens::text::{Format, Notation, Writer};
///
/// let mut text = Vec::new();
/// let notation = Notation::default().one_based(true);
/// let mut writer = Writer::new(&mut text, &nqueens::Board::new(4)?, Format::Lines, notation)?;
/// writer.write(&[1, 3, 0, 2])?;
/// writer.finish(true)?;
/// assert_eq!(text, b"2 4 1 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W: Write> {
    out: Buffer<W>,
    size: usize,
    count: u64,
    style: Style,
}

enum Style {
    Lines(Numbers),
    Json(Numbers),
    JsonSingle(Numbers),
    Grid(Grid),
    /// A picture states its size first, so its solutions wait for the end.
    Svg(Board, Vec<Vec<u32>>),
}

impl<W: Write> Writer<W> {
    /// Fails if the board is too large for the format.
    pub fn new(out: W, board: &Board, format: Format, notation: Notation) -> Result<Self> {
        let numbers = |separator| Numbers::new(board.size(), notation, separator);
        let style = match format {
            Format::Lines => Style::Lines(numbers(b' ')),
            Format::Json => Style::Json(numbers(b',')),
            Format::JsonSingle => Style::JsonSingle(numbers(b',')),
            Format::Grid => Style::Grid(Grid::new(board)?),
            Format::Svg => svg::require_room(board, 1).map(|()| Style::Svg(board.clone(), Vec::new()))?,
        };
        let opening = match format {
            Format::Json => format!("{{{},\"solutions\":[", json_fields(board, notation)),
            Format::JsonSingle => format!("{{{},\"solution\":", json_fields(board, notation)),
            _ => String::new(),
        };
        let mut bytes = memory::filled(0, opening.len() + 2 * CHUNK)?;
        bytes[..opening.len()].copy_from_slice(opening.as_bytes());
        let out = Buffer { out, bytes, length: opening.len() };
        Ok(Self { out, size: board.size() as usize, count: 0, style })
    }

    /// Writes a solution: the row of each column. Errors that are not the output's hold an [`Error`].
    #[inline]
    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        if rows.len() != self.size {
            return Err(misfit());
        }
        let (out, is_first) = (&mut self.out, self.count == 0);
        match &mut self.style {
            Style::Lines(numbers) => numbers.write(rows, b'\n', out)?,
            Style::Json(numbers) => {
                out.push(if is_first { b"\n[" } else { b",\n[" })?;
                numbers.write(rows, b']', out)?;
            }
            Style::JsonSingle(numbers) if is_first => {
                out.push(b"[")?;
                numbers.write(rows, b']', out)?;
            }
            Style::JsonSingle(_) => {
                return Err(io::Error::other(Error::InvalidArgument(
                    "this format holds one solution".into(),
                )));
            }
            Style::Grid(grid) => {
                out.push(if is_first { b"" } else { b"\n" })?;
                grid.write(rows, out)?;
            }
            Style::Svg(board, solutions) => {
                let held = svg::require_room(board, solutions.len() + 1);
                held.and_then(|()| memory::push(solutions, rows.to_vec())).map_err(io::Error::other)?;
            }
        }
        self.count += 1;
        // Between solutions, so that whoever reads along sees whole lines.
        if self.out.length >= CHUNK { self.out.drain() } else { Ok(()) }
    }

    /// Passes on the solutions so far, unless they are for a picture.
    pub fn flush(&mut self) -> io::Result<()> {
        // JSON's opening waits for a solution, so that a search that is refused leaves no text.
        if self.count > 0 { self.out.drain() } else { Ok(()) }
    }

    /// Ends the text. `is_complete` says whether the board has no other solutions; JSON records it.
    pub fn finish(mut self, is_complete: bool) -> io::Result<()> {
        let ending = match &self.style {
            Style::Lines(_) | Style::Grid(_) => String::new(),
            Style::Json(_) => format!("\n],\"complete\":{is_complete}}}\n"),
            Style::JsonSingle(_) => if self.count == 0 { "null}\n" } else { "}\n" }.into(),
            Style::Svg(board, solutions) => svg(board, solutions).map_err(io::Error::other)?,
        };
        ending.as_bytes().chunks(CHUNK).try_for_each(|chunk| self.out.push(chunk))?;
        self.out.drain()
    }
}

fn misfit() -> io::Error {
    io::Error::other(misfit_error())
}

fn misfit_error() -> Error {
    Error::InvalidArgument("a solution needs a row on the board for each column".into())
}

/// The buffer is passed on once it holds this much, and no single request for room is larger.
const CHUNK: usize = 64 << 10;

/// Unlike `BufWriter`, it lends its room, so that numbers are formatted in place.
struct Buffer<W> {
    out: W,
    bytes: Vec<u8>,
    length: usize,
}

impl<W: Write> Buffer<W> {
    /// At least `wanted` bytes past the text. The caller adds what it uses to `length`.
    #[inline]
    fn room(&mut self, wanted: usize) -> io::Result<&mut [u8]> {
        if self.bytes.len() - self.length < wanted {
            self.drain()?;
        }
        Ok(&mut self.bytes[self.length..])
    }

    #[inline]
    fn push(&mut self, text: &[u8]) -> io::Result<()> {
        self.room(text.len())?[..text.len()].copy_from_slice(text);
        self.length += text.len();
        Ok(())
    }

    fn drain(&mut self) -> io::Result<()> {
        self.out.write_all(&self.bytes[..std::mem::take(&mut self.length)])?;
        self.out.flush()
    }
}
