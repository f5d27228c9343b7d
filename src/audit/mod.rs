//! The second join: another computation of a unit, written from the definitions in `docs/algorithm.md` alone.
//! It must use nothing from `crate::plan` or `crate::split`, so that a fault there cannot repeat itself here.
//!
//! `recount` finds a unit's sets, and `sum` adds up its states. `join` counts one colour of them, along the rows'
//! tree from `keys` and the columns' `lattice`, and `tails` counts the last two queens.

mod join;
mod keys;
mod lattice;
mod lines;
mod plan1;
mod plan2;
mod queens;
mod recount;
mod sum;
mod tails;
mod term;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
mod timing;

pub(crate) use recount::Recount;
#[cfg(feature = "tuning")]
pub(crate) use timing::sampled_time;
