//! Continues the pattern of the given queens.
//!
//! Solutions by formula are a few runs of equal steps. Part of one leaves so few diagonals that little
//! but the rest of it fits, and no search finds that. So if the given queens advance by one step, this
//! lays the runs of that step that fill the most lines, and leaves the last few queens to local search.

use std::cmp::Reverse;

use super::meter::Meter;
use super::open::Open;
use super::repair::{Repair, square_on};
use crate::backtrack::Random;
use crate::board::NO_QUEEN;
use crate::{Board, Result, Square};

/// With fewer pairs of neighbours than this, equal steps may be chance.
const MIN_EQUAL_STEPS: usize = 4;
const MAX_RUNS: usize = 4;
/// Each candidate run is first tried on so many lines.
const FIRST_TRIAL: usize = 4;

pub(super) struct Pattern {
    /// 0 if the queens advance from row to row, and 1 if from column to column.
    side: usize,
    step: i64,
    given_rows: Vec<u32>,
    /// Lines without a given queen beside one with, each with the crossing that continues that queen's run.
    loose_ends: Vec<(u32, u32)>,
    random: Random,
}

/// The squares `offset + step * line`, modulo `period`, of each line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    offset: i64,
    period: i64,
}

impl Pattern {
    /// `None` unless most queens on neighbouring rows, or columns, are the same step apart.
    pub(super) fn of(board: &Board, meter: &Meter<'_>) -> Result<Option<Self>> {
        let [down, across] = [0, 1].map(|side| meter.scoped(|| commonest_step(board, side, meter)));
        let (down, across) = (down?, across?);
        let (side, Some((_, step))) = (usize::from(across >= down), across.max(down)) else {
            return Ok(None);
        };
        meter.claim::<u32>(board.size() as usize)?;
        let (crossings, mut loose_ends) =
            (crossings(board, side, meter)?, meter.reserved(2 * board.queens().len())?);
        for (line, pair) in (0..).zip(crossings.windows(2)) {
            meter.spend(1)?;
            let (line, crossing) = match *pair {
                [NO_QUEEN, NO_QUEEN] => continue,
                [before, NO_QUEEN] => (line + 1, i64::from(before) + step),
                [NO_QUEEN, after] => (line, i64::from(after) - step),
                _ => continue,
            };
            if (0..i64::from(board.size())).contains(&crossing) {
                loose_ends.push((line, crossing as u32));
            }
        }
        Ok(Some(Self { side, step, given_rows: board.given_rows()?, loose_ends, random: meter.random() }))
    }

    /// Makes random attempts for about `steps`, unless they do not fit the memory limit.
    pub(super) fn run(&mut self, open: &Open, steps: u64, meter: &Meter<'_>) -> Result<Option<Vec<u32>>> {
        let end = meter.steps().saturating_add(steps);
        loop {
            match meter.scoped(|| meter.attempt(|| self.attempt(open, meter)))? {
                Ok(None) if meter.steps() < end => {}
                outcome => return Ok(outcome.unwrap_or_default()),
            }
        }
    }

    fn attempt(&mut self, open: &Open, meter: &Meter<'_>) -> Result<Option<Vec<u32>>> {
        let mut rows = meter.filled(NO_QUEEN, open.size())?;
        rows.copy_from_slice(&self.given_rows);
        let mut repair = Repair::new(open, &mut rows, meter)?;
        for _ in 0..MAX_RUNS {
            meter.scoped(|| self.lay_run(open, &mut repair, meter))?;
        }
        let is_solved = repair.run(256 * open.lines.free_count() as u64, meter)?;
        Ok(is_solved.then_some(rows))
    }

