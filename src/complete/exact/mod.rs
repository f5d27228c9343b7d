//! The exact search: branch on one square at a time, and prune by [`prices`].

mod live;
mod prices;
mod problem;

use live::Live;
use prices::Prices;
use problem::{Crossing, Problem};

use super::meter::Meter;
use super::open::Open;
use crate::backtrack::{Random, Verdict};
use crate::{Result, Square};

/// Rounds of pricing for a node. Its children go on from its prices, so a few are enough.
const PATIENCE: i64 = 5;
/// Rounds of pricing before any choice, where a proof saves the whole search.
const ROOT_PATIENCE: i64 = 200;
/// A dive starts afresh after so many dead ends.
const DEAD_ENDS_PER_DIVE: u32 = 200;
/// The part of a node's work that goes into placing its queen, for the progress estimate.
const FIRST_BRANCH_SHARE: f64 = 0.4;

/// A queen that was placed by choice. The other branch rules its square out.
#[derive(Clone, Copy)]
struct Choice {
    open: usize,
    placed: usize,
    square: Crossing,
    other_branch: Portion,
}

/// A node's estimated part of the whole search.
#[derive(Clone, Copy)]
struct Portion {
    from: f64,
    to: f64,
}

struct Dive {
    random: Random,
    dead_ends: u32,
}

/// A depth-first search that can pause.
pub(super) struct Exact {
    /// Its `needed` is kept up to date: a line that has its queen needs none.
    problem: Problem,
    live: Live,
    /// Each queen, and which of its lines were needed.
    placed: Vec<(Crossing, [bool; 4])>,
    choices: Vec<Choice>,
    taken: Vec<bool>,
    prices: Prices,
    portion: Portion,
    dive: Option<Dive>,
}

impl Exact {
    /// A search for queens in these free rows and columns, which are in ascending order. With only
    /// some of the board's, `Impossible` still holds for the whole board.
    pub(super) fn new(open: &Open, rows: &[u32], columns: &[u32], meter: &Meter<'_>) -> Result<Self> {
        let (problem, squares) = Problem::new(open, rows, columns, meter)?;
        let most_queens = rows.len() + columns.len();
        Ok(Self {
            placed: meter.reserved(most_queens)?,
            choices: meter.reserved(most_queens)?,
            taken: meter.filled(false, problem.needed.len())?,
            prices: Prices::new(&problem, squares.len(), meter)?,
            live: Live::new(squares, problem.starts[2], meter)?,
            problem,
            dive: None,
            portion: Portion { from: 0.0, to: 1.0 },
        })
    }

    /// A search of the whole board.
    pub(super) fn whole(open: &Open, meter: &Meter<'_>) -> Result<Self> {
        let (mut rows, mut columns) =
            (meter.reserved(open.lines.free_count())?, meter.reserved(open.lines.free_count())?);
        for (row, column) in open.lines.free_rows().zip(open.lines.free_columns()) {
            meter.spend(4)?;
            rows.push(row);
            columns.push(column);
        }
        Self::new(open, &rows, &columns, meter)
    }

    /// Makes it follow the likeliest squares and often start afresh. One early mistake can hold the
    /// orderly search for hours. Dives escape that, but seldom finish a proof.
    pub(super) fn diving(self, meter: &Meter<'_>) -> Self {
        Self { dive: Some(Dive { random: meter.random(), dead_ends: 0 }), ..self }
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
                    self.backtrack(choice, meter)?;
                }
            }
        }
        Ok(Verdict::Undecided)
    }

    /// An estimate of the fraction of the search that is done.
    pub(super) fn fraction(&self) -> f64 {
        self.portion.from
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
        let squares = self.live.squares();
        let patience = if self.choices.is_empty() { ROOT_PATIENCE } else { PATIENCE };
        let slack = self.prices.settle(squares, &self.problem.needed, patience, meter)?;
        if slack < 0 {
            return Ok(Verdict::Impossible);
        }
        meter.spend(squares.len())?;
        let square = match &mut self.dive {
            Some(dive) => self.prices.likely(squares, &mut dive.random),
            None => self.prices.best_branch(squares),
        };
        self.live.rule_out(|square| self.prices.excess(square) > slack, meter)?;
        if self.prices.excess(square) <= slack {
            self.prices.save(self.choices.len());
            let middle = self.portion.from + (self.portion.to - self.portion.from) * FIRST_BRANCH_SHARE;
            let other_branch = Portion { from: middle, to: std::mem::replace(&mut self.portion.to, middle) };
            let open = self.live.squares().len();
            self.choices.push(Choice { open, placed: self.placed.len(), square, other_branch });
            self.place(square);
        }
        Ok(Verdict::Undecided)
    }

    /// Drops attacked squares and fills lines with one square left, until neither changes anything.
    fn place_forced(&mut self, meter: &Meter<'_>) -> Result<Verdict> {
        loop {
            meter.spend(self.live.counts().len() + 1)?;
            self.live.rule_out(|square| is_attacked(&self.taken, square), meter)?;
            let counts = self.live.counts().iter().zip(&self.problem.needed);
            match counts.map(|(&count, &needed)| if needed { count } else { u32::MAX }).min() {
                None | Some(u32::MAX) => return Ok(Verdict::Solved),
                Some(0) => return Ok(Verdict::Impossible),
                Some(1) => {}
                Some(_) => return Ok(Verdict::Undecided),
            }
            for line in 0..self.live.counts().len() {
                if (self.live.counts()[line] == 1) & self.problem.needed[line] {
                    let square = self.live.only_square(line);
                    if is_attacked(&self.taken, square) {
                        return Ok(Verdict::Impossible);
                    }
                    self.place(square);
                }
            }
        }
    }

    fn place(&mut self, square: Crossing) {
        let were_needed = square.map(|line| {
            self.taken[line as usize] = true;
            std::mem::take(&mut self.problem.needed[line as usize])
        });
        self.placed.push((square, were_needed));
    }

    /// Takes the other branch of the latest choice, unless a dive has had its share of dead ends.
    fn backtrack(&mut self, choice: Choice, meter: &Meter<'_>) -> Result<()> {
        if let Some(dive) = &mut self.dive {
            dive.dead_ends += 1;
            if let Some(&first) = self.choices.first().filter(|_| dive.dead_ends >= DEAD_ENDS_PER_DIVE) {
                dive.dead_ends = 0;
                self.choices.clear();
                return self.go_back_before(first, meter);
            }
        }
        self.go_back_before(choice, meter)?;
        self.portion = choice.other_branch;
        self.live.rule_out(|square| square == choice.square, meter)
    }

    fn go_back_before(&mut self, choice: Choice, meter: &Meter<'_>) -> Result<()> {
        for (square, were_needed) in self.placed.drain(choice.placed..) {
            for (line, was_needed) in square.into_iter().zip(were_needed) {
                self.taken[line as usize] = false;
                self.problem.needed[line as usize] = was_needed;
            }
        }
        self.prices.restore(self.choices.len());
        self.live.reopen(choice.open, meter)
    }
}

fn is_attacked(taken: &[bool], square: Crossing) -> bool {
    square.iter().fold(false, |any, &line| any | taken[line as usize])
}
