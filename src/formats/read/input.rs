//! A window on decoded input, which counts lines and enforces the size limit.

use std::io::{ErrorKind, Read};

use super::complaint::{quote, too_large, wrong};
use super::decode::Decoder;
use super::look::{is_comment, whole_number};
use crate::formats::MAX_BYTES;
use crate::{Error, Result, memory};

/// The most of a line that can be seen at once. Only numbers and JSON may run longer.
const WINDOW: usize = 128 << 10;

pub(super) struct Input<'a> {
    bytes: &'a mut dyn Read,
    decoder: Decoder,
    raw: Vec<u8>,
    /// The bytes at the start of `raw` that await the rest of their character.
    held: usize,
    text: Vec<u8>,
    at: usize,
    ended: bool,
    spent: u64,
    /// The line of the next byte, from 1.
    pub(super) line: u64,
}

impl<'a> Input<'a> {
    pub(super) fn new(bytes: &'a mut dyn Read) -> Result<Self> {
        let (raw, text) = (memory::filled(0, WINDOW / 2)?, memory::reserved(3 * WINDOW)?);
        Ok(Self {
            bytes,
            decoder: Decoder::default(),
            raw,
            held: 0,
            text,
            at: 0,
            ended: false,
            spent: 0,
            line: 1,
        })
    }

    /// Allows another [`MAX_BYTES`].
    pub(super) fn renew(&mut self) {
        self.spent = 0;
    }

    /// Reads more, and says whether there was any.
    #[cold]
    fn fill(&mut self) -> Result<bool> {
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while self.text.len() == before && !self.ended {
            let count = match self.bytes.read(&mut self.raw[self.held..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.map_err(|error| Error::Io(error.to_string()))?,
            };
            self.ended = count == 0;
            self.spent += count as u64;
            if self.spent > MAX_BYTES {
                return Err(too_large(
                    self.line,
                    format!("the text is past the limit of {} MiB", MAX_BYTES >> 20),
                ));
            }
            let length = self.held + count;
            let used = self.decoder.decode(&self.raw[..length], self.ended, &mut self.text);
            self.raw.copy_within(used..length, 0);
            self.held = length - used;
        }
        if self.text[before..].contains(&0) {
            let lines =
                self.text.iter().take_while(|&&byte| byte != 0).filter(|&&byte| byte == b'\n').count();
            return Err(wrong(self.line + lines as u64, "a NUL byte: this is not UTF-8 or UTF-16 text"));
        }
        Ok(self.text.len() > before)
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        if self.at == self.text.len() {
            self.fill()?;
        }
        Ok(self.text.get(self.at).copied())
    }

    /// Steps over the byte that `peek` gave, if any.
    #[inline]
    pub(super) fn bump(&mut self) {
        if let Some(&byte) = self.text.get(self.at) {
            self.line += u64::from(byte == b'\n');
            self.at += 1;
        }
    }

    /// Consumes a digit, or a comma before one, if that is at hand. Long lists are made of little else.
    #[inline]
    pub(super) fn take_within_numbers(&mut self) -> Option<u8> {
        let (&[byte @ b'0'..=b'9', _] | &[byte @ b',', b'0'..=b'9']) = self.text.get(self.at..self.at + 2)?
        else {
            return None;
        };
        self.at += 1;
        Some(byte)
    }

    /// The rest of the line, or the start of it if it is very long.
    pub(super) fn ahead(&mut self) -> Result<&[u8]> {
        let mut length = 0;
        loop {
            let rest = &self.text[self.at + length..self.text.len().min(self.at + WINDOW)];
            let end = rest.iter().position(|&byte| byte == b'\n');
            length += end.unwrap_or(rest.len());
            if end.is_some() || length == WINDOW || !self.fill()? {
                return Ok(&self.text[self.at..self.at + length]);
            }
        }
    }

    /// The next lines, which stay unread: as many as can be seen whole, or the start of a very long one.
    pub(super) fn preview(&mut self) -> Result<&[u8]> {
        while self.text.len() - self.at < WINDOW && self.fill()? {}
        let rest = &self.text[self.at..];
        let Some(seen) = rest.get(..WINDOW) else { return Ok(rest) };
        Ok(seen.iter().rposition(|&byte| byte == b'\n').map_or(seen, |end| &seen[..=end]))
    }

    /// The next byte that is no space and no comment, which stays unread.
    #[inline]
    pub(super) fn next_solid(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t' | b'\n') => self.bump(),
                Some(b'$' | b'#') => drop(self.take_line()?),
                Some(b'/' | b'`' | b'%') if is_comment(self.ahead()?) => drop(self.take_line()?),
                other => return Ok(other),
            }
        }
    }

    /// The error for text that is not what was `wanted` here.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Error {
        let line = self.line;
        match self.ahead() {
            Ok([]) => wrong(line, format!("expected {wanted}, but the file ends")),
            Ok(rest) => wrong(line, format!("expected {wanted}, but found {}", quote(rest))),
            Err(error) => error,
        }
    }

    /// Steps over bytes of the line that `ahead` gave.
    pub(super) fn skip(&mut self, length: usize) {
        self.at += length;
    }

    /// Consumes the rest of the line, and returns it without its end.
    pub(super) fn take_line(&mut self) -> Result<&[u8]> {
        let length = self.ahead()?.len();
        if length == WINDOW {
            return Err(too_large(self.line, format!("the line is past the limit of {} KiB", WINDOW >> 10)));
        }
        let start = self.at;
        self.at += length;
        self.bump();
        Ok(&self.text[start..start + length])
    }

    /// Consumes a whole number, with any sign. It has at most 15 digits, so sums of two cannot overflow.
    #[inline]
    pub(super) fn integer(&mut self) -> Result<i64> {
        const LONGEST: usize = 16;
        let is_end = |byte: &u8| b" \n\t,;[](){}\"'|$".contains(byte);
        let rest = &self.text[self.at..];
        let mut value = 0;
        for (length, &byte) in rest.iter().take(LONGEST).enumerate() {
            match byte {
                b'0'..=b'9' => value = value * 10 + i64::from(byte - b'0'),
                b' ' | b'\n' | b',' | b']' if length > 0 => {
                    self.at += length;
                    return Ok(value);
                }
                _ => break,
            }
        }
        let (line, mut word) = (self.line, Vec::new());
        while let Some(byte) =
            self.peek()?.filter(|byte| (word.is_empty() || !is_end(byte)) && word.len() < 64)
        {
            word.push(byte);
            self.bump();
        }
        let value = whole_number(&String::from_utf8_lossy(&word));
        match value.ok_or_else(|| wrong(line, format!("{} is not a whole number", quote(&word))))? {
            value if value.abs() < 1e15 => Ok(value as i64),
            _ => Err(too_large(line, format!("the number {} is too large", quote(&word)))),
        }
    }
}
