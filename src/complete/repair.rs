//! Local search on a partial placement: an empty row or column takes the square that evicts the least.
//!
//! A line gains weight each time that it is found empty, which shields the queens that are hard to place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meter::Meter;
use super::open::Open;
use crate::backtrack::Random;
use crate::board::{Bits, NO_QUEEN};
use crate::{Result, Square};

/// How many crossings with other empty lines a move looks at first. Only they can add a queen.
const CROSSINGS: usize = 32;
/// A move settles for evicting one queen after so many open squares, and for anything after so many more.
const FEW_SQUARES: usize = 24;
const MANY_SQUARES: usize = 1024;

/// Side 0 is the rows and side 1 the columns.
pub(super) struct Repair<'a> {
    open: &'a Open,
    rows: &'a mut [u32],
    /// Per line: the column of its queen, unless that is a given one.
    owners: Vec<u32>,
    /// For each row and column, how much it costs to leave it empty.
    weights: Vec<u32>,
    /// Per side: the lines without a given queen.
    free: [Vec<u32>; 2],
    /// Per side: every empty line, and some that have been filled since.
    waiting: [Vec<u32>; 2],
    is_waiting: Bits,
    missing: usize,
    fewest_missing: usize,
    random: Random,
}

/// A square, and the queens that it would evict.
#[derive(Clone, Copy)]
struct Landing {
    square: Square,
    evictions: usize,
    /// The weight of the lines that it empties, less that of the two that it fills.
    loss: i64,
}

impl<'a> Repair<'a> {
    /// Goes on from `rows`, whose queens break no rule.
    pub(super) fn new(open: &'a Open, rows: &'a mut [u32], meter: &Meter<'_>) -> Result<Self> {
        let (size, count) = (open.size(), open.lines.free_count());
        let mut repair = Self {
            open,
            rows,
            owners: meter.filled(NO_QUEEN, open.line_count())?,
            weights: meter.filled(1, 2 * size)?,
            free: [meter.reserved(count)?, meter.reserved(count)?],
            waiting: [meter.reserved(count)?, meter.reserved(count)?],
            is_waiting: meter.bits(2 * size)?,
            missing: count,
            fewest_missing: count,
            random: meter.random(),
        };
        for column in open.lines.free_columns() {
            meter.spend(16)?;
            let row = repair.rows[column as usize];
            if row != NO_QUEEN {
                repair.place(Square { row, column });
            }
        }
        for line in open.lines.bits().others(0..2 * size) {
            meter.spend(4)?;
            repair.free[line / size].push((line % size) as u32);
            if repair.owners[line] == NO_QUEEN {
                repair.wait(line);
            }
        }
        Ok(repair)
    }

    /// Searches on for about `steps`, and says whether every column has a queen.
    pub(super) fn run(&mut self, steps: u64, meter: &Meter<'_>) -> Result<bool> {
        let end = meter.steps().saturating_add(steps);
        while self.missing > 0 && meter.steps() < end {
            meter.spend(32)?;
            let side = self.random.below(2);
            let Some(index) = self.draw_empty(side, meter)? else { continue };
            let weight = &mut self.weights[side * self.open.size() + index as usize];
            *weight = weight.saturating_add(1);
            if let Some(best) = self.best_move(side, index, meter)? {
                self.place(best.square);
            }
        }
        Ok(self.missing == 0)
    }

    /// The fewest queens that have been missing at any time.
    pub(super) fn fewest_missing(&self) -> usize {
        self.fewest_missing
    }

    /// Up to `count` of the rows and columns that were empty most often, as lines.
    pub(super) fn hardest_lines(&self, count: usize, meter: &Meter<'_>) -> Result<Vec<usize>> {
        let mut hardest = BinaryHeap::from(meter.reserved(count + 1)?);
        for (line, &weight) in self.weights.iter().enumerate() {
            meter.spend(1)?;
            if weight > 1 {
                hardest.push((Reverse(weight), line));
                if hardest.len() > count {
                    hardest.pop();
                }
            }
        }
        let mut lines = meter.reserved(count)?;
        lines.extend(hardest.into_iter().map(|(_, line)| line));
        Ok(lines)
    }

