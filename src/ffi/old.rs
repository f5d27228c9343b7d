//! The functions of the old C++ `nqueens.h`.

use std::env;
use std::ffi::{c_int, c_void};

use errno::{Errno, errno, set_errno};

use super::call::{Outcome, catch, go_on_if_zero, guard, invalid, required};
use super::status::{
    Failure, NQUEENS_INVALID_ARGUMENT, NQUEENS_NO_DEVICE, NQUEENS_OUT_OF_MEMORY, NQUEENS_OVERFLOW,
    NQUEENS_TOO_LARGE, NQUEENS_UNSUPPORTED, nqueens_status,
};
use crate::{Backend, Board, Listing, Method, Options};

/// The largest n whose count fits in `size_t`.
const MAX_COUNTED: i8 = if usize::BITS >= 64 { 28 } else { 18 };

/// Receives a solution of `SolveNQueen`. `rows[column]` is the row of that column's queen, and is valid
/// during the call only. A nonzero return stops the search.
pub type nqueens_solve_callback =
    Option<unsafe extern "C" fn(rows: *const i8, n: usize, user: *mut c_void) -> c_int>;

/// The number of solutions of the n x n board, or 0 for n <= 0. A failure returns `SIZE_MAX` and sets
/// `errno`: to `EOVERFLOW`, at once, if the count cannot fit (n >= 29 on 64 bits, n >= 19 on 32), and
/// to `ENOMEM` if memory runs out. Success leaves `errno` as it was.
/// With `NQUEENS_METHOD=classic` in the environment it runs the `scan` method.
/// cbindgen:prefix=NQUEENS_OLD_LINKAGE
#[unsafe(no_mangle)]
pub extern "C" fn CountQueenSolutions(n: i8) -> usize {
    count_or_set_errno(n, Method::Scan)
}

/// As `CountQueenSolutions`. With `NQUEENS_METHOD=classic` it runs the `bitmask` method.
/// cbindgen:prefix=NQUEENS_OLD_LINKAGE
#[unsafe(no_mangle)]
pub extern "C" fn CountQueenSolutions2(n: i8) -> usize {
    count_or_set_errno(n, Method::Bitmask)
}

/// As `CountQueenSolutions`. With `NQUEENS_METHOD=classic` it runs the `candidates` method.
/// cbindgen:prefix=NQUEENS_OLD_LINKAGE
#[unsafe(no_mangle)]
pub extern "C" fn CountQueenSolutions3(n: i8) -> usize {
    count_or_set_errno(n, Method::Candidates)
}

/// The counters under their C++ names in the Itanium ABI, which old objects ask for.
/// cbindgen:ignore
mod mangled {
    #[unsafe(export_name = "_Z19CountQueenSolutionsa")]
    extern "C" fn first(n: i8) -> usize {
        super::CountQueenSolutions(n)
    }

    #[unsafe(export_name = "_Z20CountQueenSolutions2a")]
    extern "C" fn second(n: i8) -> usize {
        super::CountQueenSolutions2(n)
    }

    #[unsafe(export_name = "_Z20CountQueenSolutions3a")]
    extern "C" fn third(n: i8) -> usize {
        super::CountQueenSolutions3(n)
    }
}

/// Hands each solution of the n x n board to `callback`, with `user`, in lexicographic order, one at a
/// time on the calling thread. There is none for n <= 0. Returns 0, which is `NQUEENS_OK`, at the end
/// of the search and also when the callback stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn SolveNQueen(
    n: i8,
    callback: nqueens_solve_callback,
    user: *mut c_void,
) -> nqueens_status {
    guard(|| {
        let callback = required(callback, "callback")?;
        if n <= 0 {
            return Ok(());
        }
        let mut bytes = [0; i8::MAX as usize];
        Ok(crate::list(&Board::new(n as u32)?, Listing::All, &Options::new(), |rows| {
            for (byte, &row) in bytes.iter_mut().zip(rows) {
                *byte = row as i8;
            }
            // SAFETY: the caller vouches for its callback and `user`; `bytes` holds the rows.
            go_on_if_zero(unsafe { callback(bytes.as_ptr(), rows.len(), user) })
        })?)
    })
}

fn count_or_set_errno(n: i8, classic: Method) -> usize {
    // System calls that fail harmlessly on the way, such as a look for cgroup limits, change `errno`.
    let before = errno();
    let (total, after) = match catch(|| count(n, classic)) {
        Ok(total) => (total, before),
        Err(failure) => (usize::MAX, Errno(errno_of(failure.status()))),
    };
    set_errno(after);
    total
}

fn count(n: i8, classic: Method) -> Outcome<usize> {
    if n <= 0 {
        return Ok(0);
    }
    let overflow =
        || Failure::new(NQUEENS_OVERFLOW, format_args!("the count for n = {n} does not fit in size_t"));
    if n > MAX_COUNTED {
        return Err(overflow());
    }
    let method = env::var("NQUEENS_METHOD").map_or(Method::Auto, |name| method_named(&name, classic));
    let backend = env::var_os("NQUEENS_BACKEND").map(|name| backend_named(&name.to_string_lossy()));
    let options = Options::new().method(method).backend(backend.transpose()?.unwrap_or_default());
    usize::try_from(crate::count(&Board::new(n as u32)?, &options)?).map_err(|_| overflow())
}

/// An unknown name is ignored: every method gives the same count, and old callers expect no failure.
fn method_named(name: &str, classic: Method) -> Method {
    if name.trim().eq_ignore_ascii_case("classic") { classic } else { name.parse().unwrap_or_default() }
}

/// An unknown name is an error: a misspelt `gpu` must not fall back to the CPU in silence.
fn backend_named(name: &str) -> Outcome<Backend> {
    if name.trim().is_empty() {
        return Ok(Backend::Cpu);
    }
    name.parse().map_err(|error| invalid(format_args!("NQUEENS_BACKEND: {error}")))
}

fn errno_of(status: nqueens_status) -> c_int {
    match status {
        NQUEENS_OVERFLOW | NQUEENS_TOO_LARGE => libc::EOVERFLOW,
        NQUEENS_OUT_OF_MEMORY => libc::ENOMEM,
        NQUEENS_INVALID_ARGUMENT => libc::EINVAL,
        NQUEENS_UNSUPPORTED => libc::ENOTSUP,
        NQUEENS_NO_DEVICE => libc::ENODEV,
        _ => libc::EIO,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_method_is_the_named_one_or_the_counters_own_classic() {
        assert_eq!(method_named("classic", Method::Bitmask), Method::Bitmask);
        assert_eq!(method_named(" Classic", Method::Scan), Method::Scan);
        assert_eq!(method_named("fastest", Method::Scan), Method::Auto);
        for &method in Method::ALL {
            assert_eq!(method_named(method.name(), Method::Candidates), method);
        }
    }

    #[test]
    fn a_failed_gpu_has_a_fitting_errno() {
        let errno = |error| errno_of(Failure::from(error).status());
        assert_eq!(errno(crate::Error::NoDevice(String::new())), libc::ENODEV);
        assert_eq!(errno(crate::Error::Device(String::new())), libc::EIO);
    }
}