    /// Lays the run that has the most safe squares, through a loose end or a random empty line. The
    /// candidates play rounds: each drops the worse half, and tries the others on twice as many lines.
    fn lay_run(&mut self, open: &Open, repair: &mut Repair<'_>, meter: &Meter<'_>) -> Result<()> {
        let mut lines = repair.empty(self.side, meter)?;
        meter.shuffle(&mut lines, &mut self.random)?;
        let loose_end = self.loose_ends.get(self.random.below(2 * self.loose_ends.len() + 1));
        let (first, crossings) = match (loose_end, lines.first()) {
            (_, None) => return Ok(()),
            (Some(&(line, crossing)), _) if repair.is_safe(square_on(self.side, line, crossing)) => {
                (line, vec![crossing])
            }
            (_, Some(&line)) => (line, repair.empty(1 - self.side, meter)?),
        };
        // Formulas for an odd size often add a corner to the board below, or drop one from the board above.
        let size = open.size() as i64;
        let mut runs = meter.reserved(3 * crossings.len())?;
        for crossing in crossings {
            meter.spend(16)?;
            if repair.is_safe(square_on(self.side, first, crossing)) {
                let offset = i64::from(crossing) - self.step * i64::from(first);
                runs.extend(
                    [size, size - 1, size + 1]
                        .map(|period| (0, self.random.below(1 << 30), Run { offset, period })),
                );
            }
        }
        let mut tried = 0;
        while runs.len() > 1 && tried < lines.len() {
            let trial = &lines[tried..lines.len().min(2 * tried + FIRST_TRIAL)];
            for (safe, _, run) in &mut runs {
                meter.spend(16 * trial.len())?;
                *safe += trial.iter().filter_map(|&line| self.safe_square(*run, line, size, repair)).count();
            }
            tried += trial.len();
            // Close runs differ in few lines, so those that tie with the best stay, and lots order them.
            runs.sort_unstable_by_key(|&(safe, lot, run)| (Reverse(safe), lot, run));
            runs.truncate(runs.partition_point(|&(safe, ..)| safe == runs[0].0).max(runs.len() / 2));
        }
        let Some(&(.., best)) = runs.first() else { return Ok(()) };
        // Where a run attacks itself, the part that starts at the first line stays whole.
        lines.sort_unstable_by_key(|line| (line.abs_diff(first), *line));
        for line in lines {
            meter.spend(32)?;
            self.safe_square(best, line, size, repair).into_iter().for_each(|queen| repair.place(queen));
        }
        Ok(())
    }

    fn safe_square(&self, run: Run, line: u32, size: i64, repair: &Repair<'_>) -> Option<Square> {
        let crossing = (run.offset + self.step * i64::from(line)).rem_euclid(run.period);
        let square = square_on(self.side, line, crossing as u32);
        (crossing < size && repair.is_safe(square)).then_some(square)
    }
}

/// How many queens on neighbouring lines of this side are one step apart, and that step, if most are.
fn commonest_step(board: &Board, side: usize, meter: &Meter<'_>) -> Result<Option<(usize, i64)>> {
    if board.queens().len() <= MIN_EQUAL_STEPS {
        return Ok(None);
    }
    let crossings = crossings(board, side, meter)?;
    let pairs = crossings.windows(2).filter(|pair| !pair.contains(&NO_QUEEN));
    let steps = pairs.map(|pair| i64::from(pair[1]) - i64::from(pair[0]));
    // Boyer and Moore's vote: only its winner can have a majority.
    let (mut winner, mut lead, mut votes) = (0, 0, 0);
    for step in steps.clone() {
        meter.spend(4)?;
        winner = if lead == 0 { step } else { winner };
        (lead, votes) = (if step == winner { lead + 1 } else { lead - 1 }, votes + 1);
    }
    let equal = steps.filter(|&step| step == winner).count();
    Ok((equal >= MIN_EQUAL_STEPS && 2 * equal > votes).then_some((equal, winner)))
}

/// For each line of this side, where its given queen stands on it.
fn crossings(board: &Board, side: usize, meter: &Meter<'_>) -> Result<Vec<u32>> {
    let mut crossings = meter.filled(NO_QUEEN, board.size() as usize)?;
    for queen in board.queens() {
        meter.spend(4)?;
        let place = [queen.row, queen.column];
        crossings[place[side] as usize] = place[1 - side];
    }
    Ok(crossings)
}
