//! Goes between a solution and its position in the listing, by counting the solutions that start alike.

use std::ops::Range;

use super::count::{Counter, total};
use super::producer::Producer;
use super::proof;
use crate::backtrack::{self, DefaultListing, MAX_FREE_ROWS, MAX_SHIFTED_SIZE, Reach};
use crate::board::Remainder;
use crate::runtime::{Poll, Watch};
use crate::{Board, Error, Listing, Method, Options, Result, Square, check};

/// So few solutions are quicker to list than to count, unless the board is lopsided.
const FEW_SOLUTIONS: u128 = 2000;

/// The nanoseconds for which a listing runs before it is weighed against a count.
const QUICK_LISTING: u64 = 1_000_000;

/// The search for a position starts with the first solution's branch of this many free columns.
const FIRST_BRANCH: usize = 14;

/// The most columns that it frees between two counts. A branch's growth is too uncertain for more.
const LONGEST_CLIMB: usize = 4;

/// Up to this many rows of a column are quicker to count one by one, each as a given queen.
const FEW_ROWS: usize = 4;

/// The position of a solution in the listing of all solutions: the number that come before it.
///
/// It counts parts of the board, which can take a dozen counts' time. A placement that is no solution
/// is an [`Error::InvalidArgument`].
///
/// ```
/// use nqueens::{Board, Options};
///
/// assert_eq!(nqueens::position(&Board::new(8)?, &[7, 3, 0, 2, 5, 1, 6, 4], &Options::new())?, 91);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn position(board: &Board, rows: &[u32], options: &Options) -> Result<u128> {
    const OPERATION: &str = "a solution's position";
    options.require_cpu_without_checkpoint(OPERATION)?;
    if let Some(violation) = check(board, rows)? {
        return Err(Error::InvalidArgument(format!("only a solution has a position, and {violation}")));
    }
    Watch::run(options, |poll| {
        let Some(mut branch) = Branch::root(board, OPERATION, options, poll)? else { return Ok(0) };
        let mut position = 0u128;
        while let Some(column) = branch.column() {
            let row = rows[column as usize];
            position = position.checked_add(branch.count_above(row)?).ok_or(Error::Overflow)?;
            branch.place(row);
        }
        Ok(position)
    })
}

/// A listing that stands before the solution at `position`.
pub(super) fn producer_at(
    board: &Board,
    listing: Listing,
    position: u128,
    options: &Options,
    poll: Poll<'_>,
) -> Result<Producer> {
    let mut producer = Producer::new(board, listing, options, poll)?;
    // No count tells the least solutions from the others, and a classic method counts by listing.
    let can_count = listing == Listing::All && options.method == Method::Auto && position > 0;
    let root = if can_count { Branch::root(board, "a listing", options, poll)? } else { None };
    let Some(root) = root.filter(|root| root.free.columns.len() <= MAX_FREE_ROWS) else {
        producer.advance(position, board, options, poll)?;
        return Ok(producer);
    };
    drop(producer);
    Ok(match root.solution_at(position)? {
        Some(solution) => DefaultListing::new(board, listing, Some(&solution), options, poll)?.into(),
        None => Producer::Empty,
    })
}

/// The solutions that have certain queens in the first free columns.
struct Branch<'a> {
    board: &'a Board,
    free: Remainder,
    queens: Vec<Square>,
    options: &'a Options,
    /// Reports progress within the part of the work that is left.
    poll: Poll<'a>,
}

/// The solutions of a branch whose next queen is on one of some neighbouring open rows.
struct Stretch {
    /// Indices into [`Branch::open_rows`].
    rows: Range<usize>,
    /// Their positions within the branch.
    positions: Range<u128>,
}

impl Stretch {
    /// Where to cut next, in search of `position`. Rows hold about equal numbers, so that is beside the
    /// likeliest row on the side with less to count, or a row from the end if the likeliest is near.
    fn next_cut(&self, position: u128) -> usize {
        let Self { rows, positions } = self;
        let share = (position - positions.start) as f64 / (positions.end - positions.start) as f64;
        let from_end = (share.min(1.0 - share) * rows.len() as f64) as usize;
        let from_end = if from_end <= FEW_ROWS { 1 } else { from_end };
        if share < 0.5 { rows.start + from_end } else { rows.end - from_end }
    }
}

impl<'a> Branch<'a> {
    /// `None` if the board plainly has no solution.
    fn root(board: &'a Board, operation: &str, options: &'a Options, poll: Poll<'a>) -> Result<Option<Self>> {
        let free = Remainder::of(board, MAX_SHIFTED_SIZE as usize, operation, poll)?;
        Ok(free.map(|free| Self { board, free, queens: Vec::new(), options, poll }))
    }

