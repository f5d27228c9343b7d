//! The colour split.

mod cpu;
mod kernel;
mod opencl;
mod placements;

pub(crate) use cpu::{cost, count_units as count_on_cpu, peak_memory};
pub(crate) use opencl::count_units as count_on_devices;
pub use opencl::{Device, DeviceKind, devices};

use std::time::Duration;

use crate::Result;

/// Takes a unit's number, its subtotal, the name of what computed it, such as "cpu avx2", and the core or
/// device time that it took, on any of the call's threads. An error stops the call.
pub(crate) type UnitDone<'a> = &'a (dyn Fn(u64, u128, &str, Duration) -> Result<()> + Sync);
