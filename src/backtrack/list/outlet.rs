//! Hands a batch of solutions to the visitor, as rows of the whole board.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use crate::backtrack::bitboard::{Bitboard, Queens};
use crate::backtrack::kernel::with_instructions;
use crate::backtrack::walker::SolutionBuffer;
use crate::runtime::{Instant, Instructions, Poll};
use crate::{Board, Cancel, Result};

/// Solutions on their way to the visitor.
pub(super) struct Outlet {
    pub(super) batch: SolutionBuffer,
    /// The bytes of `batch` that are handed over.
    at: usize,
    /// The next solutions as rows of the whole board: several, padded as the batch's are, if the bitboard is
    /// the whole board, and otherwise one with the given queens in place.
    rows: Vec<u32>,
    /// The distance from one solution of `rows` to the next.
    spacing: usize,
    kernel: Instructions,
    /// The visits between two looks at the clock: many for a quick visitor, one for a slow one.
    burst: usize,
    /// The last solution that it has taken in, or else none.
    last: Vec<u8>,
    /// A search that has gone back finds solutions again. Those that sort before this are dropped.
    floor: Vec<u8>,
}

impl Outlet {
    const WIDENED_ROWS: usize = 1024;
    const MAX_BURST: usize = 512;
    const QUICK_BURST: Duration = Duration::from_millis(1);

    /// `floor` is the least solution to hand over, or empty.
    pub(super) fn new(
        board: &Board,
        bitboard: &Bitboard,
        floor: Vec<u8>,
        kernel: Instructions,
    ) -> Result<Self> {
        let (rows, spacing) = match bitboard.is_whole() {
            true => (vec![0; Self::WIDENED_ROWS], bitboard.stride()),
            false => (board.given_rows()?, board.size() as usize),
        };
        Ok(Self {
            batch: SolutionBuffer::new(bitboard),
            at: 0,
            rows,
            spacing,
            kernel,
            burst: 1,
            last: Vec::new(),
            floor,
        })
    }

    /// Takes in a new batch, which is not empty.
    pub(super) fn admit(&mut self, bitboard: &Bitboard) {
        let (solutions, free) = (self.batch.bytes.chunks_exact(self.batch.stride), bitboard.columns.len());
        self.at =
            self.batch.stride * solutions.clone().take_while(|bits| bits[..free] < self.floor[..]).count();
        if let Some(last) = solutions.last().filter(|_| self.at < self.batch.bytes.len()) {
            last[..free].clone_into(&mut self.last);
        }
    }

    /// Prepares for the search to go back to `front`. Returns the last solution instead, if that lies within.
    pub(super) fn rewind(&mut self, front: Queens, bitboard: &Bitboard) -> Queens {
        let Some((row, earlier)) = self.last.split_last() else { return front };
        self.floor = [earlier, &[row + 1]].concat();
        let last = Queens { columns: bitboard.root.columns, placed: self.last.clone() };
        if front.are_among(&last) { last } else { front }
    }

    /// Hands over the rest of the batch, unless the visitor breaks or the call is stopped.
    pub(super) fn drain(
        &mut self,
        bitboard: &Bitboard,
        cancel: Option<&Cancel>,
        poll: Poll<'_>,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (stride, size) = (self.batch.stride, bitboard.size as usize);
        while self.at < self.batch.bytes.len() {
            let (start, end) = (Instant::now(), self.batch.bytes.len().min(self.at + self.burst * stride));
            'burst: while self.at < end {
                let count = self.widen(end, bitboard);
                for rows in self.rows.chunks_exact(self.spacing).take(count) {
                    self.at += stride;
                    if visit(&rows[..size]).is_break() {
                        return Ok(Break(()));
                    }
                    if cancel.is_some_and(Cancel::is_triggered) {
                        break 'burst;
                    }
                }
            }
            self.burst =
                if start.elapsed() < Self::QUICK_BURST { Self::MAX_BURST.min(2 * self.burst) } else { 1 };
            poll.check()?;
        }
        self.batch.bytes.clear();
        self.at = 0;
        Ok(Continue(()))
    }

    /// Writes the next solutions of the batch, before byte `end`, to `rows`, and returns how many.
    fn widen(&mut self, end: usize, bitboard: &Bitboard) -> usize {
        let bytes = &self.batch.bytes[self.at..end];
        if !bitboard.is_whole() {
            for (&column, &bit) in bitboard.columns.iter().zip(bytes) {
                self.rows[column as usize] = bitboard.rows[usize::from(bit)];
            }
            return 1;
        }
        with_instructions(
            self.kernel,
            #[inline(always)]
            || self.rows.iter_mut().zip(bytes).for_each(|(row, &bit)| *row = bit.into()),
        );
        bytes.len().min(self.rows.len()) / self.spacing
    }
}
