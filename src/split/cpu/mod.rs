//! The colour split on the host's cores.

mod budget;
mod combine;
mod cost;
mod count;
mod crew;
pub(crate) mod detail;
mod fit;
mod lists;
mod pages;
mod patch;
mod planes;
mod probe;
mod sampler;
mod schedule;
mod sums;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use budget::memory_use;
pub(crate) use cost::nanos;
pub(crate) use probe::Prober;
#[cfg(feature = "tuning")]
pub use sampler::{Amount, Tally};
pub(crate) use schedule::count;
#[cfg(not(target_family = "wasm"))]
pub(super) use schedule::sums_of;
#[cfg(feature = "tuning")]
pub(crate) use {super::tuning::PRICES, cost::Windows};
