//! A window on the decoded input, which counts lines and enforces the size limit.

use std::io::{ErrorKind, Read};

use super::complaint::{quote, refuse, too_large, wrong};
use super::look::{is_comment, whole_number};
use super::typography::append_plain;
use crate::formats::MAX_BYTES;
use crate::runtime::{self, Utf8};
use crate::{Error, Result, memory};

/// The most of a line that can be seen at once. Only numbers and JSON may run longer.
const WINDOW: usize = 128 << 10;
/// The bytes of one read.
const PORTION: usize = 16 << 10;
/// More than any number has, and more than a message quotes.
pub(super) const GLIMPSE: usize = 64;

pub(super) struct Input<'a> {
    utf8: Utf8<'a>,
    /// What is read but not yet in `text`: the start of a character, or all from a NUL on.
    held: Vec<u8>,
    after_return: bool,
    text: Vec<u8>,
    at: usize,
    ended: bool,
    /// The bytes that count towards [`MAX_BYTES`].
    pub(super) spent: u64,
    /// The line of the next byte, from 1.
    pub(super) line: u64,
}

impl<'a> Input<'a> {
    pub(super) fn new(bytes: &'a mut dyn Read) -> Result<Self> {
        let (held, text) = (memory::reserved(2 * PORTION)?, memory::reserved(2 * WINDOW)?);
        let utf8 = runtime::utf8(bytes);
        Ok(Self { utf8, held, after_return: false, text, at: 0, ended: false, spent: 0, line: 1 })
    }

    /// Reads more, and says whether there was any.
    #[cold]
    fn fill(&mut self) -> Result<bool> {
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while self.text.len() == before {
            if self.held.first() == Some(&0) {
                let line = self.line + self.text.iter().filter(|&&byte| byte == b'\n').count() as u64;
                refuse!(line, "a NUL byte: this is not UTF-8, or UTF-16 with a byte-order mark");
            } else if self.ended {
                return Ok(false);
            }
            self.read_portion()?;
            let tail = self.held.iter().rev().take(3).take_while(|byte| !byte.is_ascii() && !self.ended);
            let unfinished = (1..).zip(tail).find(|&(_, &byte)| byte >= 0xc0).map_or(0, |(length, _)| length);
            let nul = self.held.contains(&0).then(|| self.held.iter().take_while(|&&byte| byte != 0).count());
            let usable = self.held.len() - unfinished;
            let used = self.held.drain(..nul.unwrap_or(usable));
            append_plain(used.as_slice(), &mut self.after_return, &mut self.text);
        }
        Ok(true)
    }

    fn read_portion(&mut self) -> Result<()> {
        let start = self.held.len();
        self.held.resize(start + PORTION, 0);
        let count = loop {
            match self.utf8.read(&mut self.held[start..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Error::Io(error.to_string()))?,
            }
        };
        self.held.truncate(start + count);
        (self.ended, self.spent) = (count == 0, self.spent + count as u64);
        if self.spent > MAX_BYTES {
            let cause = format!("the text is past the limit of {} MiB", MAX_BYTES >> 20);
            return Err(too_large(self.line, cause));
        }
        Ok(())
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

    /// The rest of the line, or the start of it if it is very long.
    pub(super) fn ahead(&mut self) -> Result<&[u8]> {
        self.ahead_within(WINDOW)
    }

    /// The rest of the line, but no more than `most` bytes.
    pub(super) fn ahead_within(&mut self, most: usize) -> Result<&[u8]> {
        let mut length = 0;
        loop {
            let rest = &self.text[self.at + length..self.text.len().min(self.at + most)];
            let end = rest.iter().position(|&byte| byte == b'\n');
            length += end.unwrap_or(rest.len());
            if end.is_some() || length == most || !self.fill()? {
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

    /// Steps over empty lines, and says whether another follows.
    pub(super) fn has_line(&mut self) -> Result<bool> {
        while self.peek()? == Some(b'\n') {
            self.bump();
        }
        Ok(self.peek()?.is_some())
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

    /// Steps over bytes of the line that `ahead` gave.
    pub(super) fn skip(&mut self, length: usize) {
        self.at += length;
    }

    /// Consumes the rest of the line, and returns it without its end.
    pub(super) fn take_line(&mut self) -> Result<&[u8]> {
        let (length, start) = (self.ahead()?.len(), self.at);
        if length == WINDOW {
            return Err(too_large(self.line, format!("the line is past the limit of {} KiB", WINDOW >> 10)));
        }
        self.skip(length);
        self.bump();
        Ok(&self.text[start..start + length])
    }

    /// Consumes a whole number, with any sign. It has at most 15 digits, so sums of two cannot overflow.
    #[inline]
    pub(super) fn integer(&mut self) -> Result<i64> {
        let mut value = 0;
        for (length, &byte) in self.text[self.at..].iter().take(16).enumerate() {
            match byte {
                b'0'..=b'9' => value = value * 10 + i64::from(byte - b'0'),
                b' ' | b'\n' | b',' | b']' if length > 0 => {
                    self.skip(length);
                    return Ok(value);
                }
                _ => break,
            }
        }
        let (line, text) = (self.line, self.ahead_within(GLIMPSE)?);
        let rest = text.iter().skip(1).take_while(|byte| !b" \t,;[](){}\"'|$".contains(byte)).count();
        let word = &text[..text.len().min(1 + rest)];
        match whole_number(word).filter(|_| word.len() < GLIMPSE) {
            Some(value) if value.abs() < 1e15 => {
                self.skip(1 + rest);
                Ok(value as i64)
            }
            Some(_) => Err(too_large(line, format!("the number {} is too large", quote(word)))),
            None if word == text => Err(wrong(line, format!("{} is not a whole number", quote(word)))),
            None => Err(wrong(line, format!("{} is not a whole number, in {}", quote(word), quote(text)))),
        }
    }
}
