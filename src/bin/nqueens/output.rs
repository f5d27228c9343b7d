//! Standard output, and solutions on it.

use std::io::{self, IsTerminal, Write};

use nqueens::Board;
use nqueens::text::{Format, Writer};

use crate::chessboard::Chessboard;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::session::Session;

/// Unbuffered, and clear of the progress bar.
pub struct Stdout {
    /// Only on a terminal, which it shares with the bar.
    progress: Option<Progress>,
}

impl Stdout {
    pub fn new(progress: Progress) -> Self {
        Self { progress: io::stdout().is_terminal().then_some(progress) }
    }

    pub fn is_terminal(&self) -> bool {
        self.progress.is_some()
    }
}

impl Write for Stdout {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let write = || {
            let mut out = io::stdout().lock();
            out.write_all(text).and_then(|()| out.flush()).map(|()| text.len())
        };
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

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
