//! What a line holds, judged by its look alone.

use super::brackets::{is_bracket, is_closing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// Nothing, or a comment.
    Blank,
    /// Only separators and dashes: a rule such as `+---+`, or a row of a grid with no piece on it.
    Rule,
    /// Only brackets and separators.
    Brackets,
    Prose,
    /// A line that states the size, such as `n = 8`.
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

pub(super) fn look(whole: &[u8]) -> Look {
    let line = without_full_stop(whole).trim_ascii();
    let count = |is_wanted: fn(&[u8]) -> bool| fields(line).filter(|field| is_wanted(field)).count();
    let opens_brace = line.iter().find(|byte| !b" \t[,".contains(byte)) == Some(&b'{');
    let size = stated_size(line);
    match fields(line).next() {
        // The common case, which must be quick. Prose cannot start with three numbers.
        _ if fields(line).take(3).take_while(|field| is_digits(field)).count() == 3 => Look::Numbers,
        // With tabs, a bare `#` is a row of a grid whose other cells are empty.
        _ if line.is_empty() || is_comment(line) || line == b"#" && !whole.contains(&b'\t') => Look::Blank,
        _ if line.iter().all(|&byte| is_separator(byte) || b"-=+_~:".contains(&byte)) => Look::Rule,
        // Braces round numbers or cells are a list, as in C. An object that has lost its start is no title.
        _ if opens_brace && (line.contains(&b':') || has_word(line)) => Look::Json,
        _ if line.ends_with(b"}") && line.windows(2).any(|pair| pair == b"\":") => Look::Json,
        _ if [b"<svg", b"<?xm", b"<SVG"].iter().any(|start| line.starts_with(*start)) => Look::Svg,
        None => Look::Brackets,
        _ if size.is_some() || starts_csplib_statement(line) => size.map_or(Look::Csplib, Look::Size),
        _ if assignment(line).is_some() => Look::Numbers,
        Some(first) if is_fen(first) => Look::Fen,
        _ if 2 * count(|field| chess_name(field).is_some()) > count(|_| true) => Look::Chess,
        _ if has_word(line) && is_mainly_numbers(line) => Look::Numbers,
        _ if has_word(line) && line.starts_with(b"#") => Look::Blank,
        _ if has_word(line) || is_size_caption(line) || line.starts_with(b"Q(") => Look::Prose,
        Some(first) => match (parse(first), count(starts_as_number), count(|_| true)) {
            (Some(number), _, 1) if !line.iter().copied().any(is_bracket) => Look::Number(number),
            // A row of a grid may have its number at both ends.
            (_, numbers, all) if numbers > 2 || numbers == all => Look::Numbers,
            _ => Look::Grid,
        },
    }
}

/// Whether a line with a word in it may be a damaged placement. As a title, it would go unchecked.
fn is_mainly_numbers(line: &[u8]) -> bool {
    let (numbers, all) = (fields(line).filter(|field| is_digits(field)).count(), fields(line).count());
    let mut runs = fields(line).scan(0, |run, field| {
        *run = if is_digits(field) { *run + 1 } else { 0 };
        Some(*run)
    });
    let is_table_row = line.iter().any(|byte| b",;\t".contains(byte))
        && entries(line).next().is_some_and(is_digits)
        && 2 * entries(line).filter(|cell| is_digits(cell)).count() >= entries(line).count();
    runs.any(|run| run == 3)
        || is_table_row
        || numbers >= 3 && (2 * numbers > all || fields(line).next().is_some_and(is_digits))
        || fields(line).all(|field| is_digits(field) || is_missing_value(field))
}

/// Whether it is a comment or a Markdown fence. `#` is also a cell, and starts a spreadsheet's `#REF!`.
pub(super) fn is_comment(line: &[u8]) -> bool {
    // The cells of a grid all touch or all stand apart, so `# ---` is no row.
    let is_rule = || is_banner(line) && line.windows(3).any(|run| !run.contains(&b' '));
    [&b"//"[..], b"$", b"%", b"```"].iter().any(|mark| line.starts_with(mark))
        || line.starts_with(b"# ") && (has_word(line) || line.iter().any(u8::is_ascii_digit) || is_rule())
}

/// Whether it is a rule such as `#####` or `#----`, which only in a grid may be a row.
pub(super) fn is_banner(line: &[u8]) -> bool {
    line.starts_with(b"#") && line.iter().all(|byte| b"#-=*_~+ ".contains(byte))
}

/// The line without a full stop after its last bracket.
pub(super) fn without_full_stop(line: &[u8]) -> &[u8] {
    let rest = line.trim_ascii_end().strip_suffix(b".");
    rest.filter(|rest| rest.last().copied().is_some_and(is_closing)).unwrap_or(line)
}

fn starts_as_number(field: &[u8]) -> bool {
    matches!(field, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..])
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
pub(super) fn whole_number(field: &[u8]) -> Option<f64> {
    let text = str::from_utf8(field).ok().filter(|_| starts_as_number(field))?;
    let is_grouped = matches!(field, [.., b'.', _, _, _]) && !text.contains(['e', 'E']);
    text.parse().ok().filter(|value: &f64| value.fract() == 0.0 && !is_grouped)
}

/// The cells of a spreadsheet's line that are not empty, or the words of any other.
pub(super) fn entries(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_delimited = line.iter().any(|byte| b",;\t".contains(byte));
    let cells = line.split(move |byte| b",;\t".contains(byte) || !is_delimited && *byte == b' ');
    cells.map(<[u8]>::trim_ascii).filter(|cell| !matches!(*cell, b"" | b"\"\"" | b"''"))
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
            (prefix, digits) => Some((prefix, whole_number(digits)? as i64)),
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
        || ["nan", "na", "inf", "null", "none"].iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether it has two different letters in a row that are no cells, and is no row of a grid with a slip in
/// it. A byte that is no UTF-8 counts as a letter, since it is one in the older encodings.
fn has_word(line: &[u8]) -> bool {
    let is_letter =
        |it: char| (it.is_alphabetic() || it == '\u{fffd}') && !u8::try_from(it).is_ok_and(is_cell);
    let text = String::from_utf8_lossy(line);
    let start = line.iter().take_while(|&&byte| is_cell(byte) || is_separator(byte));
    let is_word = |(a, b)| is_letter(a) && is_letter(b) && (a != b || a == '\u{fffd}');
    start.filter(|&&byte| byte == b'.').count() < 2
        && text.matches(is_letter).count() > text.matches('.').count()
        && text.chars().zip(text.chars().skip(1)).any(is_word)
}

/// Whether the line is a caption such as `8x8`.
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
