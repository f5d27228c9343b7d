//! Forsyth-Edwards notation, with ranks of any length.

use super::canvas::{Canvas, Occupant};
use super::complaint::{quote, refuse};
use super::look::{Look, fields, is_digits, parse};
use super::page::{FormReader, Page};
use crate::{Result, memory};

pub(super) struct FenReader;

impl FormReader for FenReader {
    const LOOK: Look = Look::Fen;

    fn claims(&self, text: &[u8], look: Look, _depth: usize) -> bool {
        // The position of n = 1 has no slash.
        look == Self::LOOK || fields(text).next() == Some(b"Q")
    }

    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        let (line, text) = (page.input.line, memory::copied(page.input.take_line()?)?);
        let mut parts = fields(&text);
        let position = parts.next().unwrap_or_default();
        if let Some((_, part)) = parts.enumerate().find(|&(index, part)| !is_game_field(index, part)) {
            refuse!(line, "{} has no place after a position in FEN", quote(part));
        }
        let mut canvas = Canvas::default();
        for rank in position.split(|&byte| byte == b'/') {
            for run in rank.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
                let (occupant, count) = match (run, parse(run)) {
                    (b"Q" | b"q", _) => (Occupant::Queen, 1),
                    (b"*", _) => (Occupant::Blocked, 1),
                    (_, Some(count @ 1..)) => (Occupant::Free, count),
                    _ => refuse!(line, "{} is no queen, * or free squares", quote(run)),
                };
                (0..count).try_for_each(|_| canvas.push(line, occupant))?;
            }
            if rank.is_empty() {
                refuse!(line, "a rank of the position is empty");
            }
            canvas.end_row(line, page)?;
        }
        canvas.close(page)
    }
}

/// The side to move, castling, en passant and the two clocks say nothing of queens, but must be just that.
fn is_game_field(index: usize, part: &[u8]) -> bool {
    match index {
        0 => matches!(part, b"w" | b"W" | b"b" | b"B"),
        1 => part.iter().all(|byte| b"-KQkq".contains(byte)),
        2 => part == b"-",
        _ => index < 5 && is_digits(part),
    }
}
