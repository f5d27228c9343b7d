//! How a grid shows its cells. The first lines of a file settle that for all of it.

use crate::formats::read::brackets::is_bracket;
use crate::formats::read::look::{Look, fields, is_bits, is_digits, is_separator, look, ruler};

/// The marks for a free square that also draw rules.
pub(super) const DASHES: [u8; 2] = [b'_', b'-'];

#[derive(Clone, Copy, Default)]
pub(super) struct GridStyle {
    /// What stands between cells, if free ones are empty. Otherwise each cell is one character.
    pub(super) delimiter: Option<u8>,
    /// Whether a `|` also stands at both ends of a row.
    pub(super) has_edges: bool,
    has_bars: bool,
    /// The dash that is a free square, so that a line of it is a row.
    dash: Option<u8>,
    /// Whether each row starts with its number.
    pub(super) is_numbered: bool,
    /// Whether the cells are the digits 0 and 1, with nothing between them.
    pub(super) is_binary: bool,
    /// Whether spaces seem to be the free squares, which cannot be counted.
    pub(super) has_only_spaces: bool,
}

impl GridStyle {
    pub(super) fn binary() -> Self {
        Self { is_binary: true, ..Self::default() }
    }

    /// The style of the grid with which `preview` starts.
    pub(super) fn of(preview: &[u8]) -> Self {
        let marked = || lines(preview).filter(|line| look(line) == Look::Grid && ruler(line).is_none());
        let is_marked_with = |mark: u8| marked().any(|line| line.contains(&mark));
        let first = marked().next();
        let first_field = first.or(lines(preview).next()).and_then(|line| fields(line).next());
        let style = Self {
            is_numbered: first_field.is_some_and(is_digits),
            has_bars: first.unwrap_or(preview).contains(&b'|'),
            ..Self::default()
        };
        if is_marked_with(b'.') {
            return style;
        }
        let is_boxed = lines(preview).any(|line| line.iter().filter(|&&byte| byte == b'|').count() > 2);
        let dash =
            DASHES.into_iter().find(|&dash| first.map_or(preview.contains(&dash), |_| is_marked_with(dash)));
        // In boxes, `_` draws a floor, and without a piece every dash belongs to a rule.
        let may_have_empty_cells = dash.is_none() || is_boxed && (dash == Some(b'_') || first.is_none());
        let delimited = || b"|,;\t".iter().find_map(|&delimiter| style.with_empty_cells(preview, delimiter));
        may_have_empty_cells.then(delimited).flatten().unwrap_or_else(|| Self {
            dash,
            has_only_spaces: dash.is_none() && marked().any(is_spaced_out),
            ..style
        })
    }

    /// The style with this delimiter, if some cell is then empty.
    fn with_empty_cells(self, preview: &[u8], delimiter: u8) -> Option<Self> {
        let trial = Self { delimiter: Some(delimiter), ..self };
        let rows = || {
            lines(preview).filter(|line| trial.is_row(line, look(line))).map(|line| trial.unnumbered(line))
        };
        let has_edges = delimiter == b'|' && rows().all(|row| matches!(row.trim_ascii(), [b'|', .., b'|']));
        let style = Self { has_edges, ..trial };
        // Without edges, one empty cell at the end is only a trailing separator.
        let mut cells = rows().flat_map(|row| style.delimited(row).rev().skip(usize::from(!has_edges)));
        cells.any(<[u8]>::is_empty).then_some(style)
    }

    pub(super) fn is_row(self, line: &[u8], look: Look) -> bool {
        let has_only = |mark: u8| line.iter().all(|&byte| byte == mark || is_separator(byte));
        match (look, self.delimiter) {
            (Look::Number(_) | Look::Numbers, _) if self.is_binary => is_bits(line),
            (Look::Grid | Look::Brackets, _) => !self.is_binary,
            (Look::Number(_), Some(delimiter)) => self.is_numbered && line.contains(&delimiter),
            (Look::Blank, Some(b'\t')) => !line.is_empty() && line.iter().all(|&byte| byte == b'\t'),
            (Look::Rule, Some(delimiter)) => line.contains(&delimiter) && has_only(b'_'),
            (Look::Rule, None) => {
                self.dash.is_some_and(|dash| line.contains(&dash) && has_only(dash))
                    && line.contains(&b'|') == self.has_bars
            }
            _ => false,
        }
    }

    /// The row without the number at its start, and without the same number at its end.
    pub(super) fn unnumbered(self, line: &[u8]) -> &[u8] {
        let Some(number) = fields(line).next().filter(|field| self.is_numbered && is_digits(field)) else {
            return line;
        };
        let start = line.iter().position(u8::is_ascii_digit).unwrap_or(0) + number.len();
        let row = line[start..].strip_prefix(b"\"").unwrap_or(&line[start..]);
        let row = row.trim_ascii_end().strip_suffix(number).unwrap_or(row);
        match row {
            [b',' | b';' | b'\t', rest @ ..] => rest,
            _ => row,
        }
    }

    /// The cells between the delimiters, without their padding.
    pub(super) fn delimited(self, row: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
        let row = match row.trim_ascii() {
            [b'|', inner @ .., b'|'] if self.has_edges => inner,
            _ => row,
        };
        row.split(move |&byte| Some(byte) == self.delimiter).map(|cell| {
            let is_solid = |&byte: &u8| !b" \t\"'_".contains(&byte) && !is_bracket(byte);
            let start = cell.iter().position(is_solid).unwrap_or(0);
            &cell[start..cell.iter().rposition(is_solid).map_or(0, |last| last + 1)]
        })
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// Whether spaces stand where cells might.
fn is_spaced_out(line: &[u8]) -> bool {
    let line = if line.iter().any(|&byte| byte == b'"' || byte == b'\'') { line.trim_ascii() } else { line };
    line.starts_with(b" ") || line.windows(2).any(|pair| matches!(pair, b"  " | b" ]"))
}
