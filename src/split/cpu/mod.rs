//! The colour split on the host's cores.

mod budget;
mod combine;
mod cost;
mod crew;
pub(crate) mod detail;
mod flush;
mod hit_rate;
mod lanes;
mod listing;
mod packed;
mod pages;
mod pass;
mod patch;
mod planes;
mod probe;
mod schedule;
mod sieve;
mod stream;
mod sums;
mod tails;
mod tasks;
#[cfg(test)]
mod tests;
mod width;

pub(crate) use budget::memory_use;
pub(crate) use cost::nanos;
pub(crate) use probe::Prober;
pub(crate) use schedule::count;
