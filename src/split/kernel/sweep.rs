//! The hot loop: tests the last few queens of each streamed placement against a table.

use std::ops::Range;

use super::counters::Counters;
use super::queries::{LOOK_AHEAD, Queries, QueryList};
use super::squares::{Cell, MAX_LAYERS, Squares, fill_squares, spared};
use super::table::{Block, Layer, SLOTS, Table};
use super::vector::{Routine, Vector, prefetch};
use crate::{Result, memory};

/// For each query, adds to each lane's counter the slots that none of its queens attacks.
pub(crate) struct Sweep<'a> {
    pub(crate) table: &'a Table,
    /// Whether only the lower 32 lanes are in use.
    pub(crate) is_half: bool,
    pub(crate) cells: &'a [Cell],
    pub(crate) queries: Queries<'a>,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
    /// Whether the counters may have left the cache, so that fetching them ahead pays.
    pub(crate) are_counters_far: bool,
}

impl Routine for Sweep<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(mut self, proof: V::Proof) -> Result<()> {
        let mut layers = &self.table.layers[..self.table.depth];
        while !layers.is_empty() {
            let (round, later) = layers.split_at(layers.len().div_ceil(layers.len().div_ceil(MAX_LAYERS)));
            layers = later;
            if self.is_half { self.round::<Half>(proof, round)? } else { self.round::<V>(proof, round)? }
        }
        Ok(())
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn round<V: Vector>(&mut self, proof: V::Proof, layers: &[Layer]) -> Result<()> {
        fill_squares::<V>(proof, layers, self.cells, self.squares);
        self.add_list::<V, 2>(proof, self.queries.twins, layers.len())?;
        self.add_list::<V, 1>(proof, self.queries.singles, layers.len())
    }

    /// `ALIKE` is 2 for twins, and 1 for singles.
    #[inline(always)]
    fn add_list<V: Vector, const ALIKE: usize>(
        &mut self,
        proof: V::Proof,
        list: QueryList<'_>,
        depth: usize,
    ) -> Result<()> {
        let mut done = 0;
        while done < list.length {
            let queries = &list.queries[done..list.length + LOOK_AHEAD];
            let (squares, blocks) = (&*self.squares, &mut self.counters.blocks[..]);
            let (far, queens) = (self.are_counters_far, 3 + usize::from(self.queries.has_four_queens));
            // Each shape gets a function of its own, with its loops unrolled.
            macro_rules! by_shape {
                ($($depth:literal)*) => { by_shape!(@ $(3 $depth 4 $depth)*) };
                (@ $($queens:literal $depth:literal)*) => {
                    match (queens, depth) {
                        $(($queens, $depth) => V::outlined(proof, #[inline(always)] || {
                            add::<V, ALIKE>(proof, [$queens, $depth], squares, queries, blocks, far)
                        }),)*
                        _ => unreachable!("a round has at most `MAX_LAYERS`"),
                    }
                };
            }
            let last = if const { V::IS_UNROLLED } {
                by_shape!(1 2 3 4 5 6)
            } else {
                add::<V, ALIKE>(proof, [queens, depth], squares, queries, blocks, far)
            };
            let Some(last) = last else { break };
            for query in &queries[last.clone()] {
                let index = (query >> 32) as usize;
                if V::load(proof, &blocks[index].0).has_top_bit() {
                    memory::push(
                        &mut self.counters.spilled,
                        (index, std::mem::replace(&mut blocks[index], Block::ZERO)),
                    )?;
                }
            }
            done += last.end;
        }
        Ok(())
    }
}

/// Stops after the first few queries that take a counter to 128, and returns which they are.
#[inline(always)]
fn add<V: Vector, const ALIKE: usize>(
    proof: V::Proof,
    [queens, depth]: [usize; 2],
    squares: &Squares,
    queries: &[u64],
    blocks: &mut [Block],
    are_counters_far: bool,
) -> Option<Range<usize>> {
    // The queries between two looks at their counters. From below 128, those cannot pass 255 in between.
    let stride = if depth <= 4 { 4 } else { 2 };
    debug_assert!(stride * depth * SLOTS <= 128);
    let strides = queries[..queries.len() - LOOK_AHEAD].chunks_exact(stride);
    let (rest, whole) = (strides.remainder(), strides.len() * stride);
    for (index, (own, later)) in strides.zip(queries[LOOK_AHEAD..].chunks_exact(stride)).enumerate() {
        prefetch(later.as_ptr().wrapping_add(3 * LOOK_AHEAD));
        if are_counters_far {
            later.iter().for_each(|later| prefetch(blocks.as_ptr().wrapping_add((later >> 32) as usize)));
        }
        if add_some::<V, ALIKE>(proof, [queens, depth], squares, own, blocks) {
            return Some(index * stride..(index + 1) * stride);
        }
    }
    add_some::<V, ALIKE>(proof, [queens, depth], squares, rest, blocks).then_some(whole..whole + rest.len())
}

/// Returns whether a counter has come to 128.
#[inline(always)]
fn add_some<V: Vector, const ALIKE: usize>(
    proof: V::Proof,
    [queens, depth]: [usize; 2],
    squares: &Squares,
    queries: &[u64],
    blocks: &mut [Block],
) -> bool {
    let mut any = V::splat(proof, 0);
    for alike in queries.as_chunks::<ALIKE>().0 {
        let mut found = [V::splat(proof, 0); ALIKE];
        for layer in &squares[..depth] {
            let shared = spared::<V>(proof, layer, alike[0], 0..queens - 1);
            for (found, &query) in found.iter_mut().zip(alike) {
                *found = found.add(shared.and(spared(proof, layer, query, queens - 1..queens)).count_ones());
            }
        }
        for (found, query) in found.into_iter().zip(alike) {
            let counters = &mut blocks[(query >> 32) as usize].0;
            let sum = found.add(V::load(proof, counters));
            sum.store(counters);
            any = any.or(sum);
        }
    }
    any.has_top_bit()
}
