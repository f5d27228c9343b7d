//! Plan 2: a unit is one window on rows that repeat without end, so that neighbouring units share the counts
//! of one colour. Journals store its numbers, so it never changes.

use std::ops::Range;

use super::grid::{Grid, full, necklace, reversed, rotated};
use super::group::{Group, Slide};
use super::term::{LineSet, Symmetry, Term};
use crate::{Result, memory};

/// Up to this size of board, a run is not cut into parts.
const LARGEST_WITH_WHOLE_RUNS: u32 = 22;
/// The most windows in a part of a run.
const LONGEST_PART: u32 = 8;
/// The most sets in a chunk.
const LARGEST_CHUNK: usize = 256;

/// Words with long runs rank highest. They so tend to be sets C, where they do the keys no harm.
pub(super) fn class(words: [u32; 2], _codes: [u32; 2], length: u32) -> u32 {
    full(length) - necklace(words[0], length).min(necklace(words[1], length))
}

/// On an odd board, one colour has a queen more on its odd rows than on its even ones. They then go into the table,
/// where they cost less than in the stream.
pub(super) fn grid(size: u32) -> Grid {
    if size % 2 == 1 { Grid::with_rows_from_one(size) } else { Grid::plain(size) }
}

/// The rows from one window to the next. On an odd board, a step of one would leave the term.
pub(super) fn step(grid: &Grid) -> u32 {
    1 + grid.size % 2
}

/// The first line of a parity in the window that starts at this row, as a bit of a word.
pub(super) fn first_line(parity: usize, window: u32) -> u32 {
    (window + 1 - parity as u32) / 2
}

/// The word that a window shows of a pattern. One that starts at an odd row is read from its other end.
pub(super) fn shown(grid: &Grid, pattern: u32, parity: usize, window: u32) -> u32 {
    let word = rotated(pattern, grid.height(parity), first_line(parity, window));
    if window % 2 == 1 { reversed(word, grid.height(parity)) } else { word }
}

/// The pattern of even rows of which a window shows `word`.
pub(super) fn pattern(grid: &Grid, word: u32, window: u32) -> u32 {
    let length = grid.height(0);
    let word = if window % 2 == 1 { reversed(word, length) } else { word };
    rotated(word, length, length - first_line(0, window) % length.max(1))
}

/// The window of a strip in which its sets A are those of the chunk.
pub(super) fn middle(grid: &Grid, slide: Slide, windows: u32) -> u32 {
    slide.first + windows / 2 * step(grid)
}

pub(super) fn groups(grid: &Grid, term: &Term) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    for class in term.odd_rows.chunk_by(|x, y| x.class == y.class) {
        let word = full(grid.height(1)) - (class[0].class - 1);
        let leader = LineSet { word, ..class[0] };
        let (windows, chunks) = (class.len() as u32, chunks(term, leader.class)?);
        let start = start_of_run(grid, term, word, windows);
        let parts = if grid.size <= LARGEST_WITH_WHOLE_RUNS { 1 } else { windows.div_ceil(LONGEST_PART) };
        for part in 0..parts {
            let [from, to] = [part, part + 1].map(|part| windows * part / parts);
            let slide = Some(Slide { leader, first: start + from * step(grid) });
            for chunk in &chunks {
                memory::push(&mut groups, Group { chunk: chunk.clone(), units: to - from, slide })?;
            }
        }
    }
    Ok(groups)
}

/// The first window from which `windows` in turn show no word twice, nor a word and its image.
fn start_of_run(grid: &Grid, term: &Term, leader: u32, windows: u32) -> u32 {
    let seen = |window: u32| {
        let word = shown(grid, leader, 1, window);
        match term.symmetry {
            Symmetry::OddBoard => word.min(reversed(word, grid.height(1))),
            _ if term.queens[0] == term.queens[1] => word.min(word ^ grid.rows[1]),
            _ => word,
        }
    };
    let is_run = |&start: &u32| {
        let words: Vec<u32> = (0..windows).map(|window| seen(start + window * step(grid))).collect();
        (1..words.len()).all(|index| !words[..index].contains(&words[index]))
    };
    let mut starts = (0..=grid.size).step_by(step(grid) as usize);
    starts.find(is_run).unwrap_or_else(|| unreachable!("docs/algorithm.md proves that there is a run"))
}

/// Halves the sets A up to a class by their most central line that differs, until each part is small.
fn chunks(term: &Term, class: u32) -> Result<Vec<Range<usize>>> {
    let mut sets = memory::reserved(term.even_rows.len())?;
    sets.extend((0..term.even_rows.len()).filter(|&set| term.even_rows[set].class <= class));
    let (mut chunks, mut pieces) = (Vec::new(), vec![&sets[..]]);
    while let Some(piece) = pieces.pop() {
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        if piece.len() <= LARGEST_CHUNK {
            chunks.push(first..last + 1);
        } else {
            let line = (term.even_rows[first].code ^ term.even_rows[last].code).ilog2();
            let (without, with) =
                piece.split_at(piece.partition_point(|&set| term.even_rows[set].code >> line & 1 == 0));
            pieces.extend([with, without]);
        }
    }
    Ok(chunks)
}
