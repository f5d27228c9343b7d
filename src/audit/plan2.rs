//! Plan 2's classes and units.

use super::lines::{Alphabet, Set};
use super::term::{TermSets, UnitSets};
use crate::{Result, memory};

/// The most windows in a part of a run, on boards above n = 22.
const PART_WINDOWS: usize = 8;
/// The most windows in a part of a run, on boards up to n = 22.
const SMALL_BOARD_PART_WINDOWS: usize = 32;
/// The most sets A in a chunk.
const CHUNK_SETS: usize = 256;

pub(super) fn class(lines: &Alphabet, word: u32) -> u32 {
    lines.complement(classmates(lines, word).fold(word, u32::min))
}

pub(super) fn units(term: &TermSets) -> Result<u64> {
    let of_class = |leader| Ok((run(term, leader).len() * chunks(&sets_a(term, leader)?).len()) as u64);
    leaders(term).map(of_class).sum()
}

/// The unit of that number within the term.
pub(super) fn unit(term: &TermSets, number: u64) -> Result<Option<UnitSets>> {
    let mut number = number as usize;
    for leader in leaders(term) {
        let (run, sets) = (run(term, leader), sets_a(term, leader)?);
        let chunks = chunks(&sets);
        for part in parts(term.size, &run) {
            if let Some(chunk) = chunks.get(number / part.len()) {
                let (lines, middle, window) =
                    (&term.even_rows, part[part.len() / 2], part[number % part.len()]);
                let patterns = chunk.iter().map(|a| pattern(lines, middle, lines.word(a.code)));
                let a = memory::collect(patterns.map(|pattern| lines.set(shown(lines, window, pattern))))?;
                return term.unit(a, term.odd_rows.set(shown(&term.odd_rows, window, leader))).map(Some);
            }
            number -= part.len() * chunks.len();
        }
    }
    Ok(None)
}

/// The words of the class of `word`, some more than once.
fn classmates(lines: &Alphabet, word: u32) -> impl Iterator<Item = u32> {
    let rotations = (0..lines.length().max(1) as i32).map(move |by| lines.rotate(word, by));
    rotations.flat_map(|word| [word, lines.reverse(word)]).flat_map(|word| [word, lines.partner(word)])
}

/// The necklaces of the sets C, by falling class.
fn leaders(term: &TermSets) -> impl Iterator<Item = u32> {
    let lines = &term.odd_rows;
    let own = term.c.iter().filter(|c| lines.word(c.code) == lines.complement(c.class));
    let mut leaders: Vec<u32> = own.map(|c| lines.complement(c.class)).collect();
    leaders.sort_unstable();
    leaders.into_iter()
}

/// What a window shows of a pattern.
fn shown(lines: &Alphabet, window: u32, pattern: u32) -> u32 {
    reversed_if_odd(lines, window, lines.rotate(pattern, rotation(lines, window)))
}

/// The pattern of which a window shows `word`.
fn pattern(lines: &Alphabet, window: u32, word: u32) -> u32 {
    lines.rotate(reversed_if_odd(lines, window, word), -rotation(lines, window))
}

fn rotation(lines: &Alphabet, window: u32) -> i32 {
    ((window + 1 - lines.parity) / 2) as i32
}

fn reversed_if_odd(lines: &Alphabet, window: u32, word: u32) -> u32 {
    if window % 2 == 1 { lines.reverse(word) } else { word }
}

/// The windows of a class's run.
fn run(term: &TermSets, leader: u32) -> Vec<u32> {
    let lines = &term.odd_rows;
    let m = count_partners_once(lines, classmates(lines, leader));
    // What the windows show repeats after 2L rows, and a run spans at most 2L more.
    let windows: Vec<u32> = (0..=4 * lines.length()).step_by(1 + term.size as usize % 2).collect();
    let is_run = |run: &&[u32]| count_partners_once(lines, run.iter().map(|&w| shown(lines, w, leader))) == m;
    // Every class has a run. If one had none, the number of units would give that away.
    windows.windows(m).find(is_run).unwrap_or_default().to_vec()
}

/// How many different words there are, where a pair of partners is one.
fn count_partners_once(lines: &Alphabet, words: impl Iterator<Item = u32>) -> usize {
    let mut words: Vec<u32> = words.map(|word| word.min(lines.partner(word))).collect();
    words.sort_unstable();
    words.dedup();
    words.len()
}

fn parts(size: u32, run: &[u32]) -> impl Iterator<Item = &[u32]> {
    let m = run.len();
    let s = m.div_ceil(if size <= 22 { SMALL_BOARD_PART_WINDOWS } else { PART_WINDOWS });
    (0..s).map(move |j| &run[m * j / s..m * (j + 1) / s])
}

/// The list that a run's chunks are cut from.
fn sets_a(term: &TermSets, leader: u32) -> Result<Vec<&Set>> {
    let class = term.odd_rows.complement(leader);
    memory::collect(term.a.iter().filter(|a| term.admits(a, class)))
}

fn chunks<'a>(sets: &'a [&'a Set]) -> Vec<&'a [&'a Set]> {
    if sets.len() <= CHUNK_SETS {
        return vec![sets];
    }
    let bit = (sets[0].code ^ sets[sets.len() - 1].code).ilog2();
    let (without, with) = sets.split_at(sets.partition_point(|a| a.code >> bit & 1 == 0));
    [chunks(without), chunks(with)].concat()
}
