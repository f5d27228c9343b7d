//! Counts by units: resuming, shards, merging, surveys, audits and estimates.

mod arithmetic;
mod checkpoint;
mod estimate;
mod ledger;
mod logbook;
mod open_journal;
mod portions;
mod reruns;
mod sample;
mod survey;
#[cfg(test)]
mod tests;
mod transfer;
#[cfg(feature = "tuning")]
pub mod tuning;
mod units;
mod verify;

pub use arithmetic::Fundamental;
pub use checkpoint::JournalState;
pub(crate) use checkpoint::{inspect_journal, plan_of_count, plan_of_units, sum_afresh, sum_units};
pub use estimate::Estimate;
pub(crate) use estimate::estimate;
pub use ledger::Ledger;
pub(crate) use portions::{for_each_portion, require_memory, rough_cost};
pub use reruns::Rerun;
pub use survey::Survey;
pub(crate) use transfer::{count_to_text, extend_journal};
pub(crate) use units::count_units;
#[cfg(test)]
pub(crate) use units::{Strips, cost};
pub(crate) use verify::recount;
