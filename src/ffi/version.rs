//! The library's version. The header's own is filled in by `tools/header`, also from `Cargo.toml`.

use std::ffi::c_char;

/// The version of the linked library, as a static string: "major.minor.patch".
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The `NQUEENS_VERSION_NUMBER` of the linked library.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_version_number() -> u32 {
    const fn number(digits: &str) -> u32 {
        let Ok(number) = u32::from_str_radix(digits, 10) else { panic!("cargo gives digits") };
        number
    }
    const {
        number(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + number(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}
