//! The parameter files of CSPLib's problems 79 (completion, excluded diagonals) and 80 (blocked).

use super::brackets::{is_closing, is_opening};
use super::complaint::wrong;
use super::draft::{Draft, Statement};
use super::look::CSPLIB_NAMES;
use super::page::Page;
use crate::{Board, Diagonal, Result};

/// Longer words are cut: no name that matters comes near.
const LONGEST_WORD: usize = 64;

/// Reads the rest of the file. Only so many of its excluded `diagonals` count.
pub(super) fn read(page: &mut Page<'_>, diagonals: Option<usize>) -> Result<Board> {
    let mut draft = Draft::default();
    draft.size = page.size.take();
    let mut seen: Vec<String> = draft.size.iter().map(|_| "n".into()).collect();
    let (mut line, mut stated_diagonals, mut listed_diagonals) = (page.input.line, None, 0);
    while page.input.next_solid()?.is_some() {
        line = page.input.line;
        let mut name = word(page, "a name")?;
        if name == "letting" {
            name = word(page, "a name")?;
        }
        if !CSPLIB_NAMES.contains(&name.as_str()) {
            let names = CSPLIB_NAMES.join(", ");
            return Err(wrong(line, format!("unknown name {name:?}: expected one of {names}")));
        }
        if seen.contains(&name) {
            return Err(wrong(line, format!("{name} is given twice")));
        }
        if !accept(page, b"=")? && word(page, "=")? != "be" {
            return Err(wrong(line, format!("expected = after {name}")));
        }
        match name.as_str() {
            "n" => draft.size = Some((line, number(page)?)),
            "numdiags" => stated_diagonals = Some((line, number(page)?)),
            "init" => pairs(page, |line, pair| draft.push(line, Statement::Queen(pair)))?,
            "blocks" => pairs(page, |line, pair| draft.push(line, Statement::BlockedFromOne(pair)))?,
            _ => pairs(page, |line, pair| {
                listed_diagonals += 1;
                draft.push(line, diagonal(line, pair)?)
            })?,
        }
        accept(page, b",;")?;
        seen.push(name);
    }
    if let Some((line, stated)) = stated_diagonals.filter(|&(_, stated)| stated != listed_diagonals) {
        return Err(wrong(line, format!("numdiags is {stated}, but diags lists {listed_diagonals}")));
    }
    if seen == ["n"] {
        return Err(wrong(line, "n is given, but no init, blocks or diags follows"));
    }
    draft.board(line, diagonals)
}

fn diagonal(line: u64, pair: [i64; 2]) -> Result<Statement> {
    match pair {
        [sum, 1] => Ok(Statement::Excluded(Diagonal::Sum(sum))),
        [shifted, 0] => Ok(Statement::ShiftedDifference(shifted)),
        [_, direction] => Err(wrong(line, format!("a diagonal's direction is 0 or 1, not {direction}"))),
    }
}

/// Reads a list of pairs, and hands over each with its line.
fn pairs(page: &mut Page<'_>, mut take: impl FnMut(u64, [i64; 2]) -> Result<()>) -> Result<()> {
    bracket(page, is_opening, "a list in brackets")?;
    while page.input.next_solid()?.is_some_and(|byte| !is_closing(byte)) {
        let line = page.input.line;
        bracket(page, is_opening, "a pair such as [1, 2]")?;
        let mut pair = [0; 2];
        for value in &mut pair {
            *value = number(page)?;
            accept(page, b",;")?;
        }
        bracket(page, is_closing, "the end of a pair")?;
        take(line, pair)?;
        accept(page, b",;")?;
    }
    bracket(page, is_closing, "the end of the list")
}

fn bracket(page: &mut Page<'_>, is_wanted: fn(u8) -> bool, wanted: &str) -> Result<()> {
    match page.input.next_solid()? {
        Some(byte) if is_wanted(byte) => {
            page.brackets.step(byte, page.input.line).map(|()| page.input.bump())
        }
        None => page.brackets.require_closed().and(Err(page.input.unexpected(wanted))),
        Some(_) => Err(page.input.unexpected(wanted)),
    }
}

/// Consumes the next solid byte if it is one of `choices`.
fn accept(page: &mut Page<'_>, choices: &[u8]) -> Result<bool> {
    let is_there = page.input.next_solid()?.is_some_and(|byte| choices.contains(&byte));
    if is_there {
        page.input.bump();
    }
    Ok(is_there)
}

/// A word, in lower case.
fn word(page: &mut Page<'_>, wanted: &str) -> Result<String> {
    let mut word = String::new();
    page.input.next_solid()?;
    while let Some(byte) = page.input.peek()?.filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        if word.len() < LONGEST_WORD {
            word.push(byte.to_ascii_lowercase().into());
        }
        page.input.bump();
    }
    if word.is_empty() { Err(page.input.unexpected(wanted)) } else { Ok(word) }
}

/// A whole number, bare or quoted.
fn number(page: &mut Page<'_>) -> Result<i64> {
    let is_quoted = accept(page, b"\"'")?;
    if !matches!(page.input.next_solid()?, Some(b'0'..=b'9' | b'-' | b'+')) {
        return Err(page.input.unexpected("a whole number"));
    }
    let number = page.input.integer()?;
    if is_quoted && !accept(page, b"\"'")? {
        return Err(page.input.unexpected("a closing quote"));
    }
    Ok(number)
}
