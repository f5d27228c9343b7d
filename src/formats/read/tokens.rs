//! The lists, words and numbers of JSON and CSPLib's files, in which line ends mean nothing.

use serde_json::Value;

use super::brackets::is_closing;
use super::complaint::{refuse, wrong};
use super::page::Page;
use crate::Result;

/// Longer words and strings are cut, since only keys and names are ever looked at.
const LONGEST: usize = 256;

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nest {
    Object,
    List,
    /// A list in any brackets, with commas, semicolons or only spaces between its items.
    LooseList,
}

/// Reads from an opening bracket to its closing one. `item` reads each item between them.
pub(super) fn each(page: &mut Page, nest: Nest, mut item: impl FnMut(&mut Page) -> Result<()>) -> Result<()> {
    match (page.input.next_solid()?, nest) {
        (Some(byte @ b'{'), Nest::Object | Nest::LooseList)
        | (Some(byte @ (b'[' | b'(')), Nest::List | Nest::LooseList) => page.take_bracket(byte)?,
        _ => return Err(page.unexpected(if nest == Nest::Object { "an object" } else { "a list" })),
    }
    let (mut may_go_on, is_loose) = (true, nest == Nest::LooseList);
    loop {
        match page.input.next_solid()? {
            Some(byte) if is_closing(byte) => return page.take_bracket(byte),
            Some(_) if may_go_on => item(page)?,
            _ => return Err(page.unexpected("a comma or a closing bracket")),
        }
        may_go_on = accept(page, if is_loose { b",;" } else { b"," })? || is_loose;
    }
}

/// Reads a list of pairs, and hands over each with its line.
pub(super) fn pairs(
    page: &mut Page,
    nest: Nest,
    mut take: impl FnMut(u64, [i64; 2]) -> Result<()>,
) -> Result<()> {
    each(page, nest, |page| {
        let (line, mut pair, mut count) = (page.input.line, [0; 2], 0);
        each(page, nest, |page| number(page).map(|value| (pair[count % 2], count) = (value, count + 1)))?;
        if count == 2 {
            take(line, pair)
        } else {
            refuse!(line, "expected a pair, but found {count} numbers")
        }
    })
}

/// Consumes the next solid byte if it is one of `choices`.
#[inline]
pub(super) fn accept(page: &mut Page, choices: &[u8]) -> Result<bool> {
    let is_there = page.input.next_solid()?.is_some_and(|byte| choices.contains(&byte));
    page.input.skip(is_there.into());
    Ok(is_there)
}

/// A whole number, bare or quoted.
#[inline]
pub(super) fn number(page: &mut Page) -> Result<i64> {
    let is_quoted = accept(page, b"\"'")?;
    if !matches!(page.input.peek()?, Some(b'0'..=b'9' | b'-' | b'+')) {
        return Err(page.unexpected("a whole number"));
    }
    let number = page.input.integer()?;
    if is_quoted && !accept(page, b"\"'")? { Err(page.unexpected("a closing quote")) } else { Ok(number) }
}

/// A name, a constant or a number of any kind, in lower case.
pub(super) fn word(page: &mut Page, wanted: &str) -> Result<String> {
    let (mut word, is_part) = (String::new(), |it: &u8| it.is_ascii_alphanumeric() || b"_.+-".contains(it));
    page.input.next_solid()?;
    while let Some(byte) = page.input.peek()?.filter(is_part) {
        word.extend((word.len() < LONGEST).then_some(char::from(byte.to_ascii_lowercase())));
        page.input.bump();
    }
    if word.is_empty() { Err(page.unexpected(wanted)) } else { Ok(word) }
}

/// The string in quotes that comes next, if one does, in lower case.
pub(super) fn string(page: &mut Page) -> Result<Option<String>> {
    let Some(mark @ (b'"' | b'\'')) = page.input.next_solid()? else { return Ok(None) };
    let (mut text, mut is_escaped) = (Vec::new(), false);
    loop {
        page.input.bump();
        let byte = page.input.peek()?.filter(|&byte| byte != b'\n');
        let byte = byte.ok_or_else(|| wrong(page.input.line, "a quote is not closed"))?;
        if byte == mark && !is_escaped {
            page.input.bump();
            let text = String::from_utf8_lossy(&text);
            // Reading a `String` would link the printing of floats, for errors that cannot happen.
            let unescaped =
                text.contains('\\').then(|| format!("\"{text}\"").parse::<Value>().ok()).flatten();
            return Ok(Some(unescaped.as_ref().and_then(Value::as_str).unwrap_or(&text).to_lowercase()));
        }
        is_escaped = byte == b'\\' && !is_escaped;
        text.extend((text.len() < LONGEST).then_some(byte));
    }
}
