//! The colour split on OpenCL devices. `docs/gpu.md` describes it.
#![allow(dead_code, reason = "the count does not use the devices yet")]

mod device;

pub use device::{Device, DeviceKind, devices};
