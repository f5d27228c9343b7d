//! Solutions in any format, as they come.

use std::io::{self, Write};

use serde_json::Value;

use super::buffer::{PORTION, TextBuffer};
use super::grid::GridText;
use super::json::json_fields;
use super::misfit::misfit;
use super::numbers::Digits;
use super::svg::{require_room, svg};
use crate::formats::Notation;
use crate::{Board, Error, Result, memory};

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
    out: TextBuffer<W>,
    size: usize,
    count: u64,
    encoder: Encoder,
    /// The members that end JSON's object, each after a comma.
    postscript: String,
}

enum Encoder {
    Lines(Digits),
    Json(Digits),
    JsonSingle(Digits),
    Grid(GridText),
    /// A picture states its size first, so its solutions wait for the end.
    Svg(Board, Vec<Vec<u32>>),
}

impl<W: Write> Writer<W> {
    /// Fails if the board is too large for the format.
    pub fn new(out: W, board: &Board, format: Format, notation: Notation) -> Result<Self> {
        let numbers = |separator| Digits::new(board.size(), notation, separator);
        let encoder = match format {
            Format::Lines => Encoder::Lines(numbers(b' ')),
            Format::Json => Encoder::Json(numbers(b',')),
            Format::JsonSingle => Encoder::JsonSingle(numbers(b',')),
            Format::Grid => Encoder::Grid(GridText::new(board)?),
            Format::Svg => require_room(board, 1).map(|()| Encoder::Svg(board.clone(), Vec::new()))?,
        };
        let opening = match format {
            Format::Json => format!("{{{},\"solutions\":[", json_fields(board, notation)),
            Format::JsonSingle => format!("{{{},\"solution\":", json_fields(board, notation)),
            _ => String::new(),
        };
        let mut bytes = memory::filled(0, opening.len() + 2 * PORTION)?;
        bytes[..opening.len()].copy_from_slice(opening.as_bytes());
        let out = TextBuffer { out, bytes, length: opening.len() };
        Ok(Self { out, size: board.size() as usize, count: 0, encoder, postscript: String::new() })
    }

    /// Fails if the format cannot hold so many solutions.
    pub fn require_room(&self, solutions: u64) -> Result<()> {
        match &self.encoder {
            Encoder::Svg(board, _) => require_room(board, solutions.try_into().unwrap_or(usize::MAX)),
            _ => Ok(()),
        }
    }

    /// Adds a number, such as a seed, to JSON's object, as a string. The other formats leave it out.
    pub fn state(&mut self, key: &str, number: u128) {
        self.postscript += &format!(",{}:\"{number}\"", Value::from(key));
    }

    /// Writes a solution: the row of each column. Errors that are not the output's hold an [`Error`].
    #[inline]
    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        if rows.len() != self.size {
            return Err(misfit());
        }
        let (out, is_first) = (&mut self.out, self.count == 0);
        match &mut self.encoder {
            Encoder::Lines(numbers) => numbers.write(rows, b'\n', out)?,
            Encoder::Json(numbers) => {
                out.push(if is_first { b"\n[" } else { b",\n[" })?;
                numbers.write(rows, b']', out)?;
            }
            Encoder::JsonSingle(numbers) if is_first => {
                out.push(b"[")?;
                numbers.write(rows, b']', out)?;
            }
            Encoder::JsonSingle(_) => {
                return Err(io::Error::other(Error::InvalidArgument(
                    "this format holds one solution".into(),
                )));
            }
            Encoder::Grid(grid) => {
                out.push(if is_first { b"" } else { b"\n" })?;
                grid.write(rows, out)?;
            }
            Encoder::Svg(board, solutions) => {
                let held = require_room(board, solutions.len() + 1);
                held.and_then(|()| memory::push(solutions, rows.to_vec())).map_err(io::Error::other)?;
            }
        }
        self.count += 1;
        // Between solutions, so that whoever reads along sees whole lines.
        if self.out.length >= PORTION { self.out.drain() } else { Ok(()) }
    }

    /// Passes on the solutions so far, unless they are for a picture.
    pub fn flush(&mut self) -> io::Result<()> {
        // JSON's opening waits for a solution, so that a search that is refused leaves no text.
        if self.count > 0 { self.out.drain() } else { Ok(()) }
    }

    /// Ends the text. `is_complete` says whether the board has no other solutions; JSON states it.
    pub fn finish(mut self, is_complete: bool) -> io::Result<()> {
        let postscript = &self.postscript;
        let ending = match &self.encoder {
            Encoder::Lines(_) | Encoder::Grid(_) => String::new(),
            Encoder::Json(_) => format!("\n],\"complete\":{is_complete}{postscript}}}\n"),
            Encoder::JsonSingle(_) if self.count == 0 => format!("null{postscript}}}\n"),
            Encoder::JsonSingle(_) => format!("{postscript}}}\n"),
            Encoder::Svg(board, solutions) => svg(board, solutions).map_err(io::Error::other)?,
        };
        ending.as_bytes().chunks(PORTION).try_for_each(|part| self.out.push(part))?;
        self.out.drain()
    }
}
