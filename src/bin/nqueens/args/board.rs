//! The flags that state a board.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueHint};
use nqueens::text::{Form, Notation, Reader};
use nqueens::{Board, Error, Result, Square};

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::session::Session;

#[derive(Args, Clone)]
pub struct BoardArgs {
    /// Read the board from a grid, a 0/1 matrix, FEN, a CSPLib file or JSON; - is standard input
    #[arg(long = "board", short = 'b', value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// State the board file's form, where its content leaves a doubt
    #[arg(long, value_name = "FORM", requires = "file", ignore_case = true, value_parser = input::form())]
    board_form: Option<Form>,
    /// Pass over this key of a JSON file, which is otherwise refused if it is unknown; repeat for more
    #[arg(long = "ignore-key", value_name = "NAME")]
    ignored_keys: Vec<String>,
    /// Take only the file's first D excluded diagonals
    #[arg(long, value_name = "D", requires = "file")]
    diagonals: Option<usize>,
    /// Give a queen, as row,column (row 0 is on top) or a chess name such as b4; repeat for more
    #[arg(long = "queen", value_name = "SQUARE", allow_hyphen_values = true)]
    queens: Vec<SquareName>,
    /// Keep queens off a square; repeat for more
    #[arg(long = "block", value_name = "SQUARE", allow_hyphen_values = true)]
    blocked: Vec<SquareName>,
}

impl BoardArgs {
    /// The board of the file, or else of `size`, with the flags' squares.
    pub fn board(&self, session: &Session, size: Option<u32>) -> Outcome<Board> {
        let board = match (&self.file, size) {
            (Some(path), _) => {
                input::read(session, path, |reader, file| self.for_boards(reader).board(file))?
            }
            (None, Some(size)) => Board::new(size)?,
            (None, None) => return Err(Failure::error("give the board's size, such as 8, or --board FILE")),
        };
        Ok(self.with_flags(board, size, session.flags.notation())?)
    }

    /// Hands each of the boards in a file to `visit`, with its line and with the flags' squares.
    pub fn boards(
        &self,
        session: &Session,
        path: &Path,
        size: Option<u32>,
        mut visit: impl FnMut(u64, Board) -> Result<()>,
    ) -> Outcome<()> {
        input::read(session, path, |reader, file| {
            self.for_boards(reader).boards(file, |line, board| {
                let board = self.with_flags(board, size, session.flags.notation());
                visit(line, board.map_err(|error| Error::InvalidArgument(format!("line {line}: {error}")))?)
            })
        })
    }

    /// The reader, told which keys to ignore. That holds for placements as for boards.
    pub fn ignoring_keys<'a>(&self, reader: Reader<'a>) -> Reader<'a> {
        reader.ignore_keys(&self.ignored_keys).ignore_option("--ignore-key")
    }

    fn for_boards<'a>(&self, reader: Reader<'a>) -> Reader<'a> {
        self.ignoring_keys(reader).form(self.board_form).form_option("--board-form").diagonals(self.diagonals)
    }

    /// The board with the flags' squares, if it has the `size` that the command line gives.
    fn with_flags(&self, mut board: Board, size: Option<u32>, notation: Notation) -> Result<Board> {
        let n = board.size();
        if let Some(size) = size.filter(|&size| size != n) {
            return Err(Error::InvalidArgument(format!(
                "n = {size} is given, but the board file has n = {n}"
            )));
        }
        for name in &self.queens {
            let square = name.locate(n, notation)?;
            board.add_queen(square.row, square.column)?;
        }
        for name in &self.blocked {
            let square = name.locate(n, notation)?;
            board.block(square.row, square.column)?;
        }
        Ok(board)
    }
}

/// A square as typed. Where a chess name lies depends on the board's size.
#[derive(Clone)]
struct SquareName {
    text: String,
    place: Coordinates,
}

#[derive(Clone, Copy)]
enum Coordinates {
    Numbers { row: i64, column: i64 },
    Chess { file: u32, rank: u32 },
}

impl FromStr for SquareName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.trim_matches([' ', '(', ')', '[', ']']);
        let numbers = || {
            let (row, column) = bare.split_once(',')?;
            Some(Coordinates::Numbers { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
        };
        // After z come aa, ab and so on, as in a spreadsheet.
        let chess = || {
            let (letters, rank) = bare.split_at(bare.bytes().take_while(u8::is_ascii_alphabetic).count());
            let file = letters.bytes().try_fold(0u32, |file, letter| {
                file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
            });
            Some(Coordinates::Chess { file: file?.checked_sub(1)?, rank: rank.parse().ok()? })
        };
        let place = numbers()
            .or_else(chess)
            .ok_or("a square is row,column, such as 4,1, or a chess name, such as b4")?;
        Ok(Self { text: bare.into(), place })
    }
}

impl SquareName {
    fn locate(&self, size: u32, notation: Notation) -> Result<Square> {
        let (square, rule) = match self.place {
            Coordinates::Numbers { row, column } => (
                notation.square(row, column, size),
                format!("rows and columns count from {}", notation.first()),
            ),
            Coordinates::Chess { file, rank } => {
                let row = i64::from(size) - i64::from(rank);
                (Notation::default().square(row, file.into(), size), "a1 is the bottom left".into())
            }
        };
        square.ok_or_else(|| {
            Error::OffBoard(format!("square {} is off the {size} x {size} board ({rule})", self.text))
        })
    }
}
