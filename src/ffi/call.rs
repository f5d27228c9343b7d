//! What every entry point shares: catching panics, checking arguments and handing out handles.

use std::any::Any;
use std::ffi::{CStr, c_char, c_int};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use super::status::{
    Failure, NQUEENS_INTERNAL_ERROR, NQUEENS_INVALID_ARGUMENT, NQUEENS_NULL_POINTER, NQUEENS_OK,
    NQUEENS_OUT_OF_MEMORY, NQUEENS_SHORT_BUFFER, nqueens_status,
};

/// The result of a step of a C call.
pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// Runs `body`, and turns a panic into a failure.
pub(super) fn catch<T>(body: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(body)).map_err(bug)?
}

#[cold]
fn bug(panic: Box<dyn Any + Send>) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no detail");
    Failure::new(NQUEENS_INTERNAL_ERROR, format_args!("a bug in the nqueens library: {cause}"))
}

/// Runs the whole of an entry point, and gives its status.
pub(super) fn guard(body: impl FnOnce() -> Outcome) -> nqueens_status {
    catch(body).map_or_else(Failure::status, |()| NQUEENS_OK)
}

/// The argument called `name`, which may not be null.
pub(super) fn required<T>(argument: Option<T>, name: &str) -> Outcome<T> {
    argument.ok_or_else(|| Failure::new(NQUEENS_NULL_POINTER, format_args!("`{name}` is null")))
}

/// The failure for an argument that makes no sense.
pub(super) fn invalid(cause: impl Display) -> Failure {
    Failure::new(NQUEENS_INVALID_ARGUMENT, cause)
}

/// The choice that a C enumeration's `value` stands for.
pub(super) fn choose<T: Copy>(kind: &str, value: i32, choices: &[(i32, T)]) -> Outcome<T> {
    let known = choices.iter().find(|(number, _)| *number == value);
    known.map(|&(_, choice)| choice).ok_or_else(|| invalid(format_args!("unknown {kind} {value}")))
}

/// What a C callback's return value asks for.
pub(super) fn go_on_if_zero(returned: c_int) -> ControlFlow<()> {
    if returned == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Refuses a buffer that holds fewer than `needed` items.
pub(super) fn require_room(name: &str, capacity: usize, needed: usize) -> Outcome {
    if capacity < needed {
        let cause = format_args!("`{name}` has room for {capacity} items and needs {needed}");
        return Err(Failure::new(NQUEENS_SHORT_BUFFER, cause));
    }
    Ok(())
}

/// A C array, checked as far as a pointer can be. An empty one may be null.
pub(super) fn array<T>(start: *const T, length: usize, name: &str) -> Outcome<NonNull<[T]>> {
    let start =
        if length == 0 { NonNull::dangling() } else { required(NonNull::new(start.cast_mut()), name)? };
    if !start.is_aligned() {
        return Err(invalid(format_args!("`{name}` is not aligned for its type")));
    }
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(invalid(format_args!("`{name}` cannot hold {length} items")));
    }
    Ok(NonNull::slice_from_raw_parts(start, length))
}

/// Copies `items` to the caller's buffer, or leaves it untouched if they do not fit.
///
/// # Safety
/// `buffer` is null, or writable for `capacity` items.
pub(super) unsafe fn copy_out<T: Copy>(items: &[T], buffer: *mut T, capacity: usize, name: &str) -> Outcome {
    let target = array(buffer, items.len(), name)?.cast::<T>();
    require_room(name, capacity, items.len())?;
    // SAFETY: the buffer is aligned and has room, and `items` is the library's own memory.
    unsafe { target.as_ptr().copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    Ok(())
}

/// A C string as a path: its bytes on Unix, and UTF-8 elsewhere. Null is `None`.
///
/// # Safety
/// `text` is null, or ends in a zero byte and outlives the result.
pub(super) unsafe fn path<'a>(text: *const c_char) -> Outcome<Option<&'a std::path::Path>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: `text` is not null, so the caller has promised a C string that lives long enough.
    let text = unsafe { CStr::from_ptr(text) };
    if text.is_empty() {
        return Err(invalid("the path is empty"));
    }
    #[cfg(unix)]
    let text: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let text = text.to_str().map_err(|_| invalid("the path is not UTF-8"))?;
    Ok(Some(text.as_ref()))
}

/// Runs a constructor: writes a handle to what `make` returns to `out`, the argument called `name`.
pub(super) fn construct<T>(
    out: Option<&mut MaybeUninit<Box<T>>>,
    name: &str,
    make: impl FnOnce() -> Outcome<T>,
) -> nqueens_status {
    guard(|| {
        let out = required(out, name)?;
        // `Box::new` would abort the host if memory ran out.
        let mut home = Vec::new();
        home.try_reserve_exact(1).map_err(|_| Failure::plain(NQUEENS_OUT_OF_MEMORY))?;
        home.push(make()?);
        // SAFETY: a boxed slice of one `T` has the layout and the allocator of a boxed `T`.
        out.write(unsafe { Box::from_raw(Box::into_raw(home.into_boxed_slice()).cast::<T>()) });
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::status::nqueens_last_error;

    #[test]
    fn a_panic_becomes_a_status_with_its_text() {
        assert_eq!(guard(|| panic!("row {}", std::hint::black_box(7))), NQUEENS_INTERNAL_ERROR);
        // SAFETY: the message is a C string that lives as long as this thread.
        assert_eq!(unsafe { CStr::from_ptr(nqueens_last_error()) }, c"a bug in the nqueens library: row 7");
    }
}
