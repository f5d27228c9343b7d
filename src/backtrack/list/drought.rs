//! Notices that a listing has found nothing for a while, and leaves the branch that holds it if that is hopeless.

use crate::Result;
use crate::backtrack::bitboard::Bitboard;
use crate::backtrack::cutter::Cutter;
use crate::backtrack::judge::{FIRST_DROUGHT, Judge, Verdict, hearing};
use crate::runtime::Poll;

pub(super) struct Drought {
    /// The cost on each thread that makes a drought. It doubles unless the judge is of clear help.
    length: u64,
    /// The search's cost when this one began.
    start: Option<u64>,
    is_solvable: bool,
}

impl Drought {
    pub(super) fn new() -> Self {
        Self { length: FIRST_DROUGHT, start: None, is_solvable: false }
    }

    /// Takes note of a solution.
    pub(super) fn end(&mut self) {
        (self.start, self.is_solvable) = (None, true);
    }

    /// Whether it is time to ask, now that each thread has spent `cost`.
    pub(super) fn is_long(&mut self, cost: u64) -> bool {
        cost.saturating_sub(*self.start.get_or_insert(cost)) >= self.length
    }

    /// Drops the largest hopeless branch that the judge finds on the cutter's path.
    pub(super) fn prune(
        &mut self,
        cutter: &mut Cutter,
        bitboard: &Bitboard,
        judge: Judge<'_>,
        poll: Poll<'_>,
    ) -> Result<()> {
        // The judge may be stopped, and the next call must not begin with it again.
        let length = self.length;
        (self.length, self.start) = (length.saturating_mul(2), None);
        if !self.is_solvable {
            match judge(&[], hearing(length), poll)? {
                Verdict::Solved => self.is_solvable = true,
                Verdict::Impossible => cutter.abandon(0),
                Verdict::Undecided => {}
            }
        }
        let path: Vec<_> = cutter.path().collect();
        let (mut least, mut hopeless, mut is_in_doubt) = (1, path.len(), false);
        while least < hopeless {
            let depth = least.midpoint(hopeless);
            match judge(&path[depth].squares(bitboard), length / 16, poll)? {
                Verdict::Impossible => hopeless = depth,
                verdict => (least, is_in_doubt) = (depth + 1, verdict == Verdict::Undecided),
            }
        }
        if hopeless < path.len() {
            cutter.abandon(hopeless);
            // If the branch above may be hopeless too, longer hearings will gain more than frequent ones.
            if !is_in_doubt {
                self.length = FIRST_DROUGHT.max(length / 2);
            }
        }
        Ok(())
    }
}
