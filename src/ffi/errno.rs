//! The C library's `errno`, through which the old counters report.

use libc::c_int;

#[cfg(any(target_os = "solaris", target_os = "illumos"))]
use libc::___errno as location;
#[cfg(any(target_os = "android", target_os = "netbsd", target_os = "openbsd"))]
use libc::__errno as location;
#[cfg(any(target_os = "linux", target_os = "dragonfly", target_os = "emscripten", target_os = "wasi"))]
use libc::__errno_location as location;
#[cfg(any(target_vendor = "apple", target_os = "freebsd"))]
use libc::__error as location;

/// cbindgen:ignore
#[cfg(windows)]
unsafe extern "C" {
    #[link_name = "_errno"]
    fn location() -> *mut c_int;
}

pub(super) fn get() -> c_int {
    // SAFETY: the C library gives the address of the calling thread's own `errno`.
    unsafe { *location() }
}

pub(super) fn set(value: c_int) {
    // SAFETY: as in `get`.
    unsafe { *location() = value }
}
