//! The open squares of a board, each as the four lines through it.

use crate::board::Bits;
use crate::complete::meter::Meter;
use crate::complete::open::Open;
use crate::{Error, Result, Square, memory};

/// One pass over this many takes well under the half second that a stop may take.
const MAX_SQUARES: usize = 1 << 24;

/// A square's row, column, sum diagonal and difference diagonal, in one numbering.
pub(super) type Crossing = [u32; 4];

/// Choose squares so that no line has two, and each needed line has one.
pub(super) struct Problem {
    pub(super) needed: Vec<bool>,
    /// Where each of the four kinds of line starts, and where the last ends.
    pub(super) starts: [usize; 5],
    /// The board's number for each row, then for each column.
    names: Vec<u32>,
}

impl Problem {
    /// Asks for a queen in each of these free rows and columns, which are in ascending order.
    /// Returns the squares to choose from with it.
    pub(super) fn new(
        open: &Open,
        rows: &[u32],
        columns: &[u32],
        meter: &Meter<'_>,
    ) -> Result<(Self, Vec<Crossing>)> {
        let mut count = 0;
        // Claiming as it counts refuses a board that is far too large at once.
        open.visit_squares(rows, columns, meter, |_| {
            count += 1;
            if count > MAX_SQUARES {
                return Err(Error::TooLarge(format!(
                    "no quick method settles this board, and an exact search takes at most {MAX_SQUARES} open squares"
                )));
            }
            meter.claim::<Crossing>(1)
        })?;
        let mut squares = memory::reserved(count)?;
        open.visit_squares(rows, columns, meter, |square| {
            squares.push(open.lines.through(square).map(|line| line as u32));
            Ok(())
        })?;
        // Neighbours in the list that share a line would wait for each other's sums.
        meter.shuffle(&mut squares, &mut meter.random())?;

        let size = open.size();
        let wanted = || {
            rows.iter().map(|&row| row as usize).chain(columns.iter().map(|&column| size + column as usize))
        };
        let mut used = meter.bits(open.line_count())?;
        wanted().for_each(|line| used.insert(line));
        for square in &squares {
            meter.spend(4)?;
            square.iter().for_each(|&line| used.insert(line as usize));
        }
        meter.claim::<u8>(Bits::bytes(open.line_count()) / 2)?;
        let ranks = used.ranks()?;
        for square in &mut squares {
            meter.spend(4)?;
            *square = square.map(|line| ranks.below(line as usize) as u32);
        }
        let starts = [0, size, 2 * size, 4 * size, 6 * size].map(|line| ranks.below(line));
        let mut needed = meter.filled(false, starts[4])?;
        wanted().for_each(|line| needed[ranks.below(line)] = true);
        let mut names = meter.reserved(starts[2])?;
        for line in used.members(0..2 * size) {
            meter.spend(1)?;
            names.push((line % size) as u32);
        }
        Ok((Self { needed, starts, names }, squares))
    }

    pub(super) fn square(&self, lines: Crossing) -> Square {
        Square { row: self.names[lines[0] as usize], column: self.names[lines[1] as usize] }
    }
}
