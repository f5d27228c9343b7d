//! Cuts a count into units. Journals store unit numbers, so what a number means must never change
//! within a plan version; `docs/algorithm.md` defines it.

pub(crate) mod bound;
pub(crate) mod grid;
mod shard;
pub(crate) mod term;

pub use shard::Shard;

use std::ops::Range;

use self::bound::without_empty_sets;
use self::grid::{Grid, MAX_SIZE};
use self::term::{Lines, Symmetry, Term};
use crate::{Error, Result, memory};

/// The units of a plain board's count. They depend on n alone, and their subtotals add up to the count.
#[derive(Debug)]
pub struct Plan {
    pub(crate) grid: Grid,
    pub(crate) terms: Vec<Term>,
    pub(crate) chunks: Vec<Chunk>,
    /// The terms again, without the sets that the moment bound shows to hold no solution.
    pub(crate) viable_terms: Vec<Term>,
}

/// The even row sets of a term that agree on the central rows. With each C that leaves one of them
/// a weight, it makes a unit.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) term: usize,
    even_rows: Range<usize>,
    pub(crate) units: Range<u64>,
}

/// The states of one term with one C and one chunk of sets A.
#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    /// An index into [`Plan::chunks`].
    pub(crate) chunk: usize,
    pub(crate) term: &'a Term,
    /// The whole chunk, by rising code. Some may have a weight of 0 beside `odd_rows`.
    pub(crate) even_rows: &'a [Lines],
    pub(crate) odd_rows: Lines,
}

impl Plan {
    /// The version of the plan that [`Plan::new`] makes. It will never make another.
    pub const VERSION: u32 = 1;

    /// The largest n that has a plan.
    pub const MAX_SIZE: u32 = MAX_SIZE;

    /// The plan for the plain board with `size` rows.
    pub fn new(size: u32) -> Result<Self> {
        Self::check_size(size)?;
        let symmetry = if size.is_multiple_of(2) { Symmetry::EvenBoard } else { Symmetry::OddBoard };
        Self::of(Grid::plain(size), symmetry)
    }

    /// The plan of this version for the plain board with `size` rows.
    pub fn with_version(size: u32, version: u32) -> Result<Self> {
        match version {
            1 => Self::new(size),
            _ => Err(Error::InvalidArgument(format!("there is no plan {version}"))),
        }
    }

    /// The version whose count of the plain board with `size` rows is quickest.
    pub fn fastest_version(_size: u32) -> u32 {
        Self::VERSION
    }

    /// A plan that uses no symmetry, for any board of at most [`Plan::MAX_SIZE`] rows. `None` if a given queen
    /// breaks a rule.
    pub(crate) fn restricted(board: &crate::Board) -> Result<Option<Self>> {
        Grid::of(board).map(|grid| Self::of(grid, Symmetry::None)).transpose()
    }

    /// A number that divides the unit's subtotal, from its weights.
    pub fn divisor(&self, unit: u64) -> u32 {
        self.unit(unit).odd_rows.images
    }

    /// Which definition of the units it follows.
    pub fn version(&self) -> u32 {
        Self::VERSION
    }

    pub(crate) fn check_size(size: u32) -> Result<()> {
        if size > MAX_SIZE {
            return Err(Error::TooLarge(format!(
                "n = {size} is past the largest plain count, n = {MAX_SIZE}"
            )));
        }
        Ok(())
    }

    /// Above what the sets of a plan take, if neither parity has more than half of `lines` free lines.
    pub(crate) fn most_bytes(lines: u32) -> usize {
        256 << lines.div_ceil(2)
    }

    pub(crate) fn of(grid: Grid, symmetry: Symmetry) -> Result<Self> {
        let widest = grid.rows.iter().chain(&grid.columns).fold(0, |most, free| most.max(free.count_ones()));
        memory::require(Self::most_bytes(2 * widest))?;
        let terms = Term::all(&grid, symmetry);
        let outer_rows = if grid.rows[0].count_ones() <= 9 { 9 } else { 8 };
        let (mut chunks, mut next_unit) = (Vec::new(), 0);
        for (index, term) in terms.iter().enumerate() {
            let mut start = 0;
            for sets in term.even_rows.chunk_by(|x, y| x.code >> outer_rows == y.code >> outer_rows) {
                let lowest = sets.iter().map(|set| set.class).min().unwrap_or(0);
                let units = term.odd_rows.partition_point(|c| c.class >= lowest) as u64;
                let even_rows = start..start + sets.len();
                chunks.push(Chunk { term: index, even_rows, units: next_unit..next_unit + units });
                start += sets.len();
                next_unit += units;
            }
        }
        let viable_terms = terms.iter().map(|term| without_empty_sets(&grid, term)).collect();
        Ok(Self { grid, terms, chunks, viable_terms })
    }

    /// The board's size.
    pub fn size(&self) -> u32 {
        self.grid.size
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> u64 {
        self.chunks.last().map_or(0, |chunk| chunk.units.end)
    }

    /// The units of each term in turn.
    pub(crate) fn term_units(&self) -> impl Iterator<Item = Range<u64>> {
        let terms = self.chunks.chunk_by(|x, y| x.term == y.term);
        terms.map(|chunks| chunks[0].units.start..chunks[chunks.len() - 1].units.end)
    }

    /// A chunk's sets A.
    pub(crate) fn even_rows(&self, chunk: usize) -> &[Lines] {
        let chunk = &self.chunks[chunk];
        &self.terms[chunk.term].even_rows[chunk.even_rows.clone()]
    }

    /// A chunk's sets A in its viable term.
    pub(crate) fn viable_even_rows(&self, chunk: usize) -> &[Lines] {
        let (all, viable) = (self.even_rows(chunk), &self.viable_terms[self.chunks[chunk].term].even_rows);
        let start = viable.partition_point(|set| set.code < all[0].code);
        &viable[start..viable.partition_point(|set| set.code <= all[all.len() - 1].code)]
    }

    /// A unit within its viable term. It has the same subtotal, which is 0 where this is `None`.
    pub(crate) fn viable_unit(&self, number: u64) -> Option<Unit<'_>> {
        let Unit { chunk, odd_rows, .. } = self.unit(number);
        let term = &self.viable_terms[self.chunks[chunk].term];
        term.odd_rows.binary_search_by(|c| odd_rows.code.cmp(&c.code)).ok()?;
        Some(Unit { chunk, term, even_rows: self.viable_even_rows(chunk), odd_rows })
            .filter(|unit| !unit.extent().contains(&0))
    }

    /// The unit with this number, which must be below [`Plan::units`].
    pub(crate) fn unit(&self, number: u64) -> Unit<'_> {
        let index = self.chunks.partition_point(|chunk| chunk.units.end <= number);
        let chunk = &self.chunks[index];
        let term = &self.terms[chunk.term];
        Unit {
            chunk: index,
            term,
            even_rows: self.even_rows(index),
            odd_rows: term.odd_rows[(number - chunk.units.start) as usize],
        }
    }
}

impl Unit<'_> {
    /// How many sets A, B and D its states range over.
    pub(crate) fn extent(&self) -> [usize; 3] {
        let [b, d] = self.term.columns_beside(self.odd_rows).map(<[_]>::len);
        [self.even_rows.iter().filter(|a| a.class <= self.odd_rows.class).count(), b, d]
    }
}
