//! Counting's search, run for a while at a time to learn only whether there is a solution.

use super::forecast::Forecast;
use crate::backtrack::bitboard::{Bitboard, MAX_FREE_ROWS, Subproblem};
use crate::backtrack::judge::Verdict;
use crate::backtrack::walker::Walker;
use crate::runtime::Poll;
use crate::{Board, Options, Result};

pub(crate) struct Prover {
    bitboard: Bitboard,
    walker: Box<dyn Walker>,
    /// The searches that follow the walker's.
    starts: Vec<Subproblem>,
    /// About the nanoseconds that it has run.
    cost: u64,
}

impl Prover {
    /// `None` if the board plainly has no solution. It takes the boards that a count does.
    pub(crate) fn new(board: &Board, options: &Options, poll: Poll<'_>) -> Result<Option<Self>> {
        let Some(mut bitboard) = Bitboard::of(board, MAX_FREE_ROWS, "a proof by counting", poll)? else {
            return Ok(None);
        };
        let kernel = options.instructions()?;
        let strategy = Forecast::prepare(&mut bitboard, kernel, kernel.kernel())?;
        bitboard.room_for(strategy.bytes(&bitboard), 0, options)?;
        let (first, starts) = match bitboard.mirror_halves() {
            Some([side, middle]) => (side, vec![middle]),
            None => (bitboard.root.clone(), Vec::new()),
        };
        let mut walker = strategy.walker(&bitboard, kernel)?;
        walker.start(&bitboard, &first);
        Ok(Some(Self { bitboard, walker, starts, cost: 0 }))
    }

    /// Searches on until its cost in all is `budget`. A verdict other than `Undecided` ends it.
    pub(crate) fn run(&mut self, budget: u64, poll: Poll<'_>) -> Result<Verdict> {
        while self.cost < budget {
            poll.check()?;
            let stint = self.walker.advance(&self.bitboard, None)?;
            self.cost += stint.cost;
            if stint.solutions > 0 {
                return Ok(Verdict::Solved);
            }
            if stint.finished {
                let Some(start) = self.starts.pop() else { return Ok(Verdict::Impossible) };
                self.walker.start(&self.bitboard, &start);
            }
        }
        Ok(Verdict::Undecided)
    }
}
