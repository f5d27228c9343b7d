//! The GPU back end, on the first OpenCL device. CI's is PoCL, which runs the same kernels on the CPU.

#[path = "../common/mod.rs"]
mod common;

mod counts;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod linux;

use nqueens::Options;

/// Options for the first device, or `None` after saying that the test is skipped.
fn on_device() -> Option<Options> {
    nqueens::devices().inspect_err(|cause| common::skip(&cause.to_string())).ok()?;
    Some(Options::new().device(0))
}

fn root() -> &'static std::path::Path {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
}
