use clap::Args;
use nqueens::Kernel;
use serde_json::json;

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
        session.print_line(if session.flags.json {
            json!({"version": version, "kernel": kernel, "kernels": kernels, "threads": threads}).to_string()
        } else {
            format!(
                "version: {version}\nkernel: {kernel}\nkernels: {}\nthreads: {threads}",
                kernels.join(" ")
            )
        })?;
        Ok(Status::Done)
    }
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
