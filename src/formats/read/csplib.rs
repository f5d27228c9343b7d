//! The parameter files of CSPLib's problems 79 (completion, excluded diagonals) and 80 (blocked).

use super::draft::{Draft, Item};
use super::source::Source;
use super::wrong;
use crate::{Board, Diagonal, Result};

const NAMES: [&str; 5] = ["n", "init", "blocks", "diags", "numdiags"];

/// Whether the line starts with `letting`, or assigns to one of the names.
pub(super) fn starts_statement(line: &[u8]) -> bool {
    let (word, rest) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    is("letting") || NAMES.into_iter().any(is) && rest.trim_ascii().starts_with(b"=")
}

/// Reads the rest of the file. `size` is the line and value of an n that came before.
pub(super) fn read(
    source: &mut Source<'_>,
    size: Option<(u64, i64)>,
    diagonals: Option<usize>,
) -> Result<Board> {
    let mut draft = Draft::default();
    draft.size = size;
    let mut seen: Vec<String> = size.iter().map(|_| "n".into()).collect();
    let (mut line, mut stated_diagonals, mut listed_diagonals) = (source.line, None, 0);
    while source.next_solid()?.is_some() {
        line = source.line;
        let mut name = source.word("a name")?;
        if name == "letting" {
            name = source.word("a name")?;
        }
        if !NAMES.contains(&name.as_str()) {
            return Err(wrong(line, format!("unknown name {name:?}: expected one of {}", NAMES.join(", "))));
        }
        if seen.contains(&name) {
            return Err(wrong(line, format!("{name} is given twice")));
        }
        if !source.accept(b"=")? && source.word("=")? != "be" {
            return Err(wrong(line, format!("expected = after {name}")));
        }
        match name.as_str() {
            "n" => draft.size = Some((line, source.number()?)),
            "numdiags" => stated_diagonals = Some((line, source.number()?)),
            "init" => drop(draft.read_list(source, |source| source.pair().map(Item::Queen))?),
            "blocks" => drop(draft.read_list(source, |source| source.pair().map(Item::BlockedFromOne))?),
            _ => listed_diagonals = draft.read_list(source, diagonal)?,
        }
        source.accept(b",;")?;
        seen.push(name);
    }
    if let Some((line, stated)) = stated_diagonals.filter(|&(_, stated)| stated != listed_diagonals as i64) {
        return Err(wrong(line, format!("numdiags is {stated}, but diags lists {listed_diagonals}")));
    }
    if seen == ["n"] {
        return Err(wrong(line, "n is given, but no init, blocks or diags follows"));
    }
    draft.board(line, diagonals)
}

fn diagonal(source: &mut Source<'_>) -> Result<Item> {
    match source.pair()? {
        [sum, 1] => Ok(Item::Excluded(Diagonal::Sum(sum))),
        [shifted, 0] => Ok(Item::ShiftedDifference(shifted)),
        [_, direction] => {
            Err(wrong(source.line, format!("a diagonal's direction is 0 or 1, not {direction}")))
        }
    }
}
