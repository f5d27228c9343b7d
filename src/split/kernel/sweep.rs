//! The hot loop: tests the last few queens of each streamed placement against a table.

use std::ops::Range;

use super::table::{Block, LANES, Layer, Table};
use super::vector::{Routine, Vector, prefetch};
use crate::runtime::Poll;
use crate::split::batch::SQUARES;
use crate::{Result, memory};

/// A round adds at most 32 for each query.
pub(super) const MAX_LAYERS: usize = 4;
/// The queries between two looks at their counters. From below 128, those cannot pass 255 in between.
const STRIDE: usize = 4;
/// How many queries ahead a counter is fetched.
const LOOK_AHEAD: usize = 16;

/// A square that a leaf's tails may take.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Its name in the queries.
    pub(crate) square: u8,
    /// Those of its two diagonals.
    pub(crate) entries: [u8; 2],
}

/// For some layers, the slots that a queen on each square spares. The padding keeps one square's layers in
/// different sets of the cache.
pub(crate) type Squares = [SquareLayer; MAX_LAYERS];
type SquareLayer = [Block; SQUARES + 5];

/// Holds [`Squares`], which are too large to pass through a caller's stack.
#[derive(Default)]
pub(crate) struct SquaresRoom(Vec<Block>);

impl SquaresRoom {
    pub(crate) fn make_room(&mut self) -> Result<()> {
        memory::grow(&mut self.0, size_of::<Squares>() / size_of::<Block>(), Block::ZERO)
    }

    /// Only after `make_room`.
    pub(crate) fn get(&mut self) -> &mut Squares {
        &mut self.0.as_chunks_mut().0.as_chunks_mut().0[0]
    }
}

/// What the sweeps of one block of lanes have found.
#[derive(Default)]
pub(crate) struct Counters {
    /// Each byte is below 128.
    pub(crate) blocks: Vec<Block>,
    /// The block that queries call 0.
    pub(crate) first: usize,
    /// What was taken out of `blocks` to keep it so.
    pub(crate) spilled: Vec<(usize, Block)>,
}

impl Counters {
    /// Adds 1 to each of these bytes, counted from the very first, and empties the list.
    #[inline(always)]
    pub(crate) fn add_hits(&mut self, hits: &mut Vec<usize>) -> Result<()> {
        for hit in hits.drain(..) {
            let block = &mut self.blocks[hit / LANES];
            block.0[hit % LANES] += 1;
            if block.0[hit % LANES] >= 128 {
                memory::push(&mut self.spilled, (hit / LANES, std::mem::replace(block, Block::ZERO)))?;
            }
        }
        Ok(())
    }

    pub(crate) fn make_room(&mut self, blocks: usize, poll: Poll<'_>) -> Result<()> {
        if self.blocks.capacity() < blocks {
            // They are all zero, and may be too many to hold twice.
            self.blocks = Vec::new();
            self.blocks = memory::reserved(blocks)?;
        }
        while self.blocks.len() < blocks {
            poll.check()?;
            self.blocks.resize(blocks.min(self.blocks.len() + (1 << 18)), Block::ZERO);
        }
        Ok(())
    }
}

/// For each query, adds to each lane's counter the slots that none of its queens attacks.
pub(crate) struct Sweep<'a> {
    pub(crate) table: &'a Table,
    /// Whether only the lower 32 lanes are in use.
    pub(crate) is_half: bool,
    pub(crate) cells: &'a [Cell],
    /// A byte for the square of each queen, and the index of the counters in the upper half.
    pub(crate) queries: &'a [u64],
    /// Those past this many are only looked ahead to.
    pub(crate) length: usize,
    pub(crate) has_four_queens: bool,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
}

impl Sweep<'_> {
    /// The queries that must follow the last one.
    pub(crate) const SLACK: usize = LOOK_AHEAD;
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
        let mut done = 0;
        while done < self.length {
            let queries = &self.queries[done..self.length + LOOK_AHEAD];
            let (squares, blocks) = (&*self.squares, &mut self.counters.blocks[self.counters.first..]);
            macro_rules! by_shape {
                ($($depth:literal)*) => {
                    match (layers.len(), self.has_four_queens) {
                        $(($depth, false) => add::<V, 3, $depth>(proof, squares, queries, blocks),
                        ($depth, true) => add::<V, 4, $depth>(proof, squares, queries, blocks),)*
                        _ => unreachable!("a round has at most `MAX_LAYERS`"),
                    }
                };
            }
            let Some(last) = by_shape!(1 2 3 4) else { break };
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

#[inline(always)]
pub(super) fn fill_squares<V: Vector>(
    proof: V::Proof,
    layers: &[Layer],
    cells: &[Cell],
    squares: &mut Squares,
) {
    for (layer, squares) in layers.iter().zip(squares) {
        for cell in cells {
            let [first, second] = cell.entries.map(|entry| &layer[usize::from(entry)].0);
            V::load(proof, first).and(V::load(proof, second)).store(&mut squares[usize::from(cell.square)].0);
        }
    }
}

/// The slots of a layer that none of a query's queens attacks.
#[inline(always)]
pub(super) fn spared<V: Vector, const QUEENS: usize>(proof: V::Proof, layer: &SquareLayer, query: u64) -> V {
    let mut alive = V::load(proof, &layer[usize::from(query as u8)].0);
    for queen in 1..QUEENS {
        alive = alive.and(V::load(proof, &layer[usize::from((query >> (8 * queen)) as u8)].0));
    }
    alive
}

/// Stops after the first few queries that take a counter to 128, and returns which they are.
#[inline(always)]
fn add<V: Vector, const QUEENS: usize, const DEPTH: usize>(
    proof: V::Proof,
    squares: &Squares,
    queries: &[u64],
    blocks: &mut [Block],
) -> Option<Range<usize>> {
    let (strides, rest) = queries[..queries.len() - LOOK_AHEAD].as_chunks::<STRIDE>();
    for (index, (stride, later)) in
        strides.iter().zip(queries[LOOK_AHEAD..].as_chunks::<STRIDE>().0).enumerate()
    {
        prefetch(later.as_ptr().wrapping_add(6 * LOOK_AHEAD));
        let mut any = V::splat(proof, 0);
        for (&query, &later) in stride.iter().zip(later) {
            prefetch(blocks.as_ptr().wrapping_add((later >> 32) as usize));
            any = any.or(add_one::<V, QUEENS, DEPTH>(proof, squares, query, blocks));
        }
        if any.has_top_bit() {
            return Some(index * STRIDE..(index + 1) * STRIDE);
        }
    }
    let mut any = V::splat(proof, 0);
    for &query in rest {
        any = any.or(add_one::<V, QUEENS, DEPTH>(proof, squares, query, blocks));
    }
    any.has_top_bit().then_some(strides.len() * STRIDE..strides.len() * STRIDE + rest.len())
}

/// Returns the query's counters.
#[inline(always)]
fn add_one<V: Vector, const QUEENS: usize, const DEPTH: usize>(
    proof: V::Proof,
    squares: &Squares,
    query: u64,
    blocks: &mut [Block],
) -> V {
    let counters = &mut blocks[(query >> 32) as usize].0;
    let mut found = V::load(proof, counters);
    for layer in &squares[..DEPTH] {
        found = found.add(spared::<V, QUEENS>(proof, layer, query).count_ones());
    }
    found.store(counters);
    found
}
