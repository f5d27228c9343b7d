//! Brackets, which must match in every form.

use super::complaint::{too_large, wrong};
use crate::{Result, memory};

const DEEPEST: usize = 64;

/// The open brackets, each with its line.
#[derive(Default)]
pub(super) struct Brackets(Vec<(u8, u64)>);

pub(super) fn is_opening(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

pub(super) fn is_closing(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

pub(super) fn is_bracket(byte: u8) -> bool {
    is_opening(byte) || is_closing(byte)
}

impl Brackets {
    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    /// Opens or closes a bracket.
    pub(super) fn step(&mut self, bracket: u8, line: u64) -> Result<()> {
        if is_opening(bracket) && self.depth() == DEEPEST {
            return Err(too_large(line, format!("brackets may be at most {DEEPEST} deep")));
        } else if is_opening(bracket) {
            return memory::push(&mut self.0, (bracket, line));
        }
        let cause = match self.0.pop() {
            Some((opening, _)) if matches!(&[opening, bracket], b"[]" | b"()" | b"{}") => return Ok(()),
            Some((opening, first)) => format!("does not match the {} on line {first}", char::from(opening)),
            None => "closes no bracket".into(),
        };
        Err(wrong(line, format!("{} {cause}", char::from(bracket))))
    }

    /// Fails if a bracket is still open at the end of the file.
    pub(super) fn require_closed(&self) -> Result<()> {
        self.0.last().map_or(Ok(()), |&(_, line)| Err(wrong(line, "a bracket is not closed")))
    }
}
