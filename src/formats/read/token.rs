//! The words, numbers and lists that CSPLib's files and JSON are made of.

use super::line::is_comment;
use super::source::Source;
use super::{quote, wrong};
use crate::{Error, Result};

/// Longer words are cut: no name that matters comes near.
const LONGEST_WORD: usize = 64;

impl Source<'_> {
    /// The next byte that is no space and no comment, which stays unread.
    #[inline]
    pub(super) fn next_solid(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t' | b'\n') => self.bump(),
                Some(b'$' | b'#') => drop(self.take_line()?),
                Some(b'/' | b'`') if is_comment(self.ahead()?) => drop(self.take_line()?),
                other => return Ok(other),
            }
        }
    }

    /// Consumes the next solid byte if it is one of `choices`.
    #[inline]
    pub(super) fn accept(&mut self, choices: &[u8]) -> Result<bool> {
        let found = self.next_solid()?.is_some_and(|byte| choices.contains(&byte));
        if found {
            self.bump();
        }
        Ok(found)
    }

    pub(super) fn expect(&mut self, choices: &[u8], wanted: &str) -> Result<()> {
        if self.accept(choices)? { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    pub(super) fn unexpected(&mut self, wanted: &str) -> Error {
        let line = self.line;
        match self.ahead() {
            Ok([]) => wrong(line, format!("expected {wanted}, but the file ends")),
            Ok(rest) => wrong(line, format!("expected {wanted}, but found {}", quote(rest))),
            Err(error) => error,
        }
    }

    /// A bare or quoted word, in lower case.
    pub(super) fn word(&mut self, wanted: &str) -> Result<String> {
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte);
        let closing = match self.next_solid()? {
            Some(byte) if is_bare(byte) => None,
            Some(mark @ (b'"' | b'\'')) => {
                self.bump();
                Some(mark)
            }
            _ => return Err(self.unexpected(wanted)),
        };
        let (mut word, mut is_escaped) = (String::new(), false);
        loop {
            match (self.peek()?, closing) {
                (None | Some(b'\n'), Some(_)) => return Err(wrong(self.line, "a quote is not closed")),
                (Some(byte), Some(mark)) if byte == mark && !is_escaped => {
                    self.bump();
                    return Ok(word);
                }
                (Some(byte), _) if closing.is_some() || is_bare(byte) => {
                    is_escaped = byte == b'\\' && !is_escaped;
                    if word.len() < LONGEST_WORD {
                        word.push(byte.to_ascii_lowercase().into());
                    }
                    self.bump();
                }
                _ => return Ok(word),
            }
        }
    }

    /// A whole number, bare or quoted.
    #[inline]
    pub(super) fn number(&mut self) -> Result<i64> {
        let is_quoted = self.accept(b"\"'")?;
        if !matches!(self.next_solid()?, Some(b'0'..=b'9' | b'-' | b'+')) {
            return Err(self.unexpected("a whole number"));
        }
        let number = self.integer()?;
        if is_quoted {
            self.expect(b"\"'", "a closing quote")?;
        }
        Ok(number)
    }

    /// Reads a list in brackets, calling `item` at the start of each item.
    pub(super) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(b"[({", "a list in brackets")?;
        let opened = self.line;
        while !self.accept(b"])}")? {
            if self.peek()?.is_none() {
                return Err(wrong(opened, "a bracket is not closed before the file ends"));
            }
            item(self)?;
            self.accept(b",;")?;
        }
        Ok(())
    }

    pub(super) fn pair(&mut self) -> Result<[i64; 2]> {
        self.expect(b"[({", "a pair such as [1, 2]")?;
        let first = self.number()?;
        self.accept(b",;")?;
        let second = self.number()?;
        self.accept(b",;")?;
        self.expect(b"])}", "the end of a pair")?;
        Ok([first, second])
    }
}
