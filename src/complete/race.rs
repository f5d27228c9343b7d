//! Local search and exact search by turns, each turn longer than the last, until one has the answer.

use super::exact::Exact;
use super::meter::Meter;
use super::open::Open;
use super::pattern::Pattern;
use super::repair::Repair;
use crate::backtrack::Verdict;
use crate::{Board, Result};

const FIRST_TURN: u64 = 1 << 16;
const LONGEST_TURN: u64 = 1 << 31;
/// With at most this many free rows the exact search is the better one, and gets most of the time.
const FEW_ROWS: u64 = 100;
/// The most rows and columns in an exact search of part of a board.
const MAX_PART: u64 = 1 << 12;
/// An orderly search that has come this far is likely to reach its end.
const HOPEFUL_FRACTION: f64 = 0.01;
/// The exact search reports its progress this often.
const STEPS_PER_REPORT: u64 = 1 << 24;
/// With a seed, local search has full turns up to this length: the orderly search hardly varies.
const VARIED_TURN: u64 = 1 << 20;
/// About the steps of one attempt at a pattern, for each free row.
const PATTERN_STEPS: u64 = 1 << 10;

/// How a search for one solution ended.
pub(crate) enum Finding {
    Solution(Vec<u32>),
    NoSolution,
    GivenUp,
}

/// Has the last turn of each round. It is told the steps spent so far and the bytes in use, and may end the search.
pub(crate) type Rival<'a> = &'a mut dyn FnMut(u64, u64) -> Result<Option<Finding>>;

/// Completes `rows`, whose queens break no rule.
pub(super) fn search(
    board: &Board,
    open: &Open,
    mut rows: Vec<u32>,
    rival: Rival<'_>,
    meter: &Meter<'_>,
) -> Result<Finding> {
    let free = open.lines.free_count() as u64;
    // From this length on, a turn pays for listing every open square.
    let whole_turn = (8 * free * free).min(LONGEST_TURN / 4);
    let mut turn = FIRST_TURN.max(16 * free);
    let build_whole = || meter.attempt(|| Whole::new(open, meter));

    // On a small board the exact search, which can give either answer, has first claim to the memory.
    let mut whole = if free <= FEW_ROWS { Some(build_whole()?) } else { None };
    let mut repair = meter.attempt(|| Repair::new(open, &mut rows, meter))?.ok();
    let mut pattern = None;
    loop {
        let wants_variety = meter.seed.is_some() && turn <= VARIED_TURN;
        let mut is_stuck = true;
        if let Some(repair) = &mut repair {
            let missing = repair.fewest_missing();
            if repair.run(if free <= FEW_ROWS && !wants_variety { turn / 32 } else { turn }, meter)? {
                return Ok(Finding::Solution(rows));
            }
            is_stuck = repair.fewest_missing() == missing && turn >= (64 * free * free).min(LONGEST_TURN);
            let lines = (turn / (8 * free)).min(MAX_PART) as usize;
            if !matches!(whole, Some(Ok(_)))
                && meter.scoped(|| meter.attempt(|| refutes_part(open, repair, lines, turn, meter)))?
                    == Ok(true)
            {
                return Ok(Finding::NoSolution);
            }
        }
        if turn >= (4 * PATTERN_STEPS * free).min(LONGEST_TURN) {
            if pattern.is_none() {
                pattern = Some(meter.attempt(|| Pattern::of(board, meter))?);
            }
            if let Some(Ok(Some(pattern))) = &mut pattern
                && let Some(rows) = pattern.run(open, turn / 4, meter)?
            {
                return Ok(Finding::Solution(rows));
            }
        }
        if whole.is_none() && (turn >= whole_turn || repair.is_none()) {
            whole = Some(build_whole()?);
        }
        match &mut whole {
            Some(Ok(whole)) => match whole.run(open, turn, meter)? {
                (Verdict::Solved, exact) => {
                    exact.queens().for_each(|queen| rows[queen.column as usize] = queen.row);
                    return Ok(Finding::Solution(rows));
                }
                (Verdict::Impossible, _) => return Ok(Finding::NoSolution),
                (Verdict::Undecided, _) => {}
            },
            Some(Err(refusal)) if is_stuck => return Err(refusal.clone()),
            _ => {}
        }
        if let Some(finding) = rival(meter.steps(), meter.bytes())? {
            return Ok(finding);
        }
        turn = (2 * turn).min(LONGEST_TURN);
    }
}

/// The exact search of the whole board, in order and by dives.
struct Whole {
    orderly: Exact,
    /// Built when first needed, and an error if it does not fit.
    diving: Option<Result<Exact>>,
}

impl Whole {
    fn new(open: &Open, meter: &Meter<'_>) -> Result<Self> {
        Ok(Self { orderly: Exact::whole(open, meter)?, diving: None })
    }

    /// Returns the search that gave the verdict with it.
    fn run(&mut self, open: &Open, turn: u64, meter: &Meter<'_>) -> Result<(Verdict, &Exact)> {
        let end = meter.steps() + turn;
        while meter.steps() < end {
            let verdict = self.orderly.run(turn.min(STEPS_PER_REPORT), meter)?;
            if verdict != Verdict::Undecided {
                return Ok((verdict, &self.orderly));
            }
            meter.reach(self.orderly.fraction());
        }
        if self.diving.is_none() {
            self.diving = Some(meter.attempt(|| Exact::whole(open, meter).map(|exact| exact.diving(meter)))?);
        }
        let Some(Ok(diving)) = &mut self.diving else { return Ok((Verdict::Undecided, &self.orderly)) };
        let is_ending = self.orderly.fraction() > HOPEFUL_FRACTION;
        Ok((diving.run(if is_ending { turn / 16 } else { turn }, meter)?, diving))
    }
}

/// Searches exactly for queens in the lines where `repair` is stuck, and in no others. If there are
/// none then the board has no solution. If there are, `repair` goes on from them.
fn refutes_part(
    open: &Open,
    repair: &mut Repair<'_>,
    count: usize,
    steps: u64,
    meter: &Meter<'_>,
) -> Result<bool> {
    let hardest = repair.hardest_lines(count, meter)?;
    let mut by_room = meter.reserved(hardest.len())?;
    for line in hardest {
        let index = [(line % open.size()) as u32];
        let (rows, columns) = index.split_at(usize::from(line < open.size()));
        let mut room = 0;
        open.visit_squares(rows, columns, meter, |_| {
            room += 1;
            Ok(())
        })?;
        by_room.push((room, line));
    }
    by_room.sort_unstable();
    // A queen takes at most three squares from a line that it is not on, so a roomy line can go last.
    while by_room.last().is_some_and(|&(room, _)| room > 3 * (by_room.len() - 1)) {
        by_room.pop();
    }
    let mut indices = meter.reserved(by_room.len())?;
    indices.extend(by_room.iter().map(|&(_, line)| line as u32));
    indices.sort_unstable();
    let size = open.size() as u32;
    let first_column = indices.partition_point(|&line| line < size);
    let (rows, columns) = indices.split_at_mut(first_column);
    columns.iter_mut().for_each(|line| *line -= size);

    let mut exact = Exact::new(open, rows, columns, meter)?;
    let verdict = exact.run(steps, meter)?;
    if verdict == Verdict::Solved {
        exact.queens().for_each(|queen| repair.place(queen));
    }
    Ok(verdict == Verdict::Impossible)
}
