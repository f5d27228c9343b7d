//! Plan 1's classes and units.

use super::lines::{Alphabet, Set};
use super::term::{TermSets, UnitSets};
use crate::{Result, memory};

pub(super) fn class(lines: &Alphabet, word: u32) -> u32 {
    lines.code(word).min(lines.code(lines.partner(word)))
}

pub(super) fn units(term: &TermSets) -> Result<u64> {
    Ok(chunks_and_sets(term).count() as u64)
}

/// The unit of that number within the term.
pub(super) fn unit(term: &TermSets, number: u64) -> Result<Option<UnitSets>> {
    let Some((chunk, &c)) = chunks_and_sets(term).nth(number as usize) else { return Ok(None) };
    term.unit(memory::collect(chunk.iter().copied().filter(|a| term.admits(a, c.class)))?, c).map(Some)
}

/// Each unit's chunk and C, in order.
fn chunks_and_sets(term: &TermSets) -> impl Iterator<Item = (&[Set], &Set)> {
    let t = if term.size <= 18 { 9 } else { 8 };
    term.a.chunk_by(move |x, y| x.code >> t == y.code >> t).flat_map(move |chunk| {
        // If any A of the chunk has a weight with a C, so has that of the lowest class.
        let lowest = chunk.iter().min_by_key(|a| a.class);
        let kept = term.c.iter().rev().filter(|c| c.code == c.class);
        kept.filter(move |c| lowest.is_some_and(|a| term.admits(a, c.class))).map(move |c| (chunk, c))
    })
}
