//! The forms that a file may have.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::runtime::by_name;

/// The form of a file that is read. `docs/files.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A list of numbers for each placement: `1 3 0 2`.
    Lines,
    /// Lines of numbers with a header row, an index column or both.
    Table,
    /// The row and column of each queen: `[[1, 0], [3, 1], [0, 2], [2, 3]]`.
    Pairs,
    /// The chess name of each queen: `a3 b1 c4 d2`.
    Chess,
    /// A cell for each square, with `Q` for a queen and `*`, `#` or `x` for a blocked square.
    Grid,
    /// A grid in which `*`, `#` and `x` are queens too.
    Marks,
    /// A square of numbers, with 1 for a queen and 0 for a free square.
    Matrix,
    /// A whole matrix on each line.
    Flat,
    /// Forsyth-Edwards notation: `2Q1/Q3/3Q/1Q2`.
    Fen,
    /// A parameter file of CSPLib's problem 79 or 80.
    Csplib,
    /// The JSON that the command writes.
    Json,
    /// A picture that this library drew.
    Svg,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[
        Self::Lines,
        Self::Table,
        Self::Pairs,
        Self::Chess,
        Self::Grid,
        Self::Marks,
        Self::Matrix,
        Self::Flat,
        Self::Fen,
        Self::Csplib,
        Self::Json,
        Self::Svg,
    ];

    /// The name that `parse` reads.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What a message calls a file of this form.
    pub(super) fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Lines => ("lines", "a placement on each line"),
            Self::Table => ("table", "a table with a header row or an index column"),
            Self::Pairs => ("pairs", "pairs of row and column"),
            Self::Chess => ("chess", "chess names of squares"),
            Self::Grid => ("grid", "a grid"),
            Self::Marks => ("marks", "a grid with another mark for its queens"),
            Self::Matrix => ("matrix", "a 0/1 matrix"),
            Self::Flat => ("flat", "a 0/1 matrix on one line"),
            Self::Fen => ("fen", "FEN"),
            Self::Csplib => ("csplib", "a CSPLib file"),
            Self::Json => ("json", "JSON"),
            Self::Svg => ("svg", "an SVG picture"),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("form", text, Self::ALL, Self::name)
    }
}
