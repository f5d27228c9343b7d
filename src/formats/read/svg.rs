//! The queens of a picture that this library drew.

use super::complaint::{refuse, wrong};
use super::draft::plain_board;
use super::look::Look;
use super::page::{Content, FormReader, Page};
use crate::Result;
use crate::formats::Notation;

pub(super) struct SvgReader;

impl FormReader for SvgReader {
    const LOOK: Look = Look::Svg;

    /// Reads up to the end of the picture, and hands over each of its boards.
    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        let (start, mut open, mut is_ours) = (page.input.line, None, false);
        // A board that states no n is a bare one, which only a picture with no placement may have.
        let (mut has_placement, mut has_bare_board) = (false, false);
        while page.input.peek()?.is_some() {
            let (line, text) = (page.input.line, String::from_utf8_lossy(page.input.take_line()?));
            let attribute = |name: &str| {
                let value = text.split_once(name).and_then(|(_, rest)| rest.split('"').nth(1)?.parse().ok());
                value.ok_or_else(|| wrong(line, format!("expected a whole number after{name}")))
            };
            is_ours |= text.contains("id=\"queen\"");
            if text.contains(" data-n=") && open.is_none() {
                open = Some((line, plain_board(line, attribute(" data-n=")?)?));
            } else if let Some((_, board)) = open.as_mut().filter(|_| text.contains("\"#queen\"")) {
                let queen = Notation::default().square(attribute(" y=")?, attribute(" x=")?, board.size());
                let queen = queen.ok_or_else(|| wrong(line, "the queen is off the board"))?;
                board.add_queen(queen.row, queen.column)?;
            } else if let Some((first_line, board)) = open.take_if(|_| text.contains("</g>")) {
                let (queens, size) = (board.queens().len(), board.size());
                if queens != size as usize {
                    refuse!(first_line, "this board has {queens} queens, but n = {size}");
                }
                has_placement = true;
                page.deliver(Content::Drawn(first_line, board))?;
            } else if text.contains("</g>") {
                has_bare_board = true;
            } else if text.contains("</svg>")
                && is_ours
                && open.is_none()
                && !(has_placement && has_bare_board)
            {
                return Ok(());
            }
        }
        Err(wrong(start, "this is not a whole SVG picture as nqueens writes it"))
    }
}