    /// The solution at `position`, if there are so many.
    fn solution_at(mut self, mut position: u128) -> Result<Option<Vec<u32>>> {
        let is_near = position <= FEW_SOLUTIONS;
        let mut solutions = match self.listed(if is_near { position } else { 0 })? {
            Reach::End => return Ok(None),
            Reach::Solution(rows) if is_near => return Ok(Some(rows)),
            Reach::Solution(first) => self.climb(position, &first)?,
            Reach::TooSlow => self.count(self.board, 0.1)?,
        };
        if position >= solutions {
            return Ok(None);
        }
        while self.column().is_some() {
            let was_near = position <= FEW_SOLUTIONS;
            let (row, positions) = self.row_holding(position, solutions)?;
            self.place(row);
            (position, solutions) = (position - positions.start, positions.end - positions.start);
            // Listing gets one try, as soon as the position is near.
            if !was_near
                && position <= FEW_SOLUTIONS
                && let Reach::Solution(rows) = self.listed(position)?
            {
                return Ok(Some(rows));
            }
        }
        self.as_board()?.given_rows().map(Some)
    }

    /// Lists as far as `position`, but for half of a count's time at most. A listing must fill the columns from
    /// the left, so on a board that is tight elsewhere it can take far longer than a count.
    fn listed(&self, position: u128) -> Result<Reach> {
        let (board, options, poll) = (self.as_board()?, self.options, self.poll.part(0.0, 0.0));
        let within = |nanos: u64| match DefaultListing::new(&board, Listing::All, None, options, poll)? {
            Some(listing) => listing.reach(position, nanos, options, poll, &proof::judge(&board, options)),
            None => Ok(Reach::End),
        };
        let reach = within(QUICK_LISTING)?;
        if !matches!(reach, Reach::TooSlow) {
            return Ok(reach);
        }
        let (_, count) = Counter::forecast(&board, options, poll)?;
        let nanos = (count / 2.0) as u64;
        if nanos > QUICK_LISTING { within(nanos) } else { Ok(reach) }
    }

    /// The row of the next queen of the solution at `position`, and the positions of all that have this row.
    fn row_holding(&mut self, position: u128, solutions: u128) -> Result<(u32, Range<u128>)> {
        let (board, options) = (self.as_board()?, self.options);
        if let Some(Counter::Split { .. }) = Counter::of(&board, 1.0, options, self.poll.part(0.0, 0.0))? {
            return self.row_by_cuts(position, solutions);
        }
        // Backtracking counts all rows in one search.
        let (_, counts) =
            backtrack::count_squares(&board, options, &proof::judge(&board, options), self.step(0.3))?;
        let mut start = 0;
        for (square, count) in counts.into_iter().filter(|count| Some(count.0.column) == self.column()) {
            if position < start + count {
                return Ok((square.row, start..start + count));
            }
            start += count;
        }
        Err(Error::Internal("a bug in the nqueens library: a branch's counts differ".into()))
    }

    /// Finds the next queen's row by counting stretches of rows, as the colour split counts by square too slowly for this.
    fn row_by_cuts(&mut self, position: u128, solutions: u128) -> Result<(u32, Range<u128>)> {
        let holds = |stretch: &Stretch| stretch.positions.contains(&position);
        let mut stretch = self.stretch(solutions, holds)?;
        while stretch.rows.len() > 1 {
            let cut = stretch.next_cut(position);
            let [upper, lower] = self.cut(stretch, cut)?;
            stretch = if holds(&upper) { upper } else { lower };
        }
        Ok((self.open_rows()[stretch.rows.start], stretch.positions))
    }

    /// Becomes about the smallest branch around the first solution that reaches `position`, or else the
    /// root, and returns its count. So an early position of a huge listing costs no huge count.
    fn climb(&mut self, position: u128, first: &[u32]) -> Result<u128> {
        let columns = self.free.columns.len();
        for depth in 0..columns.saturating_sub(FIRST_BRANCH) {
            self.place(first[self.free.columns[depth] as usize]);
        }
        loop {
            let (board, depth) = (self.as_board()?, self.queens.len());
            let solutions = self.count(&board, if depth == 0 { 0.1 } else { 0.0 })?;
            if solutions > position || depth == 0 {
                return Ok(solutions);
            }
            // A column multiplies the count by less than its rows, so the next branches may be sure to fall short.
            let mut bound = solutions;
            let too_small = (columns - depth + 1..).take(LONGEST_CLIMB - 1).take_while(|&rows| {
                bound = bound.saturating_mul(rows as u128);
                bound <= position
            });
            self.queens.truncate(depth.saturating_sub(1 + too_small.count()));
        }
    }

