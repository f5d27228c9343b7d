//! Gives the linker its flags for the shared library, and names the target and the source for journals and tests.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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

    // The Makefile and CMake give the shared library its name for the loader. Were that always done here, the
    // name would also reach every shared library that depends on the crate.
    println!("cargo::rerun-if-env-changed=NQUEENS_LINK_ARG");
    if let Ok(argument) = env::var("NQUEENS_LINK_ARG") {
        println!("cargo::rustc-link-arg-cdylib={argument}");
    }

    // Unlike a commit's name, a hash of the source needs no git and covers uncommitted changes.
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for folder in ["src/plan", "src/split"] {
        println!("cargo::rerun-if-changed={folder}");
        add_to_hash(Path::new(folder), &mut hash)?;
    }
    println!("cargo::rustc-env=NQUEENS_SOURCE_HASH={:012x}", hash >> 16);
    Ok(())
}

/// FNV-1a over the source files under `folder`, in order of name, whatever their line ends.
fn add_to_hash(folder: &Path, hash: &mut u64) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_to_hash(&path, hash)?;
        } else if path.extension().is_some_and(|kind| kind == "rs" || kind == "cl") {
            for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
                *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    Ok(())
}
