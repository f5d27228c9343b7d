//! The hot loop: tests the last few queens of each streamed placement against a table.

use super::table::{Block, Layer, Table};
use super::vector::{Routine, Vector, prefetch};
use crate::split::batch::SQUARES;
use crate::{Result, memory};

/// One round adds at most 32 to a counter that is below 128.
const MAX_LAYERS: usize = 4;
/// How many records ahead a counter is fetched.
const LOOK_AHEAD: usize = 16;

/// A square that a leaf's tails may take.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Its name in the records.
    pub(crate) square: u8,
    /// Those of its two diagonals.
    pub(crate) entries: [u8; 2],
}

/// For some layers, the slots that a queen on each square spares. The padding keeps one square's layers in
/// different sets of the cache.
pub(crate) type Squares = [[Block; SQUARES + 5]; MAX_LAYERS];

/// What the sweeps of one block of lanes have found.
#[derive(Default)]
pub(crate) struct Counters {
    /// Each byte is below 128.
    pub(crate) blocks: Vec<Block>,
    /// What was taken out of `blocks` to keep it so.
    pub(crate) spilled: Vec<(usize, Block)>,
}

/// For each record, adds to each lane's counter the slots that none of its queens attacks.
pub(crate) struct Sweep<'a> {
    pub(crate) table: &'a Table,
    /// Whether only the lower 32 lanes are in use.
    pub(crate) is_half: bool,
    pub(crate) cells: &'a [Cell],
    /// A byte for the square of each queen, and the index of the counters in the upper half.
    pub(crate) records: &'a [u64],
    /// Those past this many are only looked ahead to.
    pub(crate) length: usize,
    pub(crate) has_four_queens: bool,
    pub(crate) squares: &'a mut Squares,
    pub(crate) counters: &'a mut Counters,
}

impl Sweep<'_> {
    /// The records that must follow the last one.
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
        for (layer, squares) in layers.iter().zip(self.squares.iter_mut()) {
            for cell in self.cells {
                let [first, second] = cell.entries.map(|entry| &layer[usize::from(entry)].0);
                V::load(proof, first)
                    .and(V::load(proof, second))
                    .store(&mut squares[usize::from(cell.square)].0);
            }
        }
        let mut done = 0;
        while done < self.length {
            let records = &self.records[done..self.length + LOOK_AHEAD];
            let (squares, blocks) = (&*self.squares, &mut self.counters.blocks[..]);
            macro_rules! by_shape {
                ($($depth:literal)*) => {
                    match (layers.len(), self.has_four_queens) {
                        $(($depth, false) => add::<V, 3, $depth>(proof, squares, records, blocks),
                        ($depth, true) => add::<V, 4, $depth>(proof, squares, records, blocks),)*
                        _ => unreachable!("a round has at most `MAX_LAYERS`"),
                    }
                };
            }
            let Some(last) = by_shape!(1 2 3 4) else { break };
            let index = (records[last] >> 32) as usize;
            memory::push(
                &mut self.counters.spilled,
                (index, std::mem::replace(&mut blocks[index], Block::ZERO)),
            )?;
            done += last + 1;
        }
        Ok(())
    }
}

/// Stops after the first record that takes a counter to 128, and returns its index.
#[inline(always)]
fn add<V: Vector, const QUEENS: usize, const DEPTH: usize>(
    proof: V::Proof,
    squares: &Squares,
    records: &[u64],
    blocks: &mut [Block],
) -> Option<usize> {
    for (index, (&record, &later)) in records.iter().zip(&records[LOOK_AHEAD..]).enumerate() {
        prefetch(records.as_ptr().wrapping_add(index + 96));
        prefetch(blocks.as_ptr().wrapping_add((later >> 32) as usize));
        let counters = &mut blocks[(record >> 32) as usize].0;
        let mut found = V::load(proof, counters);
        for layer in &squares[..DEPTH] {
            let mut alive = V::load(proof, &layer[usize::from(record as u8)].0);
            for queen in 1..QUEENS {
                alive = alive.and(V::load(proof, &layer[usize::from((record >> (8 * queen)) as u8)].0));
            }
            found = found.add(alive.count_ones());
        }
        found.store(counters);
        if found.has_top_bit() {
            return Some(index);
        }
    }
    None
}
