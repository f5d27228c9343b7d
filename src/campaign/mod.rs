//! Counts by units: resuming, shards, merging, auditing and estimates.

mod checkpoint;
mod estimate;
mod ledger;
mod reruns;
mod units;
mod verify;

pub use checkpoint::JournalState;
pub(crate) use checkpoint::plan_of_count;
pub use estimate::Estimate;
pub use ledger::Ledger;
pub use reruns::Rerun;
