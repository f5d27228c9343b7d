//! What a line holds, judged by its look alone.

use super::brackets::is_bracket;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// Nothing, or a comment.
    Blank,
    /// Only separators and dashes: a rule such as `+---+`, or a row of a grid with no piece on it.
    Rule,
    /// Brackets and separators.
    Brackets,
    Prose,
    /// `n = 8`.
    Size(i64),
    /// A number alone: a size, a total, or a solution of n = 1.
    Number(i64),
    Numbers,
    Grid,
    Chess,
    Fen,
    Csplib,
    Json,
    Svg,
}

pub(super) const CSPLIB_NAMES: [&str; 5] = ["n", "init", "blocks", "diags", "numdiags"];

/// Whether it may stand between cells or numbers.
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'')
}

/// Whether it is a cell of a grid wherever it stands. `_` and `-` also draw rules.
pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'Q' | b'q' | b'*' | b'#' | b'x' | b'X')
}

/// What stands between separators and brackets.
pub(super) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_separator(byte) || is_bracket(byte)).filter(|field| !field.is_empty())
}

pub(super) fn look(line: &[u8]) -> Look {
    let line = line.trim_ascii();
    // The common case, which must be quick. Prose cannot start with three numbers.
    if fields(line).take(3).take_while(|field| is_digits(field)).count() == 3 {
        return Look::Numbers;
    }
    if line.is_empty() || is_comment(line) {
        return Look::Blank;
    }
    if line.iter().all(|&byte| is_separator(byte) || b"-=+_~:".contains(&byte)) {
        return Look::Rule;
    }
    // Braces round numbers or cells are a list, as in C.
    if line.iter().find(|byte| !b" \t[,".contains(byte)) == Some(&b'{') && line.contains(&b':') {
        return Look::Json;
    }
    if line.starts_with(b"<") {
        return Look::Svg;
    }
    let Some(first) = fields(line).next() else { return Look::Brackets };
    if let Some(size) = stated_size(line) {
        return Look::Size(size);
    }
    if starts_csplib_statement(line) {
        return Look::Csplib;
    }
    if assignment(line).is_some() {
        return Look::Numbers;
    }
    if is_fen(first) {
        return Look::Fen;
    }
    let count = |is_wanted: fn(&[u8]) -> bool| fields(line).filter(|field| is_wanted(field)).count();
    let all = count(|_| true);
    if 2 * count(|field| chess_name(field).is_some()) > all {
        return Look::Chess;
    }
    let numbers = count(is_digits);
    if has_word(line) {
        // A damaged solution must not be taken for a title, or it would go unchecked.
        let mut run = 0;
        let has_run = fields(line).any(|field| {
            run = if is_digits(field) { run + 1 } else { 0 };
            run == 3
        });
        let is_table_row = line.iter().any(|byte| b",;\t".contains(byte))
            && entries(line).next().is_some_and(is_digits)
            && 2 * entries(line).filter(|cell| is_digits(cell)).count() >= entries(line).count();
        if has_run
            || is_table_row
            || is_digits(first) && numbers >= 3
            || numbers + count(is_missing_value) == all
        {
            return Look::Numbers;
        }
        return if line.starts_with(b"#") { Look::Blank } else { Look::Prose };
    }
    let starts_as_number = |field: &[u8]| matches!(field, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]);
    match parse(first).filter(|_| all == 1 && !line.iter().copied().any(is_bracket)) {
        Some(number) => Look::Number(number),
        None if is_size_caption(line) || line.starts_with(b"Q(") => Look::Prose,
        // A row of a grid may have its number at both ends.
        None if count(starts_as_number) > 2 || count(starts_as_number) == all => Look::Numbers,
        None => Look::Grid,
    }
}

/// Whether it is a comment or a Markdown fence. `#` is also a cell, and starts a spreadsheet's `#REF!`.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let is_text = || has_word(line) || line.iter().any(u8::is_ascii_digit);
    [&b"//"[..], b"$", b"%", b"```"].iter().any(|mark| line.starts_with(mark))
        || line.starts_with(b"# ") && is_text()
}

pub(super) fn is_digits(field: &[u8]) -> bool {
    !field.is_empty() && field.iter().all(u8::is_ascii_digit)
}

/// Whether it is a row of a matrix with no separators.
pub(super) fn is_bits(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.len() > 1 && line.iter().all(|byte| b"01".contains(byte))
}

pub(super) fn parse(field: &[u8]) -> Option<i64> {
    str::from_utf8(field).ok().filter(|text| text.len() <= 18)?.parse().ok()
}

/// Reads `7`, and the `7.0` and `7.000e+00` that programs write for it, but not `7.000`: that may be 7000.
pub(super) fn whole_number(text: &str) -> Option<f64> {
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let is_plain = matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]);
    let value: f64 =
        text.parse().ok().filter(|_| is_plain && (decimals != 3 || text.contains(['e', 'E'])))?;
    (value.fract() == 0.0).then_some(value)
}

/// The cells of a spreadsheet's line that are not empty, or the words of any other.
pub(super) fn entries(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_delimited = line.iter().any(|byte| b",;\t".contains(byte));
    let cells = line.split(move |byte| b",;\t".contains(byte) || !is_delimited && *byte == b' ');
    cells.map(<[u8]>::trim_ascii).filter(|cell| !matches!(*cell, b"" | b"\"\""))
}

/// The start of the text for which `is_wanted` holds, and the rest.
fn span(text: &[u8], is_wanted: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| is_wanted(byte)).count())
}

