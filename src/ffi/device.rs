//! The list of OpenCL devices.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use super::call::construct;
use super::status::nqueens_status;
use crate::{Device, DeviceKind};

/// What sort of processor a device is: one of `NQUEENS_DEVICE_*`. Later releases may add more.
pub type nqueens_device_kind = i32;

/// No such device.
pub const NQUEENS_DEVICE_NONE: nqueens_device_kind = 0;
/// A graphics processor. A count that names no device uses all of these that can count.
pub const NQUEENS_DEVICE_GPU: nqueens_device_kind = 1;
/// The host's own cores, behind an OpenCL driver.
pub const NQUEENS_DEVICE_CPU: nqueens_device_kind = 2;
/// Any other accelerator.
pub const NQUEENS_DEVICE_OTHER: nqueens_device_kind = 3;

/// The OpenCL devices of all platforms, GPUs first. A device's place in it is the index that
/// `nqueens_options_add_device` takes. Its strings are UTF-8, and live as long as it does.
pub struct nqueens_devices(Vec<Description>);

struct Description {
    kind: nqueens_device_kind,
    name: CString,
    platform: CString,
    driver: CString,
    memory: u64,
    unusable: Option<CString>,
}

impl From<Device> for Description {
    fn from(device: Device) -> Self {
        let kind = match device.kind {
            DeviceKind::Gpu => NQUEENS_DEVICE_GPU,
            DeviceKind::Cpu => NQUEENS_DEVICE_CPU,
            DeviceKind::Other => NQUEENS_DEVICE_OTHER,
        };
        let c_string = |text: String| CString::new(text).unwrap_or_default();
        let [name, platform, driver] = [device.name, device.platform, device.driver].map(c_string);
        Self { kind, name, platform, driver, memory: device.memory, unusable: device.unusable.map(c_string) }
    }
}

fn entry(devices: Option<&nqueens_devices>, index: u32) -> Option<&Description> {
    devices?.0.get(index as usize)
}

/// Lists the devices. With none to list it gives `NQUEENS_NO_DEVICE`, and `nqueens_last_error` says
/// what to install.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_new(
    devices: Option<&mut MaybeUninit<Box<nqueens_devices>>>,
) -> nqueens_status {
    construct(devices, "devices", || {
        Ok(nqueens_devices(crate::devices()?.into_iter().map(Description::from).collect()))
    })
}

/// Frees a list. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_free(devices: Option<Box<nqueens_devices>>) {
    drop(devices);
}

/// The number of devices, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_count(devices: Option<&nqueens_devices>) -> u32 {
    devices.map_or(0, |devices| devices.0.len() as u32)
}

/// A device's kind, or `NQUEENS_DEVICE_NONE` if the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_kind(devices: Option<&nqueens_devices>, index: u32) -> nqueens_device_kind {
    entry(devices, index).map_or(NQUEENS_DEVICE_NONE, |entry| entry.kind)
}

/// A device's model, or NULL if the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_name(devices: Option<&nqueens_devices>, index: u32) -> *const c_char {
    entry(devices, index).map_or(std::ptr::null(), |entry| entry.name.as_ptr())
}

/// The OpenCL implementation that offers a device, or NULL if the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_platform(devices: Option<&nqueens_devices>, index: u32) -> *const c_char {
    entry(devices, index).map_or(std::ptr::null(), |entry| entry.platform.as_ptr())
}

/// The version of a device's driver, or NULL if the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_driver(devices: Option<&nqueens_devices>, index: u32) -> *const c_char {
    entry(devices, index).map_or(std::ptr::null(), |entry| entry.driver.as_ptr())
}

/// A device's memory in bytes, or 0 if the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_memory(devices: Option<&nqueens_devices>, index: u32) -> u64 {
    entry(devices, index).map_or(0, |entry| entry.memory)
}

/// Why a device cannot count, in words that follow its name, such as "has no compiler". NULL if it can, or if
/// the list has no such device.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_devices_unusable(devices: Option<&nqueens_devices>, index: u32) -> *const c_char {
    entry(devices, index).and_then(|entry| entry.unusable.as_deref()).map_or(std::ptr::null(), CStr::as_ptr)
}
