//! Finds the OpenCL devices, and picks those of a count.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use cl3::device::{self as cl, get_device_data, get_device_ids};
use cl3::platform::{CL_PLATFORM_NAME, get_platform_data, get_platform_ids};
use cl3::types::{cl_device_id, cl_int, cl_platform_id};

use super::source::{LOCAL_BYTES, too_few_items};
use crate::{Error, Options, Result};

/// Drivers run a compiler on the thread that calls them, and a caller's stack may be small.
const DRIVER_STACK_BYTES: usize = 16 << 20;

const DRIVERS: &str = "the GPU's OpenCL driver (on Debian and Ubuntu: nvidia-opencl-icd, intel-opencl-icd, or \
    mesa-opencl-icd, which lists a GPU only if RUSTICL_ENABLE names its driver, such as radeonsi or iris)";

/// What sort of processor a [`Device`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A graphics processor. A count that names no device uses all of these that are usable.
    Gpu,
    /// The host's own cores, behind an OpenCL driver.
    Cpu,
    /// Any other accelerator.
    Other,
}

impl DeviceKind {
    /// "gpu", "cpu" or "other".
    pub fn name(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
            Self::Other => "other",
        }
    }
}

/// An OpenCL device, as its driver describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// Its place in [`devices`], which [`Options::device`] takes.
    pub index: u32,
    /// What sort of processor it is.
    pub kind: DeviceKind,
    /// Its model.
    pub name: String,
    /// The OpenCL implementation that offers it.
    pub platform: String,
    /// The driver's version.
    pub driver: String,
    /// Its memory, in bytes.
    pub memory: u64,
    /// Why it cannot count, in words that follow its name, such as "has no compiler". `None` if it can.
    pub unusable: Option<String>,
}

/// Lists the OpenCL devices of all platforms, GPUs first. With none to list, it fails with
/// [`Error::NoDevice`], whose text says what to install.
///
/// ```no_run
/// for device in nqueens::devices()? {
///     println!("{}: {} ({})", device.index, device.name, device.kind.name());
/// }
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn devices() -> Result<Vec<Device>> {
    Ok(find_all()?.into_iter().map(|found| found.device).collect())
}

/// A device with its handles and limits.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) device: Device,
    pub(super) platform: cl_platform_id,
    pub(super) id: cl_device_id,
    pub(super) largest_buffer: u64,
    pub(super) largest_group: u64,
    pub(super) compute_units: usize,
    pub(super) shares_host_memory: bool,
}

impl Found {
    /// Names it in a message.
    pub(super) fn label(&self) -> String {
        format!("OpenCL device {} ({})", self.device.index, self.device.name)
    }

    /// The error for a device that has shown this sign of a fault.
    pub(super) fn fault(&self, sign: &str) -> Error {
        Error::Device(format!("{} is faulty: it {sign}", self.label()))
    }

    fn objection(&self) -> Option<String> {
        self.device.unusable.as_ref().map(|reason| format!("{} {reason}", self.label()))
    }
}

// SAFETY: OpenCL's platform and device handles are valid on every thread for the life of the process.
unsafe impl Send for Found {}
// SAFETY: as above, and nothing changes them.
unsafe impl Sync for Found {}

/// The devices that the options name, or else every usable GPU.
pub(super) fn chosen(options: &Options) -> Result<Vec<Found>> {
    let all = find_all()?;
    let refuse = |cause: String| {
        let describe = |Found { device, .. }: &Found| {
            format!("{} is {} ({})", device.index, device.name, device.kind.name())
        };
        let list: Vec<String> = all.iter().map(describe).collect();
        Error::NoDevice(format!("{cause}; of the devices here, {}", list.join(", ")))
    };
    if !options.devices.is_empty() {
        let named = |&index: &u32| {
            let found = all.get(index as usize).cloned();
            let found = found.ok_or_else(|| refuse(format!("there is no OpenCL device {index}")))?;
            found.objection().map_or(Ok(found), |objection| Err(Error::Unsupported(objection)))
        };
        return options.devices.iter().map(named).collect();
    }
    let gpus = all.iter().filter(|found| found.device.kind == DeviceKind::Gpu);
    let objections: Vec<String> = gpus.clone().filter_map(Found::objection).collect();
    let usable: Vec<Found> = gpus.filter(|found| found.device.unusable.is_none()).cloned().collect();
    match (usable.is_empty(), objections.is_empty()) {
        (true, true) => {
            Err(refuse(format!("OpenCL offers no GPU: name a device by its index, or install {DRIVERS}")))
        }
        (true, false) => Err(refuse(format!("OpenCL offers no usable GPU: {}", objections.join("; ")))),
        (false, _) => {
            objections.iter().for_each(|objection| options.notify(format!("{objection}, so it is left out")));
            Ok(usable)
        }
    }
}

/// Starts a thread that may call a driver.
pub(super) fn spawn_for_driver<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>> {
    let started = crate::runtime::spawn_with_stack(scope, DRIVER_STACK_BYTES, work);
    started.map_err(|error| Error::OutOfMemory(format!("cannot start a thread for OpenCL: {error}")))
}