    /// The lines of this side that have no queen.
    pub(super) fn empty(&self, side: usize, meter: &Meter<'_>) -> Result<Vec<u32>> {
        let (mut lines, owners) = (meter.reserved(self.missing)?, &self.owners[side * self.open.size()..]);
        meter.spend(self.free[side].len())?;
        lines.extend(self.free[side].iter().filter(|&&line| owners[line as usize] == NO_QUEEN));
        Ok(lines)
    }

    /// Whether a square is open, and no queen attacks it.
    pub(super) fn is_safe(&self, square: Square) -> bool {
        self.open.allows(square)
            && self.open.lines.through(square).iter().all(|&line| self.owners[line] == NO_QUEEN)
    }

    /// Puts a queen on an open square, and evicts those that attack it.
    pub(super) fn place(&mut self, queen: Square) {
        for line in self.open.lines.through(queen) {
            if self.owners[line] != NO_QUEEN {
                self.evict(self.owners[line]);
            }
            self.owners[line] = queen.column;
        }
        self.rows[queen.column as usize] = queen.row;
        self.missing -= 1;
        self.fewest_missing = self.fewest_missing.min(self.missing);
    }

    fn evict(&mut self, column: u32) {
        let row = std::mem::replace(&mut self.rows[column as usize], NO_QUEEN);
        let lines = self.open.lines.through(Square { row, column });
        lines.into_iter().for_each(|line| self.owners[line] = NO_QUEEN);
        self.wait(lines[0]);
        self.wait(lines[1]);
        self.missing += 1;
    }

    fn wait(&mut self, line: usize) {
        if !self.is_waiting.contains(line) {
            self.is_waiting.insert(line);
            let side = usize::from(line >= self.open.size());
            self.waiting[side].push((line - side * self.open.size()) as u32);
        }
    }

    /// A random empty line of this side.
    fn draw_empty(&mut self, side: usize, meter: &Meter<'_>) -> Result<Option<u32>> {
        while !self.waiting[side].is_empty() {
            meter.spend(4)?;
            let place = self.random.below(self.waiting[side].len());
            let index = self.waiting[side][place];
            let line = side * self.open.size() + index as usize;
            if self.owners[line] == NO_QUEEN {
                return Ok(Some(index));
            }
            self.waiting[side].swap_remove(place);
            self.is_waiting.remove(line);
        }
        Ok(None)
    }

    fn best_move(&mut self, side: usize, index: u32, meter: &Meter<'_>) -> Result<Option<Landing>> {
        let (waiting, free) = (&self.waiting[1 - side], &self.free[1 - side]);
        let crossings = from_anywhere(waiting, &mut self.random).take(CROSSINGS);
        let (mut best, mut seen) = (None::<Landing>, 0);
        for &crossing in crossings.chain(from_anywhere(free, &mut self.random)) {
            meter.spend(4)?;
            let square = square_on(side, index, crossing);
            if !self.open.allows(square) {
                continue;
            }
            meter.spend(16)?;
            let this = self.landing_on(square);
            let leader = *best.insert(best.filter(|best| best.loss <= this.loss).unwrap_or(this));
            seen += 1;
            if this.evictions == 0 {
                return Ok(Some(this));
            } else if seen
                >= if leader.evictions == 1 {
                    FEW_SQUARES + waiting.len().min(CROSSINGS)
                } else {
                    MANY_SQUARES
                }
            {
                break;
            }
        }
        Ok(best)
    }

    fn landing_on(&self, square: Square) -> Landing {
        let weight = |row: u32, column: u32| {
            i64::from(self.weights[row as usize])
                + i64::from(self.weights[self.open.size() + column as usize])
        };
        let mut landing = Landing { square, evictions: 0, loss: -weight(square.row, square.column) };
        // A queen on another square shares at most one line with this one.
        for column in self.open.lines.through(square).map(|line| self.owners[line]) {
            if column != NO_QUEEN {
                landing.evictions += 1;
                landing.loss += weight(self.rows[column as usize], column);
            }
        }
        landing
    }
}

/// Where a line of this side meets a line of the other.
pub(super) fn square_on(side: usize, line: u32, crossing: u32) -> Square {
    let (row, column) = if side == 0 { (line, crossing) } else { (crossing, line) };
    Square { row, column }
}

/// Every item once, from a random one on.
fn from_anywhere<'a>(items: &'a [u32], random: &mut Random) -> impl Iterator<Item = &'a u32> + use<'a> {
    let (before, after) = items.split_at(random.below(items.len() + 1));
    after.iter().chain(before)
}
