//! Fills a roomy board in linear time and little memory, after Sosič and Gu (1991): each column takes
//! a random safe row, and the few left over trade rows with placed queens.

use super::meter::Meter;
use super::open::Open;
use crate::backtrack::Random;
use crate::board::{Bits, NO_QUEEN};
use crate::{Result, Square};

/// Rows are shuffled in runs of this length, and drawn from a window of a few runs. That keeps the
/// diagonals under test in the cache, here and in the final check.
const RUN: usize = 256;
const WINDOW: usize = 16 * RUN;
/// A column tries so many rows in the window, and then so many of all that are left.
const NEAR_TRIES: usize = 16;
const FAR_TRIES: usize = 112;
const MAX_TRADE_TRIES: usize = 1 << 16;
/// A smaller board is done before the first report, or else this pass is a small part of its search.
const MIN_REPORTED_SIZE: usize = 1 << 20;

/// Adds queens that break no rule to `rows`, and says whether every column has one.
pub(super) fn fill(open: &Open, rows: &mut [u32], meter: &Meter<'_>) -> Result<bool> {
    meter.scoped(|| {
        meter.claim::<u8>(Bits::bytes(open.line_count()))?;
        let mut greedy = Greedy { open, taken: open.lines.bits().copy()?, rows, random: meter.random() };
        let mut pool = greedy.shuffled_rows(meter)?;
        let placed = greedy.draw_rows(&mut pool, meter)?;
        let mut spare_rows = pool[placed..].iter();
        for column in open.lines.free_columns() {
            meter.spend(1)?;
            if greedy.rows[column as usize] == NO_QUEEN
                && let Some(&row) = spare_rows.next()
                && !greedy.trade(Square { row, column }, meter)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

struct Greedy<'a> {
    open: &'a Open,
    taken: Bits,
    rows: &'a mut [u32],
    random: Random,
}

impl Greedy<'_> {
    fn shuffled_rows(&mut self, meter: &Meter<'_>) -> Result<Vec<u32>> {
        let size = self.open.size();
        let mut firsts = meter.reserved(size.div_ceil(RUN))?;
        firsts.extend((0..size).step_by(RUN));
        meter.shuffle(&mut firsts, &mut self.random)?;
        let mut pool = meter.reserved(self.open.lines.free_count())?;
        for first in firsts {
            meter.spend(RUN)?;
            pool.extend(self.taken.others(first..size.min(first + RUN)).map(|row| row as u32));
        }
        Ok(pool)
    }

    /// Moves the rows that get a queen to the front of `pool`, and returns how many they are.
    fn draw_rows(&mut self, pool: &mut [u32], meter: &Meter<'_>) -> Result<usize> {
        let mut placed = 0;
        for column in self.open.lines.free_columns() {
            if column % (1 << 16) == 0 && pool.len() >= MIN_REPORTED_SIZE {
                meter.reach(0.8 * placed as f64 / pool.len() as f64);
            }
            let left = pool.len() - placed;
            for tries in 0..(NEAR_TRIES + FAR_TRIES).min(2 * left) {
                meter.spend(8)?;
                let index =
                    placed + self.random.below(if tries < NEAR_TRIES { left.min(WINDOW) } else { left });
                if self.put(Square { row: pool[index], column }) {
                    pool.swap(placed, index);
                    placed += 1;
                    break;
                }
            }
        }
        Ok(placed)
    }

    /// Fills the empty row and column of `spare`, by moving one queen if need be.
    fn trade(&mut self, spare: Square, meter: &Meter<'_>) -> Result<bool> {
        if self.put(spare) {
            return Ok(true);
        }
        for _ in 0..MAX_TRADE_TRIES.min(4 * self.open.lines.free_count()) {
            meter.spend(32)?;
            let column = self.random.below(self.rows.len());
            let other = Square { row: self.rows[column], column: column as u32 };
            let is_given = self.open.lines.bits().contains(self.open.size() + column);
            if other.row == NO_QUEEN || is_given {
                continue;
            }
            self.lift(other);
            let first = Square { row: other.row, ..spare };
            if self.put(first) {
                if self.put(Square { row: spare.row, ..other }) {
                    return Ok(true);
                }
                self.lift(first);
            }
            self.put(other);
        }
        Ok(false)
    }

    /// Places a queen if its square is safe.
    #[inline]
    fn put(&mut self, queen: Square) -> bool {
        let lines = self.open.lines.through(queen);
        let is_safe = !self.taken.contains_any(lines) && !self.open.is_blocked(queen);
        if is_safe {
            lines.into_iter().for_each(|line| self.taken.insert(line));
            self.rows[queen.column as usize] = queen.row;
        }
        is_safe
    }

    fn lift(&mut self, queen: Square) {
        self.open.lines.through(queen).into_iter().for_each(|line| self.taken.remove(line));
        self.rows[queen.column as usize] = NO_QUEEN;
    }
}
