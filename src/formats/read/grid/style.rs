//! How a grid shows its cells. The first lines of a file settle that for all of it.

use crate::formats::read::look::{Look, fields, is_bits, is_digits, is_separator, look, ruler};

/// The marks for a free square that also draw rules.
pub(super) const DASHES: [u8; 2] = [b'_', b'-'];

#[derive(Clone, Copy, Default)]
pub(super) struct GridStyle {
    /// What stands between cells, if free ones are empty. Otherwise each cell is one character.
    pub(super) delimiter: Option<u8>,
    /// Whether a `|` also stands at both ends of a row.
    pub(super) has_edges: bool,
    pub(super) has_bars: bool,
    /// The dash that is a free square, so that a line of it is a row.
    pub(super) dash: Option<u8>,
    /// Whether each row starts with its number.
    pub(super) is_numbered: bool,
    /// Whether the cells are the digits 0 and 1, with nothing between them.
    pub(super) is_binary: bool,
    /// Whether spaces seem to be the free squares, which cannot be counted.
    pub(super) has_only_spaces: bool,
}

impl GridStyle {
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
        let rows = || lines(preview).filter(|line| trial.is_row(line, look(line)));
        let is_edged = |row| matches!(trial.cells_of(row).trim_ascii(), [b'|', .., b'|']);
        let style = Self { has_edges: delimiter == b'|' && rows().all(is_edged), ..trial };
        // Without edges, one empty cell at the end is only a trailing separator.
        let trailing = usize::from(!style.has_edges);
        let cells = |row| style.cells_of(row).rsplit(move |&byte| byte == delimiter).skip(trailing);
        let is_empty = |cell: &[u8]| fields(cell).flatten().all(|&byte| byte == b'_');
        rows().flat_map(cells).any(is_empty).then_some(style)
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

    /// The row without its number, which may stand at both ends, and without its edges.
    pub(super) fn cells_of(self, mut row: &[u8]) -> &[u8] {
        if let Some(number) = fields(row).next().filter(|field| self.is_numbered && is_digits(field)) {
            row = &row[row.iter().position(u8::is_ascii_digit).unwrap_or(0) + number.len()..];
            for marks in [&b"\"'"[..], b",;\t"] {
                row = &row[usize::from(row.first().is_some_and(|byte| marks.contains(byte)))..];
            }
            row = row.trim_ascii_end().strip_suffix(number).unwrap_or(row);
        }
        match row.trim_ascii() {
            [b'|', inner @ .., b'|'] if self.has_edges => inner,
            _ => row,
        }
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
