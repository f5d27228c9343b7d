//! The version, at compile time and at run time.

use std::ffi::c_char;

/// The major version of this header.
pub const NQUEENS_VERSION_MAJOR: u32 = 0;
/// The minor version of this header.
pub const NQUEENS_VERSION_MINOR: u32 = 1;
/// The patch version of this header.
pub const NQUEENS_VERSION_PATCH: u32 = 0;
/// The version of this header as one number that grows with each release.
pub const NQUEENS_VERSION_NUMBER: u32 =
    NQUEENS_VERSION_MAJOR * 1_000_000 + NQUEENS_VERSION_MINOR * 1000 + NQUEENS_VERSION_PATCH;

/// The version of the linked library, as a static string: "major.minor.patch".
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The `NQUEENS_VERSION_NUMBER` of the linked library.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_version_number() -> u32 {
    NQUEENS_VERSION_NUMBER
}
