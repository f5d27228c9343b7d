//! The colour split on OpenCL devices. `docs/gpu.md` has the design and its words.
#![allow(unsafe_code, reason = "calls to the drivers, and kernels that index their buffers unchecked")]

mod cost;
mod count;
mod device;
mod executor;
mod feeder;
mod pace;
mod program;
mod queue;
mod room;
mod stages;
mod survey;
mod trial;
mod work;

pub(crate) use count::count;
pub use device::{Device, DeviceKind, devices};