    /// The number of solutions whose next queen is above `row`.
    fn count_above(&mut self, row: u32) -> Result<u128> {
        let open_rows = self.open_rows();
        let cut = open_rows.partition_point(|&other| other < row);
        if !self.is_symmetric() || 4 * cut <= open_rows.len() {
            return self.count_rows(0..cut);
        }
        let solutions = self.count(self.board, 0.1)?;
        let stretch = self.stretch(solutions, |stretch| stretch.rows.contains(&cut))?;
        Ok(self.cut(stretch, cut)?[0].positions.end)
    }

    /// The stretch of all rows, or on a plain board the upper, middle or lower one that is `wanted`.
    fn stretch(&mut self, solutions: u128, wanted: impl Fn(&Stretch) -> bool) -> Result<Stretch> {
        let rows = self.open_rows().len();
        let whole = Stretch { rows: 0..rows, positions: 0..solutions };
        if !self.is_symmetric() {
            return Ok(whole);
        }
        let middle = rows / 2..rows.div_ceil(2);
        let side = (solutions - self.count_rows(middle.clone())?) / 2;
        let parts = [
            Stretch { rows: 0..middle.start, positions: 0..side },
            Stretch { rows: middle.end..rows, positions: solutions - side..solutions },
            Stretch { rows: middle, positions: side..solutions - side },
        ];
        Ok(parts.into_iter().find(wanted).unwrap_or(whole))
    }

    /// The parts of a stretch above row index `cut` and from it on. It counts the shorter.
    fn cut(&mut self, Stretch { rows, positions }: Stretch, cut: usize) -> Result<[Stretch; 2]> {
        let (upper, lower) = (rows.start..cut, cut..rows.end);
        let boundary = match upper.len() <= lower.len() {
            true => positions.start + self.count_rows(upper.clone())?,
            false => positions.end - self.count_rows(lower.clone())?,
        };
        Ok([
            Stretch { rows: upper, positions: positions.start..boundary },
            Stretch { rows: lower, positions: boundary..positions.end },
        ])
    }

    /// The number of solutions whose next queen is on one of these open rows.
    fn count_rows(&mut self, rows: Range<usize>) -> Result<u128> {
        let Some(column) = self.column().filter(|_| !rows.is_empty()) else { return Ok(0) };
        if (2..=FEW_ROWS).contains(&rows.len()) {
            return rows.map(|row| self.count_rows(row..row + 1)).sum();
        }
        let (mut board, open_rows) = (self.as_board()?, self.open_rows());
        if let [row] = open_rows[rows.clone()] {
            board.add_queen(row, column)?;
        } else {
            let others = open_rows[..rows.start].iter().chain(&open_rows[rows.end..]);
            others.into_iter().try_for_each(|&row| board.block(row, column))?;
        }
        self.count(&board, 0.2)
    }

    /// Counts a board, as this `share` of the work that is left.
    fn count(&mut self, board: &Board, share: f64) -> Result<u128> {
        total(board, self.options, self.step(share))
    }

    /// Sets this `share` of the work that is left aside for one step.
    fn step(&mut self, share: f64) -> Poll<'a> {
        let poll = self.poll.part(0.0, share);
        self.poll = self.poll.part(share, 1.0);
        poll
    }

    /// The board that has its queens given.
    fn as_board(&self) -> Result<Board> {
        self.board.with_queens(self.queens.iter().copied())
    }

    fn is_symmetric(&self) -> bool {
        self.board.is_plain() && self.queens.is_empty()
    }

    /// The next free column.
    fn column(&self) -> Option<u32> {
        self.free.columns.get(self.queens.len()).copied()
    }

    /// The rows that can take the next column's queen, rising.
    fn open_rows(&self) -> Vec<u32> {
        let Some(column) = self.column() else { return Vec::new() };
        let is_safe = |row: u32| {
            self.queens.iter().all(|queen| ![0, column - queen.column].contains(&row.abs_diff(queen.row)))
        };
        let rows = self.free.rows.iter().copied().enumerate();
        rows.filter(|&(at, row)| self.free.is_open(self.queens.len(), at) && is_safe(row))
            .map(|(_, row)| row)
            .collect()
    }

    fn place(&mut self, row: u32) {
        self.queens.extend(self.column().map(|column| Square { row, column }));
    }
}
