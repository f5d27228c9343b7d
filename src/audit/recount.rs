//! From a unit's number to its subtotal.

use super::lines::Classifier;
use super::sum::Budget;
use super::term::{TermSets, UnitSets};
use super::{plan1, plan2, sum};
use crate::runtime::Poll;
use crate::{Error, Options, Result};

/// What one plan defines in its own way.
struct PlanRules {
    class: Classifier,
    units: fn(&TermSets) -> Result<u64>,
    unit: fn(&TermSets, u64) -> Result<Option<UnitSets>>,
}

/// The units of one plan for one n.
pub(crate) struct Recount {
    rules: PlanRules,
    /// The terms in the order of their units, each with its number of units.
    terms: Vec<(TermSets, u64)>,
}

impl Recount {
    pub(crate) fn new(size: u32, version: u32) -> Result<Self> {
        let rules = match version {
            1 => PlanRules { class: plan1::class, units: plan1::units, unit: plan1::unit },
            2 => PlanRules { class: plan2::class, units: plan2::units, unit: plan2::unit },
            _ => return Err(Error::InvalidArgument(format!("the second join knows no plan {version}"))),
        };
        let mut terms = Vec::new();
        let is_renumbered = version == 2 && size % 2 == 1;
        for a in 0..=size.div_ceil(2) {
            if let Some(term) = TermSets::new(size, a, rules.class, is_renumbered)? {
                let units = (rules.units)(&term)?;
                terms.push((term, units));
            }
        }
        Ok(Self { rules, terms })
    }

    pub(crate) fn units(&self) -> u64 {
        self.terms.iter().map(|(_, units)| units).sum()
    }

    /// How many threads a unit gets.
    pub(crate) fn threads(options: &Options) -> Result<u32> {
        Budget::new(options).map(|budget| budget.threads as u32)
    }

    pub(crate) fn subtotal(&self, number: u64, options: &Options, poll: Poll<'_>) -> Result<u128> {
        let unit = self.unit(number)?.ok_or_else(|| {
            Error::InvalidArgument(format!("there is no unit {number} among {}", self.units()))
        })?;
        sum::of_unit(&unit, Budget::new(options)?, poll)
    }

    pub(super) fn unit(&self, mut number: u64) -> Result<Option<UnitSets>> {
        for (term, units) in &self.terms {
            if number < *units {
                return (self.rules.unit)(term, number);
            }
            number -= units;
        }
        Ok(None)
    }
}
