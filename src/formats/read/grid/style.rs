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
        let lines = || preview.split(|&byte| byte == b'\n');
        let is_marked = |line: &&[u8]| look(line) == Look::Grid && ruler(line).is_none();
        let first = lines().find(is_marked);
        let mut style = Self {
            is_numbered: first.or(lines().next()).and_then(|line| fields(line).next()).is_some_and(is_digits),
            has_bars: first.unwrap_or(preview).contains(&b'|'),
            ..Self::default()
        };
        let marked = || lines().filter(is_marked);
        let is_marked_with = |mark: u8| marked().any(|line| line.contains(&mark));
        if is_marked_with(b'.') {
            return style;
        }
        // Between bars, `_` draws the floor of a box.
        let is_boxed = lines().any(|line| line.iter().filter(|&&byte| byte == b'|').count() > 2);
        style.dash = DASHES.into_iter().find(|&dash| is_marked_with(dash) && !(is_boxed && dash == b'_'));
        if style.dash.is_some() {
            return style;
        }
        for delimiter in *b"|,;\t" {
            let mut trial = Self { delimiter: Some(delimiter), ..style };
            let rows = || {
                lines().filter(move |line| trial.is_row(line, look(line))).map(|line| style.unnumbered(line))
            };
            let is_edged = |line: &[u8]| matches!(line.trim_ascii(), [b'|', .., b'|']);
            let has_edges = delimiter == b'|' && rows().all(is_edged);
            let mut rows = rows();
            trial.has_edges = has_edges;
            // One empty cell at the end is only a trailing separator.
            let has_empty_cell = |line| match has_edges {
                true => trial.delimited(line).any(<[u8]>::is_empty) && (is_boxed || first.is_none()),
                false => trial.delimited(line).rev().skip(1).any(<[u8]>::is_empty),
            };
            if rows.any(has_empty_cell) && (first.is_some() || delimiter == b'|' || !preview.contains(&b'_'))
            {
                return trial;
            }
        }
        style.dash = DASHES.into_iter().find(|&dash| match first {
            Some(_) => is_marked_with(dash),
            None => preview.contains(&dash),
        });
        style.has_only_spaces = style.dash.is_none() && marked().any(is_spaced_out);
        style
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

/// Whether spaces stand where cells might.
fn is_spaced_out(line: &[u8]) -> bool {
    let line = if line.iter().any(|&byte| byte == b'"' || byte == b'\'') { line.trim_ascii() } else { line };
    line.starts_with(b" ") || line.windows(2).any(|pair| matches!(pair, b"  " | b" ]"))
}
