//! The colour split on OpenCL devices, by the list join. `docs/gpu.md` has the design and its words.
#![allow(unsafe_code, reason = "calls to the drivers, and kernels that index their buffers unchecked")]

mod count;
mod descent;
mod device;
mod pace;
mod queue;
mod records;
mod room;
#[cfg(feature = "tuning")]
pub(crate) mod sample;
mod source;
mod trial;
mod worker;

pub(crate) use count::count;
pub use device::{Device, DeviceKind, devices};
