//! The colour split on the host's cores. `docs/algorithm.md` has the method and its words.

mod batch;
mod budget;
mod join;
mod lanes;
mod model;
mod records;
mod schedule;
mod shape;
mod stream;
mod tails;
#[cfg(test)]
mod tests;
mod tile;

pub(crate) use budget::peak_memory;
pub(crate) use model::cost;
pub(crate) use schedule::count_units;
