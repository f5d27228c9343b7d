//! Makes a list from its parents: the slots of each that leave one more square free.

use super::LINE_SLOTS;
use crate::split::kernel::vector::{Routine, Vector};
use crate::split::lattice::Parent;
use crate::{Result, memory};

/// The bits of a visit that hold a column.
const COLUMN_BITS: u32 = 5;
/// The visits that are written at a time, wanted or not.
const BURST: usize = 16;

/// The lines of slots in one set's parents, each with the column that its parent lacks. One loop over those has one
/// end to mispredict, where a loop for each parent has many.
#[derive(Default)]
pub(crate) struct Visits(Vec<u32>);

impl Visits {
    /// The most lines that visits can name.
    pub(crate) const MOST_LINES: usize = 1 << (u32::BITS - COLUMN_BITS - 1);

    /// `starts` has the first line of each list in the parents' level, and the end of the last.
    #[inline(always)]
    pub(crate) fn of(&mut self, parents: &[Parent], starts: &[u32]) -> Result<&[u32]> {
        let mut length = 0;
        for parent in parents {
            let [start, end] = [0, 1].map(|next| starts[usize::from(parent.index) + next]);
            let lines = (end - start) as usize;
            memory::grow(&mut self.0, length + lines + BURST, 0)?;
            let mut visit = start << COLUMN_BITS | u32::from(parent.column);
            for burst in &mut self.0[length..].as_chunks_mut::<BURST>().0[..lines / BURST + 1] {
                *burst = std::array::from_fn(|line| visit + ((line as u32) << COLUMN_BITS));
                visit += (BURST as u32) << COLUMN_BITS;
            }
            length += lines;
        }
        Ok(&self.0[..length])
    }
}

/// Writes each visited slot that has its column's square free, with a queen on that square. Returns their number.
pub(crate) struct Extend<'a> {
    pub(crate) lines: &'a [[u64; LINE_SLOTS]],
    pub(crate) visits: &'a [u32],
    /// By column, the diagonals of the square on the new row.
    pub(crate) squares: &'a [u64; 1 << COLUMN_BITS],
    /// It must have room for every visited slot.
    pub(crate) out: &'a mut [u64],
}

impl Routine for Extend<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> usize {
        let (Self { lines, visits, squares, out }, mut length) = (self, 0);
        for &visit in visits {
            let (line, square) =
                (&lines[(visit >> COLUMN_BITS) as usize], squares[visit as usize % squares.len()]);
            let Some(out) = out[length..].first_chunk_mut() else { unreachable!("`out` has room") };
            length += V::keep_few(proof, line, square, out);
        }
        length
    }
}
