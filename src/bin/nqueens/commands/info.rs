use clap::Args;
use nqueens::{Device, Kernel};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, Status};
use crate::session::Session;

/// Show the version, the kernel, the threads and the devices
#[derive(Args)]
pub struct Info {}

impl Info {
    pub fn run(&self, session: &Session) -> Outcome {
        let version = nqueens::VERSION;
        let kernel = usable_kernels(Some(session.flags.kernel.unwrap_or_else(Kernel::chosen)))?[0].name();
        let kernels: Vec<_> = usable_kernels(None)?.into_iter().map(Kernel::name).collect();
        let threads =
            session.flags.threads.filter(|&threads| threads > 0).unwrap_or_else(nqueens::default_threads);
        let (devices, no_devices) = match nqueens::devices() {
            Ok(devices) => (devices, None),
            Err(cause) => (Vec::new(), Some(cause.to_string())),
        };
        if session.flags.json {
            let devices: Vec<_> = devices.iter().map(device_as_json).collect();
            session.print_json(json!({
                "version": version, "kernel": kernel, "kernels": kernels, "threads": threads,
                "devices": devices, "no_devices": no_devices,
            }))?;
        } else {
            let devices = devices.iter().map(device_as_text);
            let devices: Vec<_> =
                devices.chain(no_devices.map(|cause| format!("devices: none. {cause}"))).collect();
            session.print_line(format_args!(
                "version: {version}\nkernel: {kernel}\nkernels: {}\nthreads: {threads}\n{}",
                kernels.join(" "),
                devices.join("\n")
            ))?;
        }
        Ok(Status::Done)
    }
}

fn device_as_text(Device { index, kind, name, platform, driver, memory, unusable, .. }: &Device) -> String {
    let (kind, memory) = (kind.name(), memory >> 20);
    let remark = unusable.as_ref().map(|reason| format!("; left out, as it {reason}")).unwrap_or_default();
    format!("device {index}: {name} ({kind}, {memory} MiB, {platform}, driver {driver}){remark}")
}

fn device_as_json(Device { index, kind, name, platform, driver, memory, unusable, .. }: &Device) -> Value {
    json!({
        "index": index, "kind": kind.name(), "name": name, "platform": platform, "driver": driver,
        "memory": memory, "unusable": unusable,
    })
}

/// The kernels that this processor can run, or the one that was asked for.
pub fn usable_kernels(wanted: Option<Kernel>) -> Outcome<Vec<Kernel>> {
    match wanted {
        None => Ok(Kernel::ALL.iter().copied().filter(|kernel| kernel.is_usable()).collect()),
        Some(kernel) if kernel.is_usable() => Ok(vec![kernel]),
        Some(kernel) => {
            Err(Failure::error(format!("this processor cannot run the {} kernel", kernel.name())))
        }
    }
}
