//! Keeps the shared library mapped after `dlclose`, and tells the tests their target.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=NQUEENS_TARGET={}", env::var("TARGET").expect("cargo sets TARGET"));

    // A thread that has started others through Rust's standard library runs a destructor of that
    // library's when it exits, and crashes if `dlclose` has unmapped the code. Cargo hands this flag on
    // to dependent shared libraries, which hold the same destructor. Apple's loader needs no flag: it
    // never unloads a library with thread-local variables.
    let system = env::var("CARGO_CFG_TARGET_OS").expect("cargo sets CARGO_CFG_TARGET_OS");
    if ["linux", "android", "freebsd", "netbsd", "openbsd", "dragonfly", "illumos"].contains(&system.as_str())
    {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
