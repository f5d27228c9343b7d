//! What the library needs of its host: threads, the clocks, the machine's name, decoded text, and large stretches of memory.
//!
//! Take the clocks from here. Those of `std::time` compile for WebAssembly, but panic there.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{HAS_THREADS, Instant, Mapping, SystemTime, Utf8, host_name, map_zeroed, utf8};
#[cfg(target_family = "wasm")]
pub(crate) use web::{HAS_THREADS, Instant, Mapping, SystemTime, Utf8, host_name, map_zeroed, utf8};
