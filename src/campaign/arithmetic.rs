//! What a subtotal and a total must satisfy. `docs/long-counts.md` gives the reasons, and what each check can find.

use super::logbook::Logbook;
use crate::backtrack::count_turns;
use crate::runtime::Poll;
use crate::{Error, Options, Plan, Result};

/// A plain board's solutions, by symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fundamental {
    /// All solutions.
    pub total: u128,
    /// Solutions that differ by more than a rotation or reflection.
    pub fundamental: u128,
    /// Solutions that a half turn leaves as they are.
    pub half_turn: u128,
    /// Solutions that a quarter turn leaves as they are.
    pub quarter_turn: u128,
}

impl Fundamental {
    /// Counts the symmetric solutions, and applies Burnside's lemma. It fails unless that gives a whole number,
    /// which makes it a check of `total`. It takes under a hundredth of the count's own time from n = 20 on.
    pub(crate) fn of_total(size: u32, total: u128, options: &Options, poll: Poll<'_>) -> Result<Self> {
        let wrong = |cause: String| {
            Error::Mismatch(format!(
                "a subtotal is wrong: the units of n = {size} add up to {total}, and {cause}"
            ))
        };
        // This much is known without waiting for the symmetric solutions.
        let divisor = match size {
            0..2 => 1,
            2..6 => 2,
            _ => 4,
        };
        if !total.is_multiple_of(divisor) {
            return Err(wrong(format!("it is no multiple of {divisor}")));
        }
        let (half_turn, quarter_turn) = count_turns(size, options, poll)?;
        // From n = 2 on, no reflection fixes a solution; below, all four do.
        let reflected = if size < 2 { 4 } else { 0 };
        let fixed = checked_sum([total, half_turn, 2 * quarter_turn, reflected])?;
        if !fixed.is_multiple_of(8) {
            let turns = format!("{half_turn} half-turn and twice {quarter_turn} quarter-turn solutions");
            return Err(wrong(format!("with {turns} it makes no multiple of 8")));
        }
        Ok(Self { total, fundamental: fixed / 8, half_turn, quarter_turn })
    }
}

pub(super) fn checked_sum(subtotals: impl IntoIterator<Item = u128>) -> Result<u128> {
    subtotals.into_iter().try_fold(0, u128::checked_add).ok_or(Error::Overflow)
}

/// Fails unless each unit's weights can give its recorded subtotal. A miscount is multiplied by those weights too,
/// so this finds only a number that was changed after the count, or that another program wrote.
pub(super) fn check_subtotals(plan: &Plan, records: &Logbook) -> Result<()> {
    records.entries.iter().try_for_each(|entry| {
        let (unit, divisor) = (entry.finished.unit, plan.divisor(entry.finished.unit));
        if entry.finished.subtotal.is_multiple_of(divisor.into()) {
            return Ok(());
        }
        Err(Error::Mismatch(format!(
            "unit {unit} must be a multiple of {divisor}, but is {}: that number was changed after it was counted, \
             or comes from another program",
            records.describe(entry)
        )))
    })
}
