//! A leaf's table by square, so that a queen takes one load in place of one for each diagonal.

use super::table::Layer;
use crate::split::kernel::vector::{Block, Vector};
use crate::{Result, memory};

/// A byte names a square of a batch's tail rows.
pub(crate) const SQUARES: usize = 256;
/// The layers that are held by square at a time, in a **round**.
pub(super) const MAX_LAYERS: usize = 6;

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

#[inline(always)]
pub(super) fn fill_squares<V: Vector>(
    proof: V::Proof,
    layers: &[Layer],
    cells: &[Cell],
    squares: &mut Squares,
) {
    for (layer, squares) in layers.iter().zip(squares) {
        for cell in cells {
            let (first, second) =
                (&layer[usize::from(cell.entries[0])], &layer[usize::from(cell.entries[1])]);
            V::load(proof, &first.0)
                .and(V::load(proof, &second.0))
                .store(&mut squares[usize::from(cell.square)].0);
        }
    }
}
