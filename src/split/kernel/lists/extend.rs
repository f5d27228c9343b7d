//! Makes a list from its parents: the slots of each that leave one more square free.

use std::ops::Range;

use super::LINE_SLOTS;
use crate::split::kernel::vector::{Routine, Vector};
use crate::split::lattice::Parent;
use crate::{Result, memory};

/// The bits of a visit that hold a column.
const COLUMN_BITS: u32 = 5;
/// So many visits are written for a short list, wanted or not.
const BURST: usize = 32;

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
        let (mut length, slack) = (0, parents.len() * BURST);
        memory::grow(&mut self.0, slack, 0)?;
        for parent in parents {
            let index = usize::from(parent.index);
            let (start, lines) = (starts[index], (starts[index + 1] - starts[index]) as usize);
            let first = start << COLUMN_BITS | u32::from(parent.column);
            if lines > BURST {
                self.add_many(length..length + lines, first, slack)?;
            } else {
                write(&mut self.0[length..length + BURST], first);
            }
            length += lines;
        }
        Ok(&self.0[..length])
    }

    #[inline(never)]
    fn add_many(&mut self, places: Range<usize>, first: u32, slack: usize) -> Result<()> {
        memory::grow(&mut self.0, places.end + slack, 0)?;
        write(&mut self.0[places], first);
        Ok(())
    }
}

#[inline(always)]
fn write(visits: &mut [u32], first: u32) {
    visits.iter_mut().enumerate().for_each(|(line, visit)| *visit = first + ((line as u32) << COLUMN_BITS));
}

/// By column, the diagonals that a queen on one row takes.
pub(crate) type Squares = [u64; 1 << COLUMN_BITS];

/// For each of some rows, lists the visited slots that have their column's square on it free, with a queen there.
/// Returns the lengths of those lists. The rows share the work of finding and loading each line.
pub(crate) struct Extend<'a> {
    pub(crate) lines: &'a [[u64; LINE_SLOTS]],
    pub(crate) visits: &'a [u32],
    /// From one to [`Extend::MOST_ROWS`].
    pub(crate) rows: &'a [Squares],
    /// Each list has `stride` slots of it, which must be room for every visited one.
    pub(crate) out: &'a mut [u64],
    pub(crate) stride: usize,
}

type Lengths = [usize; Extend::MOST_ROWS];

impl Extend<'_> {
    pub(crate) const MOST_ROWS: usize = 4;

    #[inline(always)]
    fn by<V: Vector, const ROWS: usize>(self, proof: V::Proof) -> Lengths {
        let Self { lines, visits, rows, out, stride } = self;
        let (rows, room) = (&rows[..ROWS], visits.len() * LINE_SLOTS);
        assert!(room <= stride && stride <= out.len() / ROWS);
        let (out, mut ends) = (out.as_mut_ptr(), std::array::from_fn::<_, ROWS, _>(|row| row * stride));
        for &visit in visits {
            let line = lines[(visit >> COLUMN_BITS) as usize];
            for (end, squares) in ends.iter_mut().zip(rows) {
                let square = squares[visit as usize % squares.len()];
                // SAFETY: each earlier visit has moved the end by a line at most, so one more lies in the list's room.
                *end += V::keep(proof, &line, square, square, unsafe { &mut *out.add(*end).cast() });
            }
        }
        std::array::from_fn(|row| ends.get(row).map_or(0, |end| end - row * stride))
    }
}

impl Routine for Extend<'_> {
    type Output = Lengths;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Lengths {
        match self.rows.len() {
            1 => self.by::<V, 1>(proof),
            2 => self.by::<V, 2>(proof),
            3 => self.by::<V, 3>(proof),
            _ => self.by::<V, { Extend::MOST_ROWS }>(proof),
        }
    }
}
