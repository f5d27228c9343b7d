//! The colour split: planes of one-colour counts, and their weighted sums. It takes sets and weights, and knows
//! nothing of units. `docs/algorithm.md` has the method and its words.
//!
//! The files here work out what to compute, and `cpu` and `opencl` compute it.

mod blocks;
pub(crate) mod cpu;
mod frame;
mod join;
mod kernel;
mod lattice;
mod layout;
mod model;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod opencl;
mod placements;
mod request;
mod row_tree;
mod state;
#[cfg(all(test, not(target_family = "wasm")))]
mod tests;
mod tile;
mod tuning;

#[cfg(not(target_family = "wasm"))]
pub use opencl::{Device, DeviceKind, devices};
pub(crate) use request::{Outline, Producer, Requests};
