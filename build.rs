//! Tells the tests which target to compile their C and C++ harnesses for.

fn main() {
    let target = std::env::var("TARGET").expect("cargo sets TARGET");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=NQUEENS_TARGET={target}");
}
