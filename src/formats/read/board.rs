//! Board files.

use std::io::Read;

use super::draft::require_diagonals;
use super::grid::Grids;
use super::line::{Kind, next_kind};
use super::source::Source;
use super::{csplib, json, quote, wrong};
use crate::formats::Notation;
use crate::{Board, Error, Result};

/// Reads a grid, one of CSPLib's three formats, or the command's JSON, of at most
/// [`MAX_BYTES`](crate::text::MAX_BYTES). With `diagonals`, only so many of the file's excluded
/// diagonals count, from the first.
pub fn read_board(mut input: impl Read, diagonals: Option<usize>) -> Result<Board> {
    read(&mut Source::new(&mut input)?, diagonals)
}

fn read(source: &mut Source<'_>, diagonals: Option<usize>) -> Result<Board> {
    let (mut grids, mut board, mut last_title) = (Grids::default(), None, None);
    while let Some(kind) = next_kind(source)? {
        let line = source.line;
        match kind {
            Kind::Blank | Kind::Brackets => {}
            Kind::Grid => {
                grids.read_line(source, &mut |line, grid| match board.replace(grid) {
                    Some(_) => {
                        Err(wrong(line, "a second grid starts here, but a board file holds one board"))
                    }
                    None => Ok(()),
                })?;
                continue;
            }
            _ if board.is_some() || grids.require_closed().is_err() => {
                let place = if board.is_some() { "nothing after the grid" } else { "a row of the grid" };
                return Err(source.unexpected(place));
            }
            Kind::Title => last_title = Some((line, quote(source.ahead()?))),
            Kind::Size(size) | Kind::Number(size) if grids.stated.is_none() => {
                grids.stated = Some((line, size))
            }
            Kind::Csplib => {
                // Skipped as a title, a misspelt statement would change the board.
                if let Some((line, text)) =
                    last_title.filter(|(_, text)| text.contains('=') && text.contains('['))
                {
                    return Err(wrong(line, format!("{text} is no statement of a CSPLib file")));
                }
                return csplib::read(source, grids.stated, diagonals);
            }
            Kind::Json => return read_json(source, diagonals),
            Kind::Size(_) | Kind::Number(_) | Kind::Numbers | Kind::Svg => {
                return Err(source.unexpected("a board: a grid, a CSPLib file or JSON"));
            }
        }
        source.take_line()?;
    }
    grids.require_closed()?;
    match (board, last_title, grids.stated) {
        (Some(board), ..) => require_diagonals(diagonals, 0).map(|()| board),
        (_, Some((line, text)), _) => {
            Err(wrong(line, format!("no grid, CSPLib file or JSON follows {text}")))
        }
        (_, _, Some((line, size))) => Err(wrong(line, format!("n = {size} is given, but no board follows"))),
        _ => Err(Error::InvalidArgument("the file is empty: it holds no board".into())),
    }
}

fn read_json(source: &mut Source<'_>, diagonals: Option<usize>) -> Result<Board> {
    while source.accept(b"[")? {}
    let line = source.line;
    let document = json::read(source, Notation::default(), None)?;
    while source.accept(b"],")? {}
    if source.peek()?.is_some() {
        return Err(source.unexpected("nothing after the first board"));
    }
    let mut board = document.draft.board(line, diagonals)?;
    if let Some(mut solution) = document.solution {
        let (line, size) = (solution.line, board.size());
        if solution.len() != size as usize {
            return Err(wrong(line, format!("the solution has {} queens, but n = {size}", solution.len())));
        }
        let rows = solution.rows(document.draft.notation)?.map_err(|fault| wrong(line, fault))?;
        (0..).zip(rows).try_for_each(|(column, &row)| board.add_queen(row, column))?;
    }
    Ok(board)
}
