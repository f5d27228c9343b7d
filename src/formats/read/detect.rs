//! Settles the form of a file from its first lines, and has that form's module read it.

use super::complaint::{quote, refuse, wrong};
use super::fen::FenReader;
use super::grid::GridReader;
use super::json::JsonReader;
use super::look::{Look, assignment, chess_name, fields, is_banner, is_bits, is_digits, look, ruler};
use super::page::Page;
use super::squares::QueenSquares;
use super::svg::SvgReader;
use super::{csplib, numbers};
use crate::Result;
use crate::formats::Form;

/// Consumes titles, comments, rules and a size. Says whether anything follows them.
pub(super) fn skip_heading(page: &mut Page) -> Result<bool> {
    let is_decoration = |text: &[u8]| matches!(look(text), Look::Blank | Look::Rule) || is_banner(text);
    while page.input.has_line()? {
        let (is_board, settings, text) = (page.is_board(), page.settings, page.input.ahead()?);
        match look(text) {
            Look::Blank if !text.contains(&b'\t') || !text.trim_ascii().is_empty() => {
                _ = page.input.take_line()?
            }
            // Above a grid, or with nothing below them, these may be its rows.
            _ if is_decoration(text) => {
                let mut lines = page.input.preview()?.split(|&byte| byte == b'\n').enumerate();
                match lines.find(|(_, text)| !is_decoration(text)).map(|(count, text)| (count, look(text))) {
                    None | Some((_, Look::Grid | Look::Brackets)) => return Ok(true),
                    Some((count, _)) => (0..count).try_for_each(|_| page.input.take_line().map(drop))?,
                }
            }
            look @ Look::Number(number) => {
                let preview = page.input.preview()?;
                // The least row, alone on its line, may be the solution of n = 1.
                let is_size = number != i64::from(settings.notation.first())
                    || is_board && settings.form != Some(Form::Lines)
                    || solid_lines(preview).nth(1).is_some_and(|(_, look)| look == Look::Grid);
                if is_bit_matrix(preview) || !is_size || !page.read_margin(look)? {
                    return Ok(true);
                }
            }
            look if !page.read_margin(look)? => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

/// Reads all that follows the heading.
pub(super) fn read_content(page: &mut Page) -> Result<()> {
    let (line, form) = (page.input.line, page.settings.form.map_or_else(|| infer(page), Ok)?);
    page.form = Some(form);
    match form {
        Form::Json => page.read(JsonReader),
        Form::Csplib if page.is_board() => csplib::read(page),
        Form::Csplib => Err(wrong(line, "expected a placement, but a CSPLib file states a board")),
        Form::Matrix if is_bit_matrix(page.input.preview()?) => page.read(GridReader::of_bits()),
        Form::Grid | Form::Marks => {
            if is_ruled_grid(page.input.preview()?) {
                while page.input.has_line()? && ruler(page.input.take_line()?).is_none() {}
            }
            GridReader::new(page).and_then(|reader| page.read(reader))
        }
        Form::Fen => page.read(FenReader),
        Form::Svg => page.read(SvgReader),
        Form::Chess => page.read(QueenSquares::of_chess()),
        Form::Lines | Form::Table | Form::Pairs | Form::Matrix | Form::Flat => {
            let has_caption = has_caption(page.input.preview()?);
            numbers::read(page, has_caption)
        }
    }
}

/// The form of the first lines. It is `Lines` for all numbers with separators, which `numbers` tells apart.
fn infer(page: &mut Page) -> Result<Form> {
    // Before the preview, so that JSON lines from a pipe are answered as they come.
    if look(page.input.ahead()?) == Look::Json {
        return Ok(Form::Json);
    }
    let (line, is_board, preview) = (page.input.line, page.is_board(), page.input.preview()?);
    let (text, look) = solid_lines(preview).next().unwrap_or((&[], Look::Grid));
    let starts_object = preview.iter().find(|byte| !b" \t\n[".contains(byte)) == Some(&b'{');
    Ok(match look {
        _ if is_bit_matrix(preview) => Form::Matrix,
        _ if starts_object && text.contains(&b':') => Form::Json,
        _ if is_ruled_grid(preview) => Form::Grid,
        _ if has_caption(preview) => Form::Lines,
        Look::Json => Form::Json,
        Look::Svg => Form::Svg,
        Look::Csplib => Form::Csplib,
        Look::Fen => Form::Fen,
        Look::Chess => Form::Chess,
        Look::Grid => Form::Grid,
        // Read as queens, a misspelt list of blocked squares would change the board.
        _ if is_board && assignment(text).is_some() => {
            refuse!(line, "{} is no statement of a CSPLib file", quote(text));
        }
        _ => Form::Lines,
    })
}

/// The lines that are more than blanks, rules and brackets.
fn solid_lines(text: &[u8]) -> impl Iterator<Item = (&[u8], Look)> {
    let lines = text.split(|&byte| byte == b'\n').map(|line| (line, look(line)));
    lines.filter(|(_, look)| !matches!(look, Look::Blank | Look::Rule | Look::Brackets))
}

/// Whether the first line, such as `x,y` or `id,q1,q2,q3,note`, names the columns of the numbers below it.
fn has_caption(preview: &[u8]) -> bool {
    let mut lines = solid_lines(preview);
    let (Some((text, look)), Some((_, Look::Numbers))) = (lines.next(), lines.next()) else { return false };
    ruler(text).is_some_and(|ruler| !ruler.is_numbers)
        || look == Look::Grid
            && fields(text).flatten().all(|&byte| byte.is_ascii_alphabetic() && byte != b'Q')
        || look == Look::Chess && fields(text).any(|field| chess_name(field).is_none())
}

/// Whether the first line numbers the columns of a grid. Its rows may all be empty, as `3,,,,` is.
fn is_ruled_grid(preview: &[u8]) -> bool {
    let is_empty_row = |text: &[u8]| text.ends_with(b",,") && fields(text).map(is_digits).eq([true]);
    let mut lines = solid_lines(preview).peekable();
    lines.next().is_some_and(|(text, _)| ruler(text).is_some())
        && lines.peek().is_some_and(|&(_, look)| look != Look::Numbers)
        && lines.any(|(text, look)| look == Look::Grid || is_empty_row(text))
}

/// Whether it starts with two rows of bits, so that `1000` is no size.
fn is_bit_matrix(preview: &[u8]) -> bool {
    let mut rows = solid_lines(preview).map(|(text, _)| text.trim_ascii());
    let (Some(a), Some(b)) = (rows.next(), rows.next()) else { return false };
    is_bits(a) && is_bits(b) && (a.len() == b.len() || a[0] == b'0')
}
