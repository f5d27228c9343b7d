//! Plan 1: a unit is one set C with one chunk of sets A. Journals store its numbers, so it never changes.

use super::grid::Grid;
use super::group::Group;
use super::term::Term;
use crate::{Result, memory};

pub(super) fn class(_words: [u32; 2], [code, image]: [u32; 2], _length: u32) -> u32 {
    code.min(image)
}

pub(super) fn groups(grid: &Grid, term: &Term) -> Result<Vec<Group>> {
    // Nothing stores a restricted board's units, and larger chunks list each lane fewer times.
    let outer_rows = if grid.rows[0].count_ones() <= 9 || !grid.is_plain() { 9 } else { 8 };
    let (mut groups, mut start) = (Vec::new(), 0);
    for sets in term.even_rows.chunk_by(|x, y| x.code >> outer_rows == y.code >> outer_rows) {
        let lowest = sets.iter().map(|set| set.class).min().unwrap_or(0);
        let units = term.odd_rows.partition_point(|c| c.class >= lowest) as u32;
        memory::push(&mut groups, Group { chunk: start..start + sets.len(), units, slide: None })?;
        start += sets.len();
    }
    Ok(groups)
}
