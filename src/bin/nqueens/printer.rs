//! Solutions on standard output.

use std::io::{self, Write};

use nqueens::Board;
use nqueens::text::{Format, Writer};

use crate::chessboard::Chessboard;
use crate::failure::Outcome;
use crate::output::Stdout;
use crate::session::Session;

/// Writes solutions in a format, with a chessboard for a grid on a terminal.
pub enum Printer {
    Text(Writer<Stdout>),
    Chessboard(Chessboard, Stdout),
}

impl Printer {
    pub fn new(session: &Session, board: &Board, format: Format) -> Outcome<Self> {
        let (out, notation) = (session.stdout(), session.flags.notation());
        Ok(if format == Format::Grid && out.is_terminal() && board.size() <= Chessboard::MAX_SIZE {
            Self::Chessboard(Chessboard::new(board, notation), out)
        } else {
            Self::Text(Writer::new(out, board, format, notation)?)
        })
    }

    pub fn require_room(&self, solutions: u64) -> nqueens::Result<()> {
        match self {
            Self::Text(writer) => writer.require_room(solutions),
            Self::Chessboard(..) => Ok(()),
        }
    }

    /// Adds a number to JSON's object.
    pub fn state(&mut self, key: &str, number: impl Into<u128>) {
        if let Self::Text(writer) = self {
            writer.state(key, number.into());
        }
    }

    #[inline]
    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.write(rows),
            Self::Chessboard(chessboard, out) => out.write_all(chessboard.draw(rows).as_bytes()),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.flush(),
            Self::Chessboard(..) => Ok(()),
        }
    }

    pub fn finish(self, is_complete: bool) -> io::Result<()> {
        match self {
            Self::Text(writer) => writer.finish(is_complete),
            Self::Chessboard(..) => Ok(()),
        }
    }
}
