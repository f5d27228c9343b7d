//! Audits recorded units by the second join.

use super::ledger::Ledger;
use super::units::{cost, total_cost};
use crate::audit::Recount;
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Plan, Result};

/// A unit's subtotal by the second join.
pub(crate) fn recount(plan: &Plan, unit: u64, options: &Options, poll: Poll<'_>) -> Result<u128> {
    second_join(plan)?.subtotal(unit, options, poll)
}

fn second_join(plan: &Plan) -> Result<Recount> {
    let join = Recount::new(plan.size(), plan.version())?;
    let (size, own, other) = (plan.size(), plan.units(), join.units());
    if own != other {
        return Err(Error::Mismatch(format!(
            "n = {size} has {own} units, but the second join finds {other}"
        )));
    }
    Ok(join)
}

impl Ledger {
    /// Recomputes `units` as [`Plan::recount`] does. It calls `confirmed` on the calling thread with each
    /// unit and its subtotal, and ends at the first that a journal has wrong, with [`Error::Mismatch`].
    pub fn verify(
        &self,
        units: &[u64],
        options: &Options,
        mut confirmed: impl FnMut(u64, u128),
    ) -> Result<()> {
        options.require_cpu_without_checkpoint("the second join")?;
        if let Some(unit) = units.iter().find(|&&unit| self.subtotal(unit).is_none()) {
            return Err(Error::InvalidArgument(format!("no journal has unit {unit}")));
        }
        Watch::run(options, |poll| {
            let (plan, join) = (self.plan(), second_join(self.plan())?);
            let (whole, mut done) = (total_cost(plan, units, poll)?, 0.0);
            for &unit in units {
                let from = done / whole;
                done += cost(plan, unit);
                let subtotal = join.subtotal(unit, options, poll.part(from, done / whole))?;
                if let Some(entry) =
                    self.records.of(unit).iter().find(|entry| entry.finished.subtotal != subtotal)
                {
                    let recorded = self.records.describe(entry);
                    return Err(Error::Mismatch(format!(
                        "unit {unit} recounts to {subtotal}, not {recorded}"
                    )));
                }
                confirmed(unit, subtotal);
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_cheap_units_of_large_boards_agree_in_both_joins() {
        let (options, mut random) = (Options::new(), fastrand::Rng::with_seed(6));
        for size in 17..=26 {
            let plan = Plan::new(size).unwrap();
            let drawn = std::iter::repeat_with(|| random.u64(..plan.units()));
            let cheap = |&unit: &u64| plan.extent(unit).iter().product::<usize>() < 20_000;
            for unit in drawn.filter(cheap).take(2) {
                let fast = plan.count(unit..unit + 1, &options).unwrap();
                assert_eq!(plan.recount(unit, &options), Ok(fast), "n = {size}, unit {unit}");
            }
        }
    }
}
