//! Which states count, with what weight and in which unit. It is arithmetic on sets, and knows no engine.
//! `docs/algorithm.md` defines both plans.

mod bound;
mod deal;
mod first;
pub(crate) mod grid;
mod group;
mod quarters;
mod second;
mod shard;
mod strip;
mod term;
#[cfg(test)]
mod tests;
mod units;

pub(crate) use deal::{shards_of_units, units_of_shard};
pub(crate) use quarters::QuarterPlan;
pub use shard::Shard;
pub(crate) use strip::{Factor, Strip, Window};
pub use units::Plan;
