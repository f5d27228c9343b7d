//! What a count keeps of the solutions that it finds.

use crate::backtrack::bitboard::{Bitboard, MAX_SHIFTED_SIZE};
use crate::backtrack::walker::{SolutionBuffer, Stint, Walker};
use crate::{Error, Result, Square, memory};

/// Each thread has its own, and they are added up at the end.
pub(super) trait Tally: Send + Sized {
    fn bytes(bitboard: &Bitboard) -> usize;

    fn empty(bitboard: &Bitboard) -> Result<Self>;

    /// Searches for one stint, and takes in what that finds.
    fn advance(&mut self, walker: &mut dyn Walker, bitboard: &Bitboard) -> Result<Stint>;

    fn plus(self, other: Self) -> Result<Self>;

    /// Takes in each of its solutions once more, upside down.
    fn with_mirror_images(self, bitboard: &Bitboard) -> Result<Self>;
}

/// The number of solutions alone.
impl Tally for u128 {
    fn bytes(_: &Bitboard) -> usize {
        0
    }

    fn empty(_: &Bitboard) -> Result<Self> {
        Ok(0)
    }

    fn advance(&mut self, walker: &mut dyn Walker, bitboard: &Bitboard) -> Result<Stint> {
        let stint = walker.advance(bitboard, None)?;
        *self = self.plus(stint.solutions.into())?;
        Ok(stint)
    }

    fn plus(self, other: Self) -> Result<Self> {
        self.checked_add(other).ok_or(Error::Overflow)
    }

    fn with_mirror_images(self, _: &Bitboard) -> Result<Self> {
        self.plus(self)
    }
}

type CountsByRow = [u128; MAX_SHIFTED_SIZE as usize];

/// The number of solutions, and of those with a queen on each square. None of the latter is above the first, so
/// only that is checked for an overflow.
pub(super) struct SquareTally {
    pub(super) total: u128,
    /// The counts of each free column's squares, by the row's bit.
    columns: Vec<CountsByRow>,
    found: SolutionBuffer,
}

impl SquareTally {
    /// The free squares that some solution has, with their counts, column after column.
    pub(super) fn squares(&self, bitboard: &Bitboard) -> Result<Vec<(Square, u128)>> {
        let all = bitboard.columns.iter().zip(&self.columns).flat_map(|(&column, counts)| {
            bitboard.rows.iter().zip(counts).map(move |(&row, &count)| (Square { row, column }, count))
        });
        memory::collect(all.filter(|&(_, count)| count > 0))
    }
}

impl Tally for SquareTally {
    fn bytes(bitboard: &Bitboard) -> usize {
        bitboard.columns.len() * size_of::<CountsByRow>() + SolutionBuffer::max_bytes(bitboard)
    }

    fn empty(bitboard: &Bitboard) -> Result<Self> {
        let columns = memory::filled([0; _], bitboard.columns.len())?;
        Ok(Self { total: 0, columns, found: SolutionBuffer::new(bitboard) })
    }

    fn advance(&mut self, walker: &mut dyn Walker, bitboard: &Bitboard) -> Result<Stint> {
        self.found.bytes.clear();
        let stint = walker.advance(bitboard, Some(&mut self.found))?;
        self.total = self.total.plus(stint.solutions.into())?;
        for bits in self.found.bytes.chunks_exact(self.found.stride) {
            self.columns.iter_mut().zip(bits).for_each(|(counts, &bit)| counts[usize::from(bit)] += 1);
        }
        Ok(stint)
    }

    fn plus(mut self, other: Self) -> Result<Self> {
        self.total = self.total.plus(other.total)?;
        let sums = self.columns.as_flattened_mut().iter_mut();
        sums.zip(other.columns.as_flattened()).for_each(|(sum, count)| *sum += count);
        Ok(self)
    }

    fn with_mirror_images(mut self, bitboard: &Bitboard) -> Result<Self> {
        self.total = self.total.with_mirror_images(bitboard)?;
        for counts in &mut self.columns {
            let images = *counts;
            let upside_down = images[..bitboard.size as usize].iter().rev();
            counts.iter_mut().zip(upside_down).for_each(|(sum, count)| *sum += count);
        }
        Ok(self)
    }
}
