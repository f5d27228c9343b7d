//! Hands the page's text to the JSON parser, a byte at a time so that both are on the same line.
//!
//! On the way it turns what every form allows into plain JSON: comments, either letter case, single
//! quotes, bare keys, round brackets, `None` and a comma before a closing bracket. It also bounds what the parser
//! holds, since that cannot fail to allocate: strings are cut, and brackets have a greatest depth.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};

use serde::de;

use crate::formats::read::brackets::{is_bracket, is_closing};
use crate::formats::read::complaint::{quote, wrong};
use crate::formats::read::page::Page;
use crate::{Error, Result};

/// No key that matters comes near.
const LONGEST_STRING: usize = 64;

/// What the feed shares with those who take the parser's values.
pub(super) struct Exchange<'p, 'a> {
    pub(super) page: RefCell<&'p mut Page<'a>>,
    /// The parser's errors hold only text, so one of ours waits here.
    pub(super) failure: Cell<Option<Error>>,
}

impl Exchange<'_, '_> {
    pub(super) fn line(&self) -> u64 {
        self.page.borrow().input.line
    }

    /// Stops the parser if `result` is an error.
    #[inline]
    pub(super) fn lift<T, E: de::Error>(&self, result: Result<T>) -> Result<T, E> {
        result.map_err(|error| {
            self.failure.set(Some(error));
            E::custom("")
        })
    }
}

pub(super) struct JsonFeed<'e, 'p, 'a> {
    exchange: &'e Exchange<'p, 'a>,
    /// The rest of a string or a word, backwards.
    queued: Vec<u8>,
}

impl<'e, 'p, 'a> JsonFeed<'e, 'p, 'a> {
    pub(super) fn new(exchange: &'e Exchange<'p, 'a>) -> Self {
        Self { exchange, queued: Vec::new() }
    }

    #[inline(never)]
    fn translate(&mut self, page: &mut Page<'_>) -> Result<u8> {
        let is_spaced = page.input.peek()?.is_some_and(|byte| byte.is_ascii_whitespace());
        let Some(byte) = page.input.next_solid()? else {
            page.brackets.require_closed()?;
            return Err(page.input.unexpected("JSON"));
        };
        if is_spaced {
            return Ok(b' ');
        }
        if byte.is_ascii_alphabetic() {
            return self.queue_word(page);
        }
        page.input.bump();
        Ok(match byte {
            b',' if page.input.next_solid()?.is_some_and(is_closing) => b' ',
            b'"' | b'\'' => self.queue_string(byte, page)?,
            _ if is_bracket(byte) => {
                page.brackets.step(byte, page.input.line)?;
                match byte {
                    b'(' => b'[',
                    b')' => b']',
                    _ => byte,
                }
            }
            _ => byte,
        })
    }

    fn queue_word(&mut self, page: &mut Page<'_>) -> Result<u8> {
        let is_letter = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b'_';
        while let Some(letter) =
            page.input.peek()?.filter(is_letter).filter(|_| self.queued.len() < LONGEST_STRING)
        {
            self.queued.push(letter.to_ascii_lowercase());
            page.input.bump();
        }
        if page.input.peek()? == Some(b':') {
            self.queued.insert(0, b'"');
            self.queued.push(b'"');
        }
        match &self.queued[..] {
            b"none" => self.queued.copy_from_slice(b"null"),
            // A key, a constant, or the `e` of an exponent.
            [b'"', ..] | b"null" | b"true" | b"false" | b"e" => {}
            word => {
                return Err(wrong(
                    page.input.line,
                    format!("{} is no number, and has no quotes", quote(word)),
                ));
            }
        }
        self.queued.reverse();
        Ok(self.queued.pop().unwrap_or(b' '))
    }

    fn queue_string(&mut self, mark: u8, page: &mut Page<'_>) -> Result<u8> {
        let mut is_escaped = false;
        loop {
            let byte = page.input.peek()?.filter(|&byte| byte != b'\n');
            let byte = byte.ok_or_else(|| wrong(page.input.line, "a quote is not closed"))?;
            page.input.bump();
            if byte == mark && !is_escaped {
                break;
            }
            is_escaped = byte == b'\\' && !is_escaped;
            if self.queued.len() < LONGEST_STRING {
                // Only keys and numbers are ever looked at, and those that count are plain ASCII.
                let is_plain = matches!(byte, b' '..=b'~') && !b"\\\"".contains(&byte);
                self.queued.push(if is_plain { byte.to_ascii_lowercase() } else { b'?' });
            }
        }
        self.queued.push(b'"');
        self.queued.reverse();
        Ok(b'"')
    }
}

impl Read for JsonFeed<'_, '_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(next) = buffer.first_mut() else { return Ok(0) };
        let mut page = self.exchange.page.borrow_mut();
        *next = match self.queued.pop().or_else(|| page.input.take_within_numbers()) {
            Some(byte) => byte,
            None => self.translate(&mut page).map_err(|error| {
                self.exchange.failure.set(Some(error));
                io::ErrorKind::InvalidData
            })?,
        };
        Ok(1)
    }
}
