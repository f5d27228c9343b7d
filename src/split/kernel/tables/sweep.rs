//! The table join's hot loop: tests the last few queens of each streamed placement against a table.

use super::squares::{Cell, MAX_LAYERS, Squares, fill_squares};
use super::table::{Layer, SLOTS, Table};
use crate::split::kernel::vector::{Block, Routine, Vector, prefetch};
use crate::{Result, memory};

/// What the sweeps have found.
#[derive(Default)]
pub(crate) struct Counters {
    /// A byte for each lane, which is kept below 128.
    pub(crate) blocks: Vec<Block>,
    /// The blocks that were taken out to keep it so, each with its index.
    pub(crate) spilled: Vec<(usize, Block)>,
}

/// For each query, adds to each lane's counter the slots that none of its queens attacks.
pub(crate) struct Sweep<'a> {
    pub(crate) table: &'a Table,
    /// Whether only the lower 32 lanes are in use.
    pub(crate) is_half: bool,
    pub(crate) cells: &'a [Cell],
    pub(crate) queries: &'a [u64],
    pub(crate) has_four_queens: bool,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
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
        let (mut queries, shape) = (self.queries, [3 + usize::from(self.has_four_queens), layers.len()]);
        let (squares, Counters { blocks, spilled }) = (&*self.squares, &mut *self.counters);
        loop {
            // Each shape gets a function of its own, with its loops unrolled.
            macro_rules! by_shape {
                ($($shape:tt)*) => { match shape {
                    $($shape => V::outlined(proof, #[inline(always)] || add::<V>(proof, $shape, squares, queries, blocks)),)*
                    _ => unreachable!("a round has at most `MAX_LAYERS`"),
                } };
            }
            let stop = if const { V::IS_UNROLLED } {
                by_shape!([3, 1] [3, 2] [3, 3] [3, 4] [3, 5] [3, 6] [4, 1] [4, 2] [4, 3] [4, 4] [4, 5] [4, 6])
            } else {
                add::<V>(proof, shape, squares, queries, blocks)
            };
            let Some((last, later)) = stop else { return Ok(()) };
            for index in last.iter().map(|query| (query >> 32) as usize) {
                if V::load(proof, &blocks[index].0).has_top_bit() {
                    memory::push(spilled, (index, std::mem::replace(&mut blocks[index], Block::ZERO)))?;
                }
            }
            queries = later;
        }
    }
}

/// Stops after the first few queries that take a counter to 128, and returns them with those that are left.
#[inline(always)]
fn add<'a, V: Vector>(
    proof: V::Proof,
    shape @ [_, depth]: [usize; 2],
    squares: &Squares,
    mut queries: &'a [u64],
    blocks: &mut [Block],
) -> Option<(&'a [u64], &'a [u64])> {
    // The queries between two looks at their counters. From below 128, those cannot pass 255 in between.
    let stride = if depth <= 4 { 4 } else { 2 };
    debug_assert!(stride * depth * SLOTS <= 128);
    while let Some(some) = queries.split_off(..stride) {
        prefetch(some.as_ptr().wrapping_add(128));
        if add_some::<V>(proof, shape, squares, some, blocks) {
            return Some((some, queries));
        }
    }
    add_some::<V>(proof, shape, squares, queries, blocks).then_some((queries, &[]))
}

/// Returns whether a counter has come to 128.
#[inline(always)]
fn add_some<V: Vector>(
    proof: V::Proof,
    [queens, depth]: [usize; 2],
    squares: &Squares,
    queries: &[u64],
    blocks: &mut [Block],
) -> bool {
    let mut any = V::splat(proof, 0);
    for query in queries {
        let counters = &mut blocks[(query >> 32) as usize].0;
        let mut sum = V::splat(proof, 0);
        for layer in &squares[..depth] {
            let mut spared = V::splat(proof, !0);
            for queen in 0..queens {
                spared = spared.and(V::load(proof, &layer[usize::from((query >> (8 * queen)) as u8)].0));
            }
            sum = sum.add(spared.count_ones());
        }
        sum = sum.add(V::load(proof, counters));
        sum.store(counters);
        any = any.or(sum);
    }
    any.has_top_bit()
}
