//! The readers and writers of `nqueens::text`.

mod boards;
mod damage;
mod forms;
mod limits;
mod pictures;
mod properties;
mod solutions;
mod spellings;

use nqueens::text::{self, Form, Notation, Reader};
use nqueens::{Board, Result};

fn board(text: impl AsRef<[u8]>) -> Result<Board> {
    text::read_board(text.as_ref(), None)
}

type Read = (u64, std::result::Result<Vec<u32>, String>);

/// The line and the rows, or the fault, of each placement.
fn placements(input: impl std::io::Read, notation: Notation) -> Result<Vec<Read>> {
    placements_as(None, input, notation)
}

fn placements_as(form: Option<Form>, input: impl std::io::Read, notation: Notation) -> Result<Vec<Read>> {
    let mut all = Vec::new();
    Reader::new().form(form).notation(notation).placements(input, |placement| {
        all.push((placement.line, placement.rows.map(<[u32]>::to_vec)));
        Ok(())
    })?;
    Ok(all)
}

fn made(size: u32, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Board {
    let mut board = Board::new(size).unwrap();
    queens.iter().for_each(|&(row, column)| board.add_queen(row, column).unwrap());
    blocked.iter().for_each(|&(row, column)| board.block(row, column).unwrap());
    board
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}
