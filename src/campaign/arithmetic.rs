//! What a subtotal and a total must satisfy. `docs/long-counts.md` gives the reasons.

use super::logbook::Logbook;
use crate::backtrack::count_turns;
use crate::runtime::{Poll, default_threads, thread_count};
use crate::{Error, Options, Plan, Result};

/// The symmetric solutions are counted unasked if that takes about this long at most.
const TURN_SECONDS: f64 = 10.0;

pub(super) fn checked_sum(subtotals: impl IntoIterator<Item = u128>) -> Result<u128> {
    subtotals.into_iter().try_fold(0, u128::checked_add).ok_or(Error::Overflow)
}

/// Fails unless the unit's weights can give `subtotal`. `origin` says where it is from.
pub(super) fn check_subtotal(
    plan: &Plan,
    unit: u64,
    subtotal: u128,
    origin: impl FnOnce() -> String,
) -> Result<()> {
    let divisor = plan.divisor(unit);
    if subtotal.is_multiple_of(divisor.into()) {
        return Ok(());
    }
    Err(Error::Mismatch(format!("unit {unit} must be a multiple of {divisor}, but is {}", origin())))
}

pub(super) fn check_subtotals(plan: &Plan, records: &Logbook) -> Result<()> {
    records.entries.iter().try_for_each(|entry| {
        check_subtotal(plan, entry.finished.unit, entry.finished.subtotal, || records.describe(entry))
    })
}

/// Fails unless `total` is a multiple of what every count of this size is.
pub(super) fn check_divisor(size: u32, total: u128) -> Result<()> {
    let divisor = match size {
        0..2 => 1,
        2..6 => 2,
        _ => 4,
    };
    if total.is_multiple_of(divisor) {
        Ok(())
    } else {
        Err(wrong(size, total, &format!("it is no multiple of {divisor}")))
    }
}

/// Checks a plain board's total, also against its symmetric solutions if those are quick to count.
pub(super) fn check_total(size: u32, total: u128, options: &Options, poll: Poll<'_>) -> Result<()> {
    check_divisor(size, total)?;
    let threads = thread_count(options).min(default_threads());
    if turn_core_seconds(size) <= TURN_SECONDS * threads as f64 {
        count_classes(size, total, count_turns(size, options, poll)?)?;
    }
    Ok(())
}

/// About how long one core takes to count the symmetric solutions, as measured at n = 22 to 25.
fn turn_core_seconds(size: u32) -> f64 {
    1.5 * 3f64.powi(size as i32 - 24)
}

/// The fundamental count, by Burnside's lemma. It fails unless that gives a whole number.
pub(crate) fn count_classes(size: u32, total: u128, (half_turn, quarter_turn): (u128, u128)) -> Result<u128> {
    // From n = 2 on, no reflection fixes a solution; below, all four do.
    let reflected = if size < 2 { 4 } else { 0 };
    let fixed = checked_sum([total, half_turn, 2 * quarter_turn, reflected])?;
    if fixed.is_multiple_of(8) {
        return Ok(fixed / 8);
    }
    let turns = format!("{half_turn} half-turn and twice {quarter_turn} quarter-turn solutions");
    Err(wrong(size, total, &format!("with {turns} it makes no multiple of 8")))
}

fn wrong(size: u32, total: u128, cause: &str) -> Error {
    Error::Mismatch(format!("a subtotal is wrong: the units of n = {size} add up to {total}, and {cause}"))
}
