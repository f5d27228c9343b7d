//! Proofs in linear time that too few diagonals are open, for boards of any size.
//!
//! The free rows and columns fix the sum of the new queens' row + column, and of their row - column.
//! They also fix the sum of the squares of both, since (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2.
//! No two queens share a diagonal, so the open diagonals bound each of these sums.

use super::meter::Meter;
use super::open::Open;
use crate::Result;

/// Whether the sums rule out every solution.
pub(super) fn refutes(open: &Open, meter: &Meter<'_>) -> Result<bool> {
    let (size, queens) = (open.size() as i64, open.lines.free_count());
    if queens == 0 {
        return Ok(false);
    }
    let rows = Sums::of(open.lines.free_rows().map(i64::from), meter)?;
    let columns = Sums::of(open.lines.free_columns().map(i64::from), meter)?;
    // Any centre is valid, and the mean gives the best bound.
    let [row_centre, column_centre] = [&rows, &columns].map(|sums| sums.values / queens as i64);
    let (rows, columns) = (rows.about(row_centre), columns.about(column_centre));

    // For each kind of diagonal: its lines, the one through the centre, and the sum of the queens' offsets.
    let kinds = [
        (2 * size..4 * size - 1, 2 * size + row_centre + column_centre, rows.values + columns.values),
        (4 * size + 1..6 * size, 5 * size + row_centre - column_centre, rows.values - columns.values),
    ];
    let mut least_squares = 0;
    for (lines, centre, total) in kinds {
        let is_open = |offset: i64| {
            lines.contains(&(centre + offset)) && !open.lines.bits().contains((centre + offset) as usize)
        };
        let first_open = |order: &dyn Fn(i64) -> i64| Sums::first(queens, 4 * size, order, is_open, meter);
        let lowest = first_open(&|index| lines.start - centre + index)?;
        let highest = first_open(&|index| lines.end - centre - index)?;
        if lowest.count < queens || !(lowest.values..=highest.values).contains(&total) {
            return Ok(true);
        }
        least_squares +=
            first_open(&|index| if index % 2 == 0 { index / 2 } else { -index / 2 - 1 })?.squares;
    }
    Ok(least_squares > 2 * (rows.squares + columns.squares))
}

#[derive(Default)]
struct Sums {
    count: usize,
    values: i64,
    squares: i128,
}

impl Sums {
    fn of(mut values: impl Iterator<Item = i64>, meter: &Meter<'_>) -> Result<Self> {
        values.try_fold(Self::default(), |sums, value| meter.spend(2).map(|()| sums.with(value)))
    }

    /// The sums of the first `count` values that pass, among `order(0)` to `order(last)`.
    fn first(
        count: usize,
        last: i64,
        order: &dyn Fn(i64) -> i64,
        passes: impl Fn(i64) -> bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let mut sums = Self::default();
        for value in (0..=last).map(order) {
            meter.spend(2)?;
            if sums.count == count {
                break;
            } else if passes(value) {
                sums = sums.with(value);
            }
        }
        Ok(sums)
    }

    fn with(self, value: i64) -> Self {
        Self {
            count: self.count + 1,
            values: self.values + value,
            squares: self.squares + i128::from(value * value),
        }
    }

    /// The sums once `centre` is taken from each value.
    fn about(&self, centre: i64) -> Self {
        let values = self.values - self.count as i64 * centre;
        let squares = self.squares - i128::from(centre) * i128::from(self.values + values);
        Self { count: self.count, values, squares }
    }
}