/// The name in `q = [...` or in MiniZinc's `q = array1d(1..8, [...`, and the text from the first bracket.
pub(super) fn assignment(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = span(line.trim_ascii_start(), |&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let value = rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    let list = &value[span(value, u8::is_ascii_alphanumeric).0.len()..];
    let is_list = value.starts_with(b"[") || value.starts_with(b"array") && list.starts_with(b"(");
    (is_list && name.first()?.is_ascii_alphabetic()).then_some((name, list))
}

/// The rank and the file of a name such as `b4` or `Qb4`, both from 1. After z come aa, ab and so on.
pub(super) fn chess_name(field: &[u8]) -> Option<[i64; 2]> {
    let (letters, rank) = span(field, u8::is_ascii_alphabetic);
    let letters = letters.strip_prefix(b"Q").filter(|rest| !rest.is_empty()).unwrap_or(letters);
    let place = |letter: &u8| i64::from(letter.to_ascii_lowercase() - b'a') + 1;
    let file = matches!(letters.len(), 1 | 2)
        .then(|| letters.iter().fold(0, |file, letter| 26 * file + place(letter)));
    Some([parse(rank).filter(|_| is_digits(rank))?, file?])
}

/// A line that numbers columns, such as `0 1 2`, `id,q1,q2,q3` or `a b c`.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) columns: usize,
    /// Whether it is only numbers, and so could be a placement.
    pub(super) is_numbers: bool,
}

pub(super) fn ruler(line: &[u8]) -> Option<Ruler> {
    fn place(field: &[u8]) -> Option<(&[u8], i64)> {
        match span(field, |byte| !byte.is_ascii_digit()) {
            ([letter @ (b'a'..=b'z' | b'A'..=b'Z')], []) => Some((&[], i64::from(letter & 31))),
            (prefix, digits) => Some((prefix, whole_number(str::from_utf8(digits).ok()?)? as i64)),
        }
    }
    let counts_up = |skipped: usize| {
        let (prefix, start) = place(fields(line).nth(skipped)?).filter(|&(_, start)| start <= 1)?;
        let mut places = fields(line).skip(skipped).zip(start..);
        places.try_fold(0, |columns, (field, at)| (place(field)? == (prefix, at)).then_some(columns + 1))
    };
    let has_corner = !fields(line).next()?.iter().any(u8::is_ascii_digit);
    let columns = counts_up(0).or_else(|| counts_up(1).filter(|_| has_corner))?;
    let is_plain = columns >= 2 && !line.iter().copied().any(is_bracket);
    is_plain.then(|| Ruler { columns, is_numbers: fields(line).all(|field| field[0].is_ascii_digit()) })
}

/// Whether the line starts with `letting`, or assigns to one of CSPLib's names.
fn starts_csplib_statement(line: &[u8]) -> bool {
    let (word, rest) = span(line, u8::is_ascii_alphabetic);
    let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    is("letting") || CSPLIB_NAMES.into_iter().any(is) && rest.trim_ascii().starts_with(b"=")
}

/// Whether it has ranks between slashes, and is no date, path or address.
fn is_fen(field: &[u8]) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| field.iter().filter(|byte| is_wanted(byte)).count();
    let slashes = count(|&byte| byte == b'/');
    let known = count(|&byte| byte.is_ascii_digit() || b"/Qq*".contains(&byte));
    let is_date = slashes <= 2 && count(u8::is_ascii_digit) + slashes == field.len() && field.len() > 5;
    slashes > 0 && !is_date && (2 * known > field.len() || slashes == 7)
}

/// Whether it is what a spreadsheet or pandas writes for a number that it lacks.
fn is_missing_value(field: &[u8]) -> bool {
    field.starts_with(b"#") && field.len() > 1 && field.iter().all(|byte| !byte.is_ascii_lowercase())
        || ["nan", "na", "null", "none"].iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether it has two letters in a row that are no cells, and is no row of a grid with a slip in it.
fn has_word(line: &[u8]) -> bool {
    let is_letter = |byte: u8| (byte.is_ascii_alphabetic() || !byte.is_ascii()) && !is_cell(byte);
    // The first byte of each character stands for it.
    let characters = || line.iter().copied().filter(|byte| !(0x80..0xc0).contains(byte));
    let letters = characters().filter(|&byte| is_letter(byte)).count();
    let dots = line.iter().filter(|&&byte| byte == b'.').count();
    let start = line.iter().take_while(|&&byte| is_cell(byte) || is_separator(byte));
    let starts_as_row = start.filter(|&&byte| byte == b'.').count() >= 2;
    !starts_as_row
        && letters > dots
        && characters().zip(characters().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
}

/// `8x8`.
fn is_size_caption(line: &[u8]) -> bool {
    let mut sides = line.split(|byte| byte.eq_ignore_ascii_case(&b'x')).map(<[u8]>::trim_ascii);
    matches!((sides.next(), sides.next(), sides.next()), (Some(a), Some(b), None) if is_digits(a) && a == b)
}

/// The number in `n = 8` or `n: 8`.
fn stated_size(line: &[u8]) -> Option<i64> {
    let [b'n' | b'N', rest @ ..] = line else { return None };
    let [b'=' | b':', rest @ ..] = rest.trim_ascii() else { return None };
    let mut values = rest.split(|&byte| is_separator(byte)).filter(|field| !field.is_empty());
    parse(values.next()?).filter(|_| values.next().is_none())
}
