//! Forsyth-Edwards notation, with ranks of any length.

use super::canvas::{Canvas, Occupant};
use super::complaint::{quote, wrong};
use super::look::{Look, fields, is_digits, parse};
use super::page::{FormReader, Page};
use crate::{Result, memory};

pub(super) struct FenReader;

impl FormReader for FenReader {
    const LINE: &str = "a position in FEN";

    fn has_titles(&self) -> bool {
        false
    }

    fn claims(&self, text: &[u8], look: Look, _depth: usize) -> bool {
        // The position of n = 1 has no slash.
        look == Look::Fen || fields(text).next() == Some(b"Q")
    }

    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        let line = page.input.line;
        let text = page.input.take_line()?;
        let mut parts = fields(text);
        let mut position = memory::reserved(text.len())?;
        position.extend_from_slice(parts.next().unwrap_or_default());
        require_game_fields(parts, line)?;

        let mut canvas = Canvas::default();
        for rank in position.split(|&byte| byte == b'/') {
            for run in rank.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
                let (occupant, count) = match (run, parse(run)) {
                    (b"Q" | b"q", _) => (Occupant::Queen, 1),
                    (b"*", _) => (Occupant::Blocked, 1),
                    (_, Some(count @ 1..)) => (Occupant::Free, count),
                    _ => {
                        return Err(wrong(
                            line,
                            format!("{} is no queen, * or number of free squares", quote(run)),
                        ));
                    }
                };
                (0..count).try_for_each(|_| canvas.push(line, occupant))?;
            }
            if rank.is_empty() {
                return Err(wrong(line, "a rank of the position is empty"));
            }
            canvas.end_row(line, page)?;
        }
        canvas.close(page)
    }
}

/// The side to move, castling, en passant and the two clocks say nothing of queens, but must be just that.
fn require_game_fields<'a>(parts: impl Iterator<Item = &'a [u8]>, line: u64) -> Result<()> {
    for (index, part) in parts.enumerate() {
        let is_right = match index {
            0 => part.eq_ignore_ascii_case(b"w") || part.eq_ignore_ascii_case(b"b"),
            1 => part.iter().all(|byte| b"-KQkq".contains(byte)),
            2 => part == b"-",
            3 | 4 => is_digits(part),
            _ => false,
        };
        if !is_right {
            return Err(wrong(line, format!("{} has no place after a position in FEN", quote(part))));
        }
    }
    Ok(())
}