/// Waits for a thread's result, and passes on its panic.
pub(super) fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn find_all() -> Result<Vec<Found>> {
    /// The process that first used OpenCL. A fork copies a driver's state but not its threads.
    static OWNER: AtomicU32 = AtomicU32::new(0);
    /// Some drivers report no device to one thread while another starts them. No forked child takes it.
    static STARTING: Mutex<()> = Mutex::new(());

    let process = std::process::id();
    if OWNER.compare_exchange(0, process, SeqCst, SeqCst).is_err_and(|owner| owner != process) {
        let cause = "OpenCL does not survive a fork, and this process's parent has used it: \
            fork before the first use of a device, or start the child with exec";
        return Err(Error::NoDevice(cause.into()));
    }
    let _one_at_a_time = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| join(spawn_for_driver(scope, ask_drivers)?))
}

fn ask_drivers() -> Result<Vec<Found>> {
    if !cl3::is_opencl_runtime_available() {
        return Err(Error::NoDevice(format!(
            "OpenCL is not installed: install its loader (libOpenCL.so.1, in ocl-icd-libopencl1) and {DRIVERS}"
        )));
    }
    let mut all = Vec::new();
    // One broken driver must not hide the others' devices.
    for platform in get_platform_ids().unwrap_or_default() {
        let ids = get_device_ids(platform, cl::CL_DEVICE_TYPE_ALL).unwrap_or_default();
        all.extend(ids.into_iter().filter_map(|id| describe(platform, id).ok()));
    }
    if all.is_empty() {
        return Err(Error::NoDevice(format!("OpenCL offers no device: install {DRIVERS}")));
    }
    all.sort_by_key(|found| found.device.kind != DeviceKind::Gpu);
    (0..).zip(&mut all).for_each(|(index, found)| found.device.index = index);
    Ok(all)
}

fn describe(platform: cl_platform_id, id: cl_device_id) -> Result<Found, cl_int> {
    let query = |property| get_device_data(id, property).map(|bytes| number(&bytes));
    let kind = match query(cl::CL_DEVICE_TYPE)? {
        bits if bits & cl::CL_DEVICE_TYPE_CPU != 0 => DeviceKind::Cpu,
        bits if bits & cl::CL_DEVICE_TYPE_GPU != 0 => DeviceKind::Gpu,
        _ => DeviceKind::Other,
    };
    let sides = get_device_data(id, cl::CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
    let longest_side = sides.get(..size_of::<usize>()).map_or(0, number);
    let largest_group = query(cl::CL_DEVICE_MAX_WORK_GROUP_SIZE)?.min(longest_side);
    let local_memory = query(cl::CL_DEVICE_LOCAL_MEM_SIZE)?;
    // It reads "OpenCL 1.2", and then what the vendor likes.
    let version = text(&get_device_data(id, cl::CL_DEVICE_VERSION)?);
    let version = version.split(' ').nth(1).unwrap_or_default();
    let unusable = if query(cl::CL_DEVICE_AVAILABLE)? == 0 {
        Some("is not available".into())
    } else if matches!(version, "1.0" | "1.1") {
        Some(format!("has OpenCL {version} where a count needs 1.2"))
    } else if query(cl::CL_DEVICE_COMPILER_AVAILABLE)? == 0 {
        Some("has no compiler".into())
    } else if query(cl::CL_DEVICE_ENDIAN_LITTLE)? == 0 {
        Some("is big-endian".into())
    } else if local_memory < LOCAL_BYTES {
        Some(format!("has {local_memory} bytes of local memory where a count needs {LOCAL_BYTES}"))
    } else {
        too_few_items(largest_group)
    };
    Ok(Found {
        device: Device {
            index: 0,
            kind,
            name: text(&get_device_data(id, cl::CL_DEVICE_NAME)?),
            platform: text(&get_platform_data(platform, CL_PLATFORM_NAME)?),
            driver: text(&get_device_data(id, cl::CL_DRIVER_VERSION)?),
            memory: query(cl::CL_DEVICE_GLOBAL_MEM_SIZE)?,
            unusable,
        },
        platform,
        id,
        largest_buffer: query(cl::CL_DEVICE_MAX_MEM_ALLOC_SIZE)?,
        largest_group,
        compute_units: query(cl::CL_DEVICE_MAX_COMPUTE_UNITS)?.max(1) as usize,
        // OpenCL 2 deprecates this query, so a driver may refuse it.
        shares_host_memory: kind == DeviceKind::Cpu
            || query(cl::CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|answer| answer != 0),
    })
}

/// A driver's answer of 32 or 64 bits.
pub(super) fn number(bytes: &[u8]) -> u64 {
    let narrow = || bytes.try_into().map_or(0, u32::from_ne_bytes).into();
    bytes.try_into().map_or_else(|_| narrow(), u64::from_ne_bytes)
}

/// A driver's string, on one line.
pub(super) fn text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
