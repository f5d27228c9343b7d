//! The squares that are still open at a node of the search.

use super::problem::Crossing;
use crate::Result;
use crate::complete::meter::Meter;

pub(super) struct Live {
    /// The open squares, then those ruled out, the latest first.
    squares: Vec<Crossing>,
    open: usize,
    /// Per row and column: how many open squares it has.
    counts: Vec<u32>,
    /// Per row and column: the exclusive or of those squares, which names the last one left.
    mixes: Vec<Crossing>,
}

impl Live {
    pub(super) fn new(squares: Vec<Crossing>, rows_and_columns: usize, meter: &Meter<'_>) -> Result<Self> {
        let (counts, mixes) = (meter.filled(0, rows_and_columns)?, meter.filled([0; 4], rows_and_columns)?);
        let mut live = Self { squares, open: 0, counts, mixes };
        live.reopen(live.squares.len(), meter)?;
        Ok(live)
    }

    pub(super) fn squares(&self) -> &[Crossing] {
        &self.squares[..self.open]
    }

    pub(super) fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// The open square of a row or column that has just one.
    pub(super) fn only_square(&self, line: usize) -> Crossing {
        self.mixes[line]
    }

    pub(super) fn rule_out(&mut self, fails: impl Fn(Crossing) -> bool, meter: &Meter<'_>) -> Result<()> {
        // Testing a word's worth at a time leaves no branch that depends on a square.
        let mut end = self.open;
        while end > 0 {
            let start = end.saturating_sub(64);
            meter.spend(end - start)?;
            let mut failed = self.squares[start..end]
                .iter()
                .fold(0, |bits: u64, &square| bits << 1 | u64::from(fails(square)));
            while failed != 0 {
                self.open -= 1;
                self.squares.swap(end - 1 - failed.trailing_zeros() as usize, self.open);
                self.tally(self.squares[self.open], -1);
                failed &= failed - 1;
            }
            end = start;
        }
        Ok(())
    }

    /// Goes back to when `open` squares were open.
    pub(super) fn reopen(&mut self, open: usize, meter: &Meter<'_>) -> Result<()> {
        while self.open < open {
            let end = open.min(self.open + 4096);
            meter.spend(2 * (end - self.open))?;
            (self.open..end).for_each(|index| self.tally(self.squares[index], 1));
            self.open = end;
        }
        Ok(())
    }

    fn tally(&mut self, square: Crossing, change: i32) {
        for line in [square[0] as usize, square[1] as usize] {
            self.counts[line] = self.counts[line].wrapping_add_signed(change);
            let mix = self.mixes[line];
            self.mixes[line] = std::array::from_fn(|kind| mix[kind] ^ square[kind]);
        }
    }
}
