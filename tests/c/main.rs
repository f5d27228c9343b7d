//! Builds the C and C++ harnesses and examples, links each statically and dynamically, and runs them.
//!
//! `NQUEENS_TEST_RUNNER` names a command, such as `valgrind`, to run each program under.
//! `NQUEENS_TEST_SMALL` leaves out the harness cases whose names start with `large_`.
#![cfg(unix)]

mod build;
mod programs;

fn root() -> &'static std::path::Path {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
}
