//! Solution files.

use std::io::Read;

use super::draft::plain_board;
use super::grid::Grids;
use super::json::{self, Document};
use super::line::{Kind, is_separator, next_kind};
use super::placement::{Numbers, Placement, arrange};
use super::source::Source;
use super::{quote, svg, wrong};
use crate::formats::Notation;
use crate::{Board, Error, Result};

/// Hands each placement of a file to `visit`, until that fails: lines of numbers, grids, or the JSON or
/// SVG of a [`Writer`](crate::text::Writer). JSON's own numbering comes before `notation`.
///
/// The file is read as a stream, and may have any length.
pub fn read_solutions(
    mut input: impl Read,
    notation: Notation,
    mut visit: impl FnMut(Placement<'_>) -> Result<()>,
) -> Result<()> {
    let sink = Sink { notation, visit: &mut visit, count: 0 };
    let reader =
        Reader { sink, grids: Grids::default(), numbers: Numbers::default(), depth: 0, stated: None };
    reader.read(&mut Source::new(&mut input)?)
}

struct Sink<'a> {
    notation: Notation,
    visit: &'a mut dyn FnMut(Placement<'_>) -> Result<()>,
    count: u64,
}

impl Sink<'_> {
    fn numbers(&mut self, numbers: &mut Numbers, board: Option<&Board>, notation: Notation) -> Result<()> {
        self.count += 1;
        (self.visit)(Placement { line: numbers.line, rows: numbers.rows(notation)?, board, notation })
    }

    fn drawn(&mut self, line: u64, board: &Board) -> Result<()> {
        self.count += 1;
        let rows = arrange(board.size(), board.queens().iter().copied(), self.notation)?;
        let rows = rows.as_deref().map_err(String::clone);
        (self.visit)(Placement { line, rows, board: None, notation: self.notation })
    }

    fn document(&mut self, document: &mut Document, line: u64) -> Result<()> {
        let Document { draft, solution, solutions } = document;
        let board = draft.board(line, None)?;
        let mut all = solution.take().into_iter().chain(solutions.drain(..));
        all.try_for_each(|mut numbers| self.numbers(&mut numbers, Some(&board), draft.notation))
    }
}

struct Reader<'a> {
    sink: Sink<'a>,
    grids: Grids,
    numbers: Numbers,
    /// The open brackets. Inside them, a placement may run over several lines.
    depth: u64,
    /// The plain board of the size that a line above has stated.
    stated: Option<Board>,
}

impl Reader<'_> {
    fn read(mut self, source: &mut Source<'_>) -> Result<()> {
        // Prose below a placement must be a grid's title, or it may be a damaged solution.
        let mut stray_title: Option<Error> = None;
        while let Some(kind) = next_kind(source)? {
            let (line, count) = (source.line, self.sink.count);
            if !matches!(kind, Kind::Blank | Kind::Brackets | Kind::Grid) {
                self.grids.require_closed()?;
            }
            match kind {
                Kind::Blank => drop(source.take_line()?),
                Kind::Brackets => self.read_numbers(source)?,
                Kind::Number(_) if self.depth > 0 => self.read_numbers(source)?,
                Kind::Title if self.numbers.len() == 0 => {
                    let text = quote(source.take_line()?);
                    if count > 0 && stray_title.is_none() {
                        stray_title = Some(wrong(line, format!("{text} is no placement")));
                    }
                }
                Kind::Number(number) if number == i64::from(self.sink.notation.first()) => {
                    self.read_numbers(source)?;
                }
                Kind::Size(size) | Kind::Number(size) if self.grids.stated.is_none() => {
                    self.stated = Some(plain_board(line, size)?);
                    self.grids.stated = Some((line, size));
                    source.take_line()?;
                }
                Kind::Number(_) | Kind::Numbers => {
                    stray_title.take().map_or(Ok(()), Err)?;
                    self.read_numbers(source)?;
                }
                _ if self.numbers.len() > 0 => return Err(source.unexpected("a number or a closing bracket")),
                Kind::Grid => {
                    stray_title = None;
                    self.grids.read_line(source, &mut |line, board| self.sink.drawn(line, &board))?;
                }
                Kind::Svg => svg::read(source, &mut |line, board| self.sink.drawn(line, &board))?,
                Kind::Json => {
                    while source.accept(b"[,")? {}
                    let notation = self.sink.notation;
                    let mut drain = |document: &mut Document| self.sink.document(document, line);
                    let mut document = json::read(source, notation, Some(&mut drain))?;
                    drain(&mut document)?;
                    source.accept(b",")?;
                }
                Kind::Title | Kind::Size(_) | Kind::Csplib => return Err(source.unexpected("a placement")),
            }
            if self.sink.count > count {
                source.renew();
            }
        }
        self.grids.require_closed()?;
        if self.numbers.len() > 0 {
            return Err(wrong(self.numbers.line, "a bracket is not closed before the file ends"));
        }
        if let Some((line, size)) = self.grids.stated {
            return Err(wrong(line, format!("n = {size} is given, but no placement follows")));
        }
        stray_title.map_or(Ok(()), Err)
    }

    /// Reads a line of numbers and brackets.
    fn read_numbers(&mut self, source: &mut Source<'_>) -> Result<()> {
        let mut commas = 0;
        loop {
            match source.peek()? {
                Some(b' ') => {}
                None | Some(b'\n') => {
                    source.bump();
                    return if self.depth == 0 { self.end_placement() } else { Ok(()) };
                }
                Some(b',' | b';') => commas += 1,
                Some(b'[' | b'(' | b'{') if self.numbers.len() == 0 => self.depth += 1,
                Some(b']' | b')' | b'}') if self.depth > 0 || self.numbers.len() == 0 => {
                    self.depth = self.depth.saturating_sub(1);
                    self.end_placement()?;
                }
                Some(byte) if is_separator(byte) => {}
                Some(_) => {
                    if self.numbers.len() == 0 {
                        self.numbers.line = source.line;
                    } else if commas > 1 {
                        return Err(wrong(source.line, "a number is missing between two commas"));
                    }
                    commas = 0;
                    self.numbers.renew(source);
                    self.numbers.push(source.integer()?, source.line)?;
                    continue;
                }
            }
            source.bump();
        }
    }

    fn end_placement(&mut self) -> Result<()> {
        let length = self.numbers.len();
        if length == 0 {
            return Ok(());
        }
        if let Some((line, size)) = self.grids.stated.take().filter(|&(_, size)| size != length as i64) {
            let cause = format!("this placement has {length} queens, but line {line} gives n = {size}");
            return Err(wrong(self.numbers.line, cause));
        }
        self.sink.numbers(&mut self.numbers, self.stated.as_ref(), self.sink.notation)?;
        self.numbers.clear();
        Ok(())
    }
}
