//! The hot loop for lopsided terms, where so few pairs fit that they are best picked out one by one.

use super::counters::Counters;
use super::hits::Hits;
use super::squares::{Cell, Squares, fill_squares, spared};
use super::table::{PACKED_SLOTS, Table};
use super::vector::{Routine, Vector, prefetch};
use crate::Result;

/// The layers of a round.
const MAX_LAYERS: usize = 4;
/// The queries that are tested before their hits are picked out.
const QUERIES: usize = 128;

/// For each query, adds 1 to a counter for each slot of a packed table that none of its queens attacks.
pub(crate) struct Pick<'a> {
    pub(crate) table: &'a Table,
    /// For each of its placements, the byte of the counters that a query with counter 0 would add to.
    pub(crate) owners: &'a [u64],
    pub(crate) cells: &'a [Cell],
    /// Queries as in a sweep, each list with the number of placements that it is to meet.
    pub(crate) queries: &'a [(&'a [u64], usize)],
    pub(crate) has_four_queens: bool,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
    pub(crate) hits: &'a mut Hits,
}

impl Routine for Pick<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(mut self, proof: V::Proof) -> Result<()> {
        for (round, layers) in self.table.layers[..self.table.depth].chunks(MAX_LAYERS).enumerate() {
            fill_squares::<V>(proof, layers, self.cells, self.squares);
            let first = round * MAX_LAYERS * PACKED_SLOTS;
            for &(queries, placements) in self.queries.iter().filter(|queries| queries.1 > first) {
                let owners = &self.owners[first..placements];
                for queries in queries.chunks(QUERIES) {
                    if self.has_four_queens {
                        self.pick::<V, 4>(proof, queries, owners)?;
                    } else {
                        self.pick::<V, 3>(proof, queries, owners)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Pick<'_> {
    #[inline(always)]
    fn pick<V: Vector, const QUEENS: usize>(
        &mut self,
        proof: V::Proof,
        queries: &[u64],
        owners: &[u64],
    ) -> Result<()> {
        let mut found = [0; QUERIES * MAX_LAYERS];
        let count = match owners.len().div_ceil(PACKED_SLOTS) {
            1 => find::<V, QUEENS, 1>(proof, self.squares, queries, &mut found),
            2 => find::<V, QUEENS, 2>(proof, self.squares, queries, &mut found),
            3 => find::<V, QUEENS, 3>(proof, self.squares, queries, &mut found),
            _ => find::<V, QUEENS, MAX_LAYERS>(proof, self.squares, queries, &mut found),
        };
        // The hits of the queries before are added only now, when their counters have been fetched.
        self.hits.add_to(self.counters)?;
        self.hits.make_room(count)?;
        let mut words = 0;
        for &found in &found[..count] {
            let (query, layer) = (queries[usize::from(found) / MAX_LAYERS], usize::from(found) % MAX_LAYERS);
            let alive = spared::<V>(proof, &self.squares[layer], query, 0..QUEENS);
            words += self.hits.put_words(proof, words, alive, query >> 32, layer);
        }
        self.hits.take_apart(words, owners, self.counters)
    }
}

/// Lists the queries and layers that have a hit, with no branch, and returns their number.
#[inline(always)]
fn find<V: Vector, const QUEENS: usize, const DEPTH: usize>(
    proof: V::Proof,
    squares: &Squares,
    queries: &[u64],
    found: &mut [u16; QUERIES * MAX_LAYERS],
) -> usize {
    let mut count = 0;
    for (index, &query) in queries.iter().enumerate() {
        prefetch(queries.as_ptr().wrapping_add(index + QUERIES));
        for (layer, squares) in squares[..DEPTH].iter().enumerate() {
            found[count % found.len()] = (index * MAX_LAYERS + layer) as u16;
            count += usize::from(spared::<V>(proof, squares, query, 0..QUEENS).has_bit());
        }
    }
    count
}
