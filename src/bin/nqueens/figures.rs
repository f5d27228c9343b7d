//! The numbers that a count gives, by name.

use std::fmt;

use nqueens::{Fundamental, Symmetric};
use serde_json::Value;

/// A figure's name, in JSON and above a table, and the width of its column.
type Heading = (&'static str, usize);

const COUNT: Heading = ("count", 19);
const FUNDAMENTAL: Heading = ("fundamental", 18);
const HALF_TURN: Heading = ("half_turn", 12);
const QUARTER_TURN: Heading = ("quarter_turn", 13);

pub struct Figures {
    all: Vec<(Heading, u128)>,
    /// The one that was asked for, which is printed alone.
    answer: Option<u128>,
}

impl From<u128> for Figures {
    fn from(total: u128) -> Self {
        Self { all: vec![(COUNT, total)], answer: Some(total) }
    }
}

impl From<Fundamental> for Figures {
    fn from(Fundamental { total, fundamental, half_turn, quarter_turn, .. }: Fundamental) -> Self {
        let all = vec![
            (COUNT, total),
            (FUNDAMENTAL, fundamental),
            (HALF_TURN, half_turn),
            (QUARTER_TURN, quarter_turn),
        ];
        Self { all, answer: Some(fundamental) }
    }
}

impl From<Symmetric> for Figures {
    fn from(Symmetric { half_turn, quarter_turn, .. }: Symmetric) -> Self {
        Self { all: vec![(HALF_TURN, half_turn), (QUARTER_TURN, quarter_turn)], answer: None }
    }
}

impl Figures {
    /// The figures as members of a JSON object, each a decimal string.
    pub fn members(&self) -> impl Iterator<Item = (String, Value)> {
        self.all.iter().map(|&((name, _), figure)| (name.into(), figure.to_string().into()))
    }

    /// The answer, or else all the figures with tabs between them.
    pub fn one_line(&self) -> String {
        let all = || self.all.iter().map(|(_, figure)| figure.to_string()).collect::<Vec<_>>().join("\t");
        self.answer.map_or_else(all, |answer| answer.to_string())
    }

    /// The line above an aligned table.
    pub fn headings(&self) -> String {
        self.all.iter().fold(" n".into(), |row, ((name, width), _)| format!("{row} {name:>width$}"))
    }

    pub fn table_row(&self, size: u32, is_aligned: bool) -> String {
        if is_aligned {
            self.all
                .iter()
                .fold(format!("{size:2}"), |row, ((_, width), figure)| format!("{row} {figure:width$}"))
        } else {
            self.all.iter().fold(size.to_string(), |row, (_, figure)| format!("{row}\t{figure}"))
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(answer) = self.answer {
            return answer.fmt(out);
        }
        let lines: Vec<_> = self.all.iter().map(|((name, _), figure)| format!("{name}: {figure}")).collect();
        out.write_str(&lines.join("\n"))
    }
}
