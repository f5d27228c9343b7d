//! What a line holds, judged by its look.

use super::source::Source;
use super::{csplib, grid};
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing, a comment, or a rule such as `+---+`.
    Blank,
    /// Brackets alone.
    Brackets,
    /// Prose.
    Title,
    /// `n = 8`.
    Size(i64),
    /// A number alone: a size, or a solution of n = 1.
    Number(i64),
    Numbers,
    Grid,
    Csplib,
    Json,
    Svg,
}

/// Whether it may stand between cells or numbers.
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'')
}

pub(super) fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// The kind of the next line, which stays unread, or `None` at the end of the input.
pub(super) fn next_kind(source: &mut Source<'_>) -> Result<Option<Kind>> {
    while source.peek()? == Some(b'\n') {
        source.bump();
    }
    if source.peek()?.is_none() {
        return Ok(None);
    }
    source.ahead().map(kind).map(Some)
}

fn kind(line: &[u8]) -> Kind {
    let line = line.trim_ascii();
    // The common case, which must be quick. Prose cannot start with three numbers.
    let mut spaced = line.splitn(4, |&byte| byte == b' ');
    if (0..3).all(|_| spaced.next().is_some_and(is_number)) {
        return Kind::Numbers;
    }
    if is_comment(line) || line.iter().all(|&byte| is_separator(byte) || b"-=+_~".contains(&byte)) {
        return Kind::Blank;
    }
    let fields =
        || line.split(|&byte| is_separator(byte) || is_bracket(byte)).filter(|field| !field.is_empty());
    let mut solid = line.iter().filter(|byte| !b" \t[".contains(byte));
    // Braces round numbers or cells are a list, as in C.
    if solid.next() == Some(&b'{') && (line.contains(&b':') || matches!(solid.next(), None | Some(b'}'))) {
        return Kind::Json;
    }
    if line.starts_with(b"<") {
        return Kind::Svg;
    }
    let Some(first) = fields().next() else { return Kind::Brackets };

    if let Some(size) = stated_size(line) {
        return Kind::Size(size);
    }
    if csplib::starts_statement(line) {
        return Kind::Csplib;
    }
    let numbers = fields().filter(|field| is_number(field)).count();
    if has_word(line) {
        // A damaged solution must not pass for a title, or it would go unchecked.
        let mut run = 0;
        let has_run = fields().any(|field| {
            run = if is_number(field) { run + 1 } else { 0 };
            run == 3
        });
        if has_run || is_number(first) && numbers >= 3 {
            return Kind::Numbers;
        }
        return if line.starts_with(b"#") { Kind::Blank } else { Kind::Title };
    }
    match parse(first).filter(|_| fields().count() == 1 && !line.iter().copied().any(is_bracket)) {
        Some(number) => Kind::Number(number),
        None if is_size_caption(line) => Kind::Title,
        None if matches!(first[0], b'0'..=b'9' | b'-' | b'+') && !line.contains(&b'Q') => Kind::Numbers,
        None if numbers > line.iter().filter(|&&byte| grid::is_cell(byte)).count() => Kind::Numbers,
        None => Kind::Grid,
    }
}

/// Whether it is a comment or a Markdown fence. `#` is also a cell, and starts a spreadsheet's `#REF!`.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let is_text = || has_word(line) || line.iter().any(u8::is_ascii_digit);
    [&b"//"[..], b"$", b"```"].iter().any(|mark| line.starts_with(mark))
        || line.starts_with(b"# ") && is_text()
}

fn is_number(field: &[u8]) -> bool {
    !field.is_empty() && field.iter().all(u8::is_ascii_digit)
}

fn parse(field: &[u8]) -> Option<i64> {
    str::from_utf8(field).ok().filter(|text| text.len() <= 18)?.parse().ok()
}

/// Whether it has two letters in a row that are no cells, and is no row of a grid with a slip in it.
fn has_word(line: &[u8]) -> bool {
    let is_letter = |byte: u8| (byte.is_ascii_alphabetic() || !byte.is_ascii()) && !grid::is_cell(byte);
    let letters = line.iter().filter(|&&byte| is_letter(byte)).count();
    let dots = line.iter().filter(|&&byte| byte == b'.').count();
    let start = line.iter().take_while(|&&byte| grid::is_cell(byte) || is_separator(byte));
    let starts_as_row = start.filter(|&&byte| byte == b'.').count() >= 2;
    !starts_as_row && letters > dots && line.windows(2).any(|pair| is_letter(pair[0]) && is_letter(pair[1]))
}

/// `8x8`.
fn is_size_caption(line: &[u8]) -> bool {
    let mut sides = line.split(|byte| byte.eq_ignore_ascii_case(&b'x')).map(<[u8]>::trim_ascii);
    matches!((sides.next(), sides.next(), sides.next()), (Some(a), Some(b), None) if is_number(a) && a == b)
}

/// The number in `n = 8` or `n: 8`.
fn stated_size(line: &[u8]) -> Option<i64> {
    let [b'n' | b'N', rest @ ..] = line else { return None };
    let [b'=' | b':', rest @ ..] = rest.trim_ascii() else { return None };
    let mut fields = rest.split(|&byte| is_separator(byte)).filter(|field| !field.is_empty());
    parse(fields.next()?).filter(|_| fields.next().is_none())
}
