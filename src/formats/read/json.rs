//! The JSON that the command writes. It is read as a stream, since a listing has no size limit.

use super::draft::{Draft, Item};
use super::placement::Numbers;
use super::source::Source;
use super::wrong;
use crate::formats::Notation;
use crate::{Diagonal, Result, memory};

/// So many numbers of a listing are held back, in case that the board's keys follow it.
const HELD_NUMBERS: usize = 1 << 20;
const BOARD_KEYS: [&str; 6] = ["n", "queens", "blocked", "excluded", "one_based", "per_row"];

/// What one object says.
#[derive(Default)]
pub(super) struct Document {
    pub(super) draft: Draft,
    pub(super) solution: Option<Numbers>,
    /// Those of `solutions` that are not yet handed over.
    pub(super) solutions: Vec<Numbers>,
}

/// Takes the document so far, and empties its `solutions`.
pub(super) type Drain<'a> = &'a mut dyn FnMut(&mut Document) -> Result<()>;

/// Reads an object. With no `drain`, a listing is skipped and the size limit holds for all of it.
pub(super) fn read(
    source: &mut Source<'_>,
    notation: Notation,
    mut drain: Option<Drain<'_>>,
) -> Result<Document> {
    let mut document = Document::default();
    document.draft.notation = notation;
    let (mut seen, mut is_drained) = (Vec::new(), false);
    source.list(|source| {
        let line = source.line;
        let key = key(source)?;
        if BOARD_KEYS.contains(&key.as_str()) || key == "solution" || key == "solutions" {
            if seen.contains(&key) {
                return Err(wrong(line, format!("{key:?} is given twice")));
            }
            if is_drained {
                return Err(wrong(line, format!("{key:?} must come before so long a list of solutions")));
            }
            seen.push(key.clone());
        }
        let draft = &mut document.draft;
        match key.as_str() {
            "n" => draft.size = Some((line, source.number()?)),
            "one_based" => draft.notation.one_based = boolean(source)?,
            "per_row" => draft.notation.per_row = boolean(source)?,
            "queens" | "blocked" | "excluded" | "solution" | "solutions" if is_null(source)? => {}
            "queens" => drop(draft.read_list(source, |source| source.pair().map(Item::Queen))?),
            "blocked" => drop(draft.read_list(source, |source| source.pair().map(Item::Blocked))?),
            "excluded" => drop(draft.read_list(source, diagonal)?),
            "solution" => document.solution = Some(numbers(source, drain.is_some())?),
            "solutions" => {
                let mut held = 0;
                source.list(|source| {
                    let numbers = numbers(source, drain.is_some())?;
                    let Some(drain) = &mut drain else { return Ok(()) };
                    held += numbers.len() + 1;
                    memory::push(&mut document.solutions, numbers)?;
                    if held > HELD_NUMBERS {
                        (held, is_drained) = (0, true);
                        drain(&mut document)?;
                    }
                    Ok(())
                })?;
            }
            // Results such as "count" say nothing of the board, but an unknown list may be a misspelt rule.
            _ if matches!(source.next_solid()?, Some(b'[' | b'{')) => {
                let known = "queens, blocked, excluded, solution and solutions";
                return Err(wrong(line, format!("unknown key {key:?}: the lists of a board are {known}")));
            }
            _ => drop(source.word("a value")?),
        }
        Ok(())
    })?;
    Ok(document)
}

fn key(source: &mut Source<'_>) -> Result<String> {
    let key = source.word("a key")?;
    source.expect(b":", "a colon")?;
    Ok(key)
}

fn is_null(source: &mut Source<'_>) -> Result<bool> {
    if !source.next_solid()?.is_some_and(|byte| byte.is_ascii_alphabetic()) {
        return Ok(false);
    }
    match source.word("a list")?.as_str() {
        "null" | "none" => Ok(true),
        other => Err(wrong(source.line, format!("expected a list, but found {other:?}"))),
    }
}

fn boolean(source: &mut Source<'_>) -> Result<bool> {
    let word = source.word("true or false")?;
    word.parse().map_err(|_| wrong(source.line, format!("expected true or false, but found {word:?}")))
}

fn diagonal(source: &mut Source<'_>) -> Result<Item> {
    source.expect(b"{", r#"a diagonal such as {"sum": 3}"#)?;
    let diagonal = match key(source)?.as_str() {
        "sum" => Diagonal::Sum(source.number()?),
        "difference" => Diagonal::Difference(source.number()?),
        other => {
            return Err(wrong(source.line, format!("a diagonal has a sum or a difference, not {other:?}")));
        }
    };
    source.accept(b",")?;
    source.expect(b"}", "the end of the diagonal")?;
    Ok(Item::Excluded(diagonal))
}

fn numbers(source: &mut Source<'_>, renews: bool) -> Result<Numbers> {
    let mut numbers = Numbers::default();
    numbers.line = source.line;
    source.list(|source| {
        if renews {
            numbers.renew(source);
        }
        numbers.push(source.number()?, source.line)
    })?;
    Ok(numbers)
}
