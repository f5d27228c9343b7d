//! What the library needs of its host: the clocks, the machine's name, and large stretches of memory.
//!
//! Take the clocks from here. Those of `std::time` compile for WebAssembly, but panic there.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{Instant, Mapping, SystemTime, host_name, map_zeroed};
#[cfg(target_family = "wasm")]
pub(crate) use web::{Instant, Mapping, SystemTime, host_name, map_zeroed};
