//! `nqueens_u128`: a count as two halves, since C has no portable integer of 128 bits.

use std::ffi::c_char;
use std::io::Write;

use super::call::{copy_out, guard, required};
use super::status::nqueens_status;

/// The bytes that any `nqueens_u128` needs in decimal, with the final zero.
pub const NQUEENS_U128_TEXT_SIZE: usize = 40;

/// An exact count: `hi` * 2^64 + `lo`.
#[repr(C)]
pub struct nqueens_u128 {
    /// The low 64 bits.
    pub lo: u64,
    /// The high 64 bits.
    pub hi: u64,
}

impl From<u128> for nqueens_u128 {
    fn from(value: u128) -> Self {
        Self { lo: value as u64, hi: (value >> 64) as u64 }
    }
}

impl From<&nqueens_u128> for u128 {
    fn from(value: &nqueens_u128) -> Self {
        Self::from(value.hi) << 64 | Self::from(value.lo)
    }
}

/// Writes `value` in decimal, with a final zero, to `text`, which has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_u128_format(
    value: Option<&nqueens_u128>,
    text: *mut c_char,
    capacity: usize,
) -> nqueens_status {
    guard(|| {
        let value = required(value, "value")?;
        let mut digits = [0; NQUEENS_U128_TEXT_SIZE];
        let mut rest = &mut digits[..];
        write!(rest, "{}\0", u128::from(value)).expect("39 digits at most");
        let length = NQUEENS_U128_TEXT_SIZE - rest.len();
        // SAFETY: the caller vouches for `capacity` writable bytes.
        unsafe { copy_out(&digits[..length], text.cast::<u8>(), capacity, "text") }
    })
}
