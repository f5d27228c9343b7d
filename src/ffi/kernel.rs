//! What this machine offers: kernels and threads.

use std::ffi::{CStr, c_char, c_int};

use super::call::{Outcome, invalid};
use crate::Kernel;

/// An instruction set for the hot loops: one of `NQUEENS_KERNEL_*`. All give the same results. The
/// values have no gaps, so a loop until `nqueens_kernel_name` gives NULL meets those of later releases.
pub type nqueens_kernel = i32;

/// The kernel that `nqueens_kernel_chosen` gives.
pub const NQUEENS_KERNEL_AUTO: nqueens_kernel = 0;
/// Any processor.
pub const NQUEENS_KERNEL_PORTABLE: nqueens_kernel = 1;
/// x86-64 with AVX2.
pub const NQUEENS_KERNEL_AVX2: nqueens_kernel = 2;
/// x86-64 with the AVX-512 of Ice Lake, Zen 4 and later.
pub const NQUEENS_KERNEL_AVX512: nqueens_kernel = 3;
/// 64-bit Arm.
pub const NQUEENS_KERNEL_NEON: nqueens_kernel = 4;

fn number_and_name(kernel: Option<Kernel>) -> (nqueens_kernel, &'static CStr) {
    match kernel {
        None => (NQUEENS_KERNEL_AUTO, c"auto"),
        Some(Kernel::Portable) => (NQUEENS_KERNEL_PORTABLE, c"portable"),
        Some(Kernel::Avx2) => (NQUEENS_KERNEL_AVX2, c"avx2"),
        Some(Kernel::Avx512) => (NQUEENS_KERNEL_AVX512, c"avx512"),
        Some(Kernel::Neon) => (NQUEENS_KERNEL_NEON, c"neon"),
    }
}

fn look_up(number: nqueens_kernel) -> Option<Option<Kernel>> {
    Kernel::ALL.iter().copied().map(Some).chain([None]).find(|&kernel| number_and_name(kernel).0 == number)
}

/// The kernel that `number` forces, if any.
pub(super) fn kernel_of(number: nqueens_kernel) -> Outcome<Option<Kernel>> {
    look_up(number).ok_or_else(|| invalid(format_args!("unknown kernel {number}")))
}

/// A kernel's name, as a static string, or NULL for an unknown value.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_kernel_name(kernel: nqueens_kernel) -> *const c_char {
    look_up(kernel).map_or(std::ptr::null(), |kernel| number_and_name(kernel).1.as_ptr())
}

/// 1 if this processor can run the kernel. Otherwise, and for an unknown value, 0.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_kernel_is_usable(kernel: nqueens_kernel) -> c_int {
    look_up(kernel).is_some_and(|kernel| kernel.is_none_or(Kernel::is_usable)).into()
}

/// The kernel of a call that names none: the one in the environment variable `NQUEENS_KERNEL` if this
/// processor can run it, and otherwise the fastest usable one.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_kernel_chosen() -> nqueens_kernel {
    number_and_name(Some(Kernel::chosen())).0
}

/// The threads of a call that sets none: one for each core within the process's affinity and cgroup
/// limits, capped by the environment variable `NQUEENS_THREADS`.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_default_threads() -> u32 {
    crate::default_threads().try_into().unwrap_or(u32::MAX)
}
