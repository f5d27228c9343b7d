//! The queens of a picture that this library drew.

use super::draft::plain_board;
use super::source::Source;
use super::wrong;
use crate::formats::Notation;
use crate::{Board, Result};

/// Reads up to the end of the picture, and hands over each board with its first line.
pub(super) fn read(source: &mut Source<'_>, found: &mut dyn FnMut(u64, Board) -> Result<()>) -> Result<()> {
    let (mut open, mut is_ours) = (None, false);
    while source.peek()?.is_some() {
        let line = source.line;
        let text = String::from_utf8_lossy(source.take_line()?);
        let attribute = |name: &str| {
            let value =
                text.split_once(name).and_then(|(_, rest)| rest.split('"').nth(1)?.parse::<i64>().ok());
            value.ok_or_else(|| wrong(line, format!("expected a whole number after{name}")))
        };
        if text.contains(" data-n=") && open.is_none() {
            open = Some((line, plain_board(line, attribute(" data-n=")?)?));
        } else if let Some((_, board)) = open.as_mut().filter(|_| text.contains("\"#queen\"")) {
            let queen = Notation::default().square(attribute(" y=")?, attribute(" x=")?, board.size());
            let queen = queen.ok_or_else(|| wrong(line, "the queen is off the board"))?;
            board.add_queen(queen.row, queen.column)?;
        } else if let Some((first_line, board)) = open.take_if(|_| text.contains("</g>")) {
            let (queens, size) = (board.queens().len(), board.size());
            if queens != size as usize {
                return Err(wrong(first_line, format!("this board has {queens} queens, but n = {size}")));
            }
            found(first_line, board)?;
        } else if text.contains("</svg>") && is_ours && open.is_none() {
            return Ok(());
        }
        is_ours |= text.contains("id=\"queen\"");
    }
    Err(wrong(source.line, "this is not a whole SVG picture as nqueens writes it"))
}
