//! The queens of a picture that this library drew.

use super::complaint::wrong;
use super::draft::plain_board;
use super::look::Look;
use super::page::{Content, FormReader, Page};
use crate::Result;
use crate::formats::Notation;

pub(super) struct SvgReader;

impl FormReader for SvgReader {
    const LINE: &str = "an SVG picture";

    fn has_titles(&self) -> bool {
        true
    }

    fn claims(&self, _text: &[u8], look: Look, _depth: usize) -> bool {
        look == Look::Svg
    }

    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        read_picture(page)
    }
}

/// Reads up to the end of the picture, and hands over each of its boards.
fn read_picture(page: &mut Page<'_>) -> Result<()> {
    let (mut open, mut is_ours) = (None, false);
    let (mut placements, mut bare_boards) = (0, 0);
    while page.input.peek()?.is_some() {
        let line = page.input.line;
        let text = String::from_utf8_lossy(page.input.take_line()?);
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
            page.deliver(Content::Drawn(first_line, board))?;
            placements += 1;
            continue;
        } else if text.contains("</g>") {
            bare_boards += 1;
        } else if text.contains("</svg>")
            && is_ours
            && open.is_none()
            && (placements == 0 || bare_boards == 0)
        {
            return Ok(());
        }
        is_ours |= text.contains("id=\"queen\"");
    }
    Err(wrong(page.input.line, "this is not a whole SVG picture as nqueens writes it"))
}
