//! A solution as a terminal draws it.

use std::collections::HashSet;
use std::env;

use nqueens::text::Notation;
use nqueens::{Board, Diagonal, Square};

// The colours are from the 256-colour palette, which themes leave alone.
const LIGHT_SQUARE: u8 = 223;
const DARK_SQUARE: u8 = 137;
const QUEEN: u8 = 16;
const GIVEN_QUEEN: u8 = 19;
const BLOCKED: u8 = 88;

pub struct Chessboard {
    given: HashSet<Square>,
    blocked: HashSet<Square>,
    excluded: HashSet<Diagonal>,
    first: u32,
    has_colour: bool,
    has_unicode: bool,
    has_drawn: bool,
}

impl Chessboard {
    /// The labels have two digits. Wider boards fit few terminals anyway.
    pub const MAX_SIZE: u32 = 99;

    pub fn new(board: &Board, notation: Notation) -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        // Old Windows consoles print escape codes as they are; those that do not, set one of these.
        let is_capable =
            variable("TERM").or_else(|| variable("WT_SESSION")).is_some_and(|name| name != "dumb");
        Self {
            given: board.queens().iter().copied().collect(),
            blocked: board.blocked().iter().copied().collect(),
            excluded: board.excluded().iter().copied().collect(),
            first: notation.first(),
            has_colour: is_capable && variable("NO_COLOR").is_none(),
            has_unicode: locale.map_or(cfg!(windows), |name| name.to_lowercase().contains("utf")),
            has_drawn: false,
        }
    }

    pub fn draw(&mut self, rows: &[u32]) -> String {
        let size = rows.len() as u32;
        let mut text =
            String::from(if std::mem::replace(&mut self.has_drawn, true) { "\n   " } else { "   " });
        text.extend((0..size).map(|column| format!("{:>2} ", column + self.first)));
        for row in 0..size {
            text += &format!("\n{:>2} ", row + self.first);
            text.extend(
                (0..).zip(rows).map(|(column, &queen)| self.cell(Square { row, column }, queen == row)),
            );
            if self.has_colour {
                text += "\x1b[0m";
            }
        }
        text + "\n"
    }

    fn cell(&self, square: Square, has_queen: bool) -> String {
        let (row, column) = (i64::from(square.row), i64::from(square.column));
        let diagonals = [Diagonal::Sum(row + column), Diagonal::Difference(row - column)];
        let is_closed =
            self.blocked.contains(&square) || diagonals.iter().any(|line| self.excluded.contains(line));
        let ([unicode, ascii], ink) = match (has_queen, is_closed) {
            (true, _) => (['♛', 'Q'], if self.given.contains(&square) { GIVEN_QUEEN } else { QUEEN }),
            (_, true) => (['×', '*'], BLOCKED),
            _ if self.has_colour => ([' ', ' '], QUEEN),
            _ => (['·', '.'], QUEEN),
        };
        let mark = if self.has_unicode { unicode } else { ascii };
        let paper = if (row + column) % 2 == 0 { LIGHT_SQUARE } else { DARK_SQUARE };
        if self.has_colour { format!("\x1b[38;5;{ink};48;5;{paper}m {mark} ") } else { format!(" {mark} ") }
    }
}
