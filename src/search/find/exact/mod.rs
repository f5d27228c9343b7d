//! The exact search: branch on one square at a time, and prune by [`prices`].

mod prices;
mod problem;

use prices::Prices;
use problem::{Lines, Problem};

use super::meter::Meter;
use super::open::Open;
use crate::{Result, Square};

/// Rounds of pricing for a node. Its children go on from its prices, so a few are enough.
const PATIENCE: i64 = 5;
/// The same before any choice, where a proof saves the whole search.
const ROOT_PATIENCE: i64 = 200;
/// The part of a node's work that goes into placing its queen, for the progress estimate.
const FIRST_BRANCH_SHARE: f64 = 0.4;

/// Where a turn of the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Solved,
    Impossible,
    Undecided,
}

/// A queen that was placed by choice. The other branch rules its square out.
#[derive(Clone, Copy)]
struct Choice {
    live: usize,
    placed: usize,
    square: Lines,
    other_branch: Span,
}

/// A node's estimated part of the whole search.
#[derive(Clone, Copy)]
struct Span {
    from: f64,
    to: f64,
}

/// A depth-first search that can pause.
pub(super) struct Exact {
    /// Its `needed` is kept up to date: a line that has its queen needs none.
    problem: Problem,
    /// The squares still open are the first so many. Those ruled out follow, the latest first.
    live: usize,
    /// Each queen, and which of its lines were needed.
    placed: Vec<(Lines, [bool; 4])>,
    choices: Vec<Choice>,
    taken: Vec<bool>,
    /// Per row and column: its open squares.
    counts: Vec<u32>,
    prices: Prices,
    span: Span,
}

impl Exact {
    /// A search for queens in these free rows and columns, which are in ascending order. With only
    /// some of the board's, `Impossible` still holds for the whole board.
    pub(super) fn new(open: &Open, rows: &[u32], columns: &[u32], meter: &Meter<'_>) -> Result<Self> {
        let problem = Problem::new(open, rows, columns, meter)?;
        let most_queens = rows.len() + columns.len();
        Ok(Self {
            live: problem.squares.len(),
            placed: meter.reserved(most_queens)?,
            choices: meter.reserved(most_queens)?,
            taken: meter.filled(false, problem.needed.len())?,
            counts: meter.filled(0, problem.starts[2])?,
            prices: Prices::new(&problem, meter)?,
            problem,
            span: Span { from: 0.0, to: 1.0 },
        })
    }

    /// A search of the whole board.
    pub(super) fn whole(open: &Open, meter: &Meter<'_>) -> Result<Self> {
        let (mut rows, mut columns) =
            (meter.reserved(open.free_count())?, meter.reserved(open.free_count())?);
        for (row, column) in open.free_rows().zip(open.free_columns()) {
            meter.spend(4)?;
            rows.push(row);
            columns.push(column);
        }
        Self::new(open, &rows, &columns, meter)
    }

    /// Searches on for about `steps`.
    pub(super) fn run(&mut self, steps: u64, meter: &Meter<'_>) -> Result<Verdict> {
        let end = meter.steps().saturating_add(steps);
        while meter.steps() < end {
            match self.deduce(meter)? {
                Verdict::Solved => return Ok(Verdict::Solved),
                Verdict::Undecided => {}
                Verdict::Impossible => {
                    let Some(choice) = self.choices.pop() else { return Ok(Verdict::Impossible) };
                    self.take_back(choice);
                }
            }
        }
        Ok(Verdict::Undecided)
    }

    /// An estimate of the fraction of the search that is done.
    pub(super) fn fraction(&self) -> f64 {
        self.span.from
    }

    /// The queens placed so far.
    pub(super) fn queens(&self) -> impl Iterator<Item = Square> {
        self.placed.iter().map(|&(lines, _)| self.problem.square(lines))
    }

    /// Places the queens that are forced, drops the squares that cost too much, or else makes a choice.
    fn deduce(&mut self, meter: &Meter<'_>) -> Result<Verdict> {
        let verdict = self.place_forced(meter)?;
        if verdict != Verdict::Undecided {
            return Ok(verdict);
        }
        let squares = &mut self.problem.squares[..self.live];
        let patience = if self.choices.is_empty() { ROOT_PATIENCE } else { PATIENCE };
        let slack = self.prices.settle(squares, &self.problem.needed, patience, meter)?;
        if slack < 0 {
            return Ok(Verdict::Impossible);
        }
        meter.spend(2 * squares.len())?;
        let square = self.prices.best_branch(squares);
        self.live = keep(squares, |square| self.prices.excess(square) <= slack);
        if self.prices.excess(square) <= slack {
            self.prices.save(self.choices.len());
            let middle = self.span.from + (self.span.to - self.span.from) * FIRST_BRANCH_SHARE;
            let other_branch = Span { from: middle, to: std::mem::replace(&mut self.span.to, middle) };
            self.choices.push(Choice { live: self.live, placed: self.placed.len(), square, other_branch });
            self.place(square);
        }
        Ok(Verdict::Undecided)
    }

    /// Drops attacked squares and fills lines with one square left, until neither changes anything.
    fn place_forced(&mut self, meter: &Meter<'_>) -> Result<Verdict> {
        loop {
            meter.spend(3 * self.live + self.counts.len() + 1)?;
            self.live = keep(&mut self.problem.squares[..self.live], |square| is_free(&self.taken, square));
            self.counts.fill(0);
            for square in &self.problem.squares[..self.live] {
                self.counts[square[0] as usize] += 1;
                self.counts[square[1] as usize] += 1;
            }
            let counts = self.counts.iter().zip(&self.problem.needed);
            match counts.map(|(&count, &needed)| if needed { count } else { u32::MAX }).min() {
                None | Some(u32::MAX) => return Ok(Verdict::Solved),
                Some(0) => return Ok(Verdict::Impossible),
                Some(1) => {}
                Some(_) => return Ok(Verdict::Undecided),
            }
            for index in 0..self.live {
                let square = self.problem.squares[index];
                let is_last =
                    |line: u32| self.counts[line as usize] == 1 && self.problem.needed[line as usize];
                if (is_last(square[0]) || is_last(square[1])) && is_free(&self.taken, square) {
                    self.place(square);
                }
            }
        }
    }

    fn place(&mut self, square: Lines) {
        let were_needed = square.map(|line| {
            self.taken[line as usize] = true;
            std::mem::take(&mut self.problem.needed[line as usize])
        });
        self.placed.push((square, were_needed));
    }

    fn take_back(&mut self, choice: Choice) {
        for (square, were_needed) in self.placed.drain(choice.placed..) {
            for (line, was_needed) in square.into_iter().zip(were_needed) {
                self.taken[line as usize] = false;
                self.problem.needed[line as usize] = was_needed;
            }
        }
        self.live = keep(&mut self.problem.squares[..choice.live], |square| square != choice.square);
        self.span = choice.other_branch;
        self.prices.restore(self.choices.len());
    }
}

fn is_free(taken: &[bool], square: Lines) -> bool {
    !square.iter().fold(false, |any, &line| any | taken[line as usize])
}

/// Moves the squares that pass to the front, and returns how many they are.
fn keep(squares: &mut [Lines], passes: impl Fn(Lines) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..squares.len() {
        let passed = passes(squares[index]);
        squares.swap(kept, index);
        kept += usize::from(passed);
    }
    kept
}
