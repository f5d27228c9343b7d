//! The colour split on OpenCL devices. `docs/gpu.md` has the design.

mod device;

pub use device::{Device, DeviceKind, devices};

use super::Orders;
use crate::runtime::Poll;
use crate::{Error, Options, Result};

pub(crate) fn count(_orders: Orders<'_>, options: &Options, _poll: Poll<'_>) -> Result<()> {
    device::chosen(options)?;
    Err(Error::Unsupported("the GPU back end does not take strips yet".into()))
}
