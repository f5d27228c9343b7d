//! The parameter files of CSPLib's problems 79 (completion, excluded diagonals) and 80 (blocked).

use super::complaint::{refuse, wrong};
use super::draft::{Draft, Statement};
use super::look::CSPLIB_NAMES;
use super::page::{Content, Page};
use super::tokens::{Nest::LooseList, accept, number, pairs, word};
use crate::{Diagonal, Result};

/// Reads the rest of the file.
pub(super) fn read(page: &mut Page) -> Result<()> {
    let mut draft = Draft { line: page.input.line, size: page.size.take(), ..Draft::default() };
    let mut seen: Vec<String> = draft.size.iter().map(|_| "n".into()).collect();
    let (mut stated_diagonals, mut listed_diagonals) = (None, 0);
    while page.input.next_solid()?.is_some() {
        let (line, first) = (page.input.line, word(page, "a name")?);
        let name = if first == "letting" { word(page, "a name")? } else { first };
        if !CSPLIB_NAMES.contains(&name.as_str()) {
            let names = CSPLIB_NAMES.join(", ");
            refuse!(line, "unknown name {name:?}: expected one of {names}");
        } else if seen.contains(&name) {
            refuse!(line, "{name} is given twice");
        } else if !accept(page, b"=")? && word(page, "=")? != "be" {
            refuse!(line, "expected = after {name}");
        }
        match name.as_str() {
            "n" => draft.size = Some((line, number(page)?)),
            "numdiags" => stated_diagonals = Some((line, number(page)?)),
            "init" => pairs(page, LooseList, |line, at| draft.push(line, Statement::Queen(at)))?,
            "blocks" => pairs(page, LooseList, |line, at| draft.push(line, Statement::BlockedFromOne(at)))?,
            _ => pairs(page, LooseList, |line, [value, direction]| {
                listed_diagonals += 1;
                match direction {
                    1 => draft.push(line, Statement::Excluded(Diagonal::Sum(value))),
                    0 => draft.push(line, Statement::ShiftedDifference(value)),
                    _ => Err(wrong(line, format!("a diagonal's direction is 0 or 1, not {direction}"))),
                }
            })?,
        }
        accept(page, b",;.")?;
        seen.push(name);
    }
    if let Some((line, stated)) = stated_diagonals.filter(|&(_, stated)| stated != listed_diagonals) {
        refuse!(line, "numdiags is {stated}, but diags lists {listed_diagonals}");
    } else if seen == ["n"] {
        refuse!(draft.line, "n is given, but no init, blocks or diags follows");
    }
    page.prose.clear();
    page.deliver(Content::Drawn(draft.line, draft.board(page.settings.diagonals)?))
}
