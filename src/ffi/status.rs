//! Status codes, and the message of each thread's last failure.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::fmt::{self, Display, Write};

use crate::{Error, Stop};

/// `NQUEENS_OK`, or why a call gave no result. Later releases may add values.
pub type nqueens_status = i32;

/// The call succeeded.
pub const NQUEENS_OK: nqueens_status = 0;
/// A call that finds or samples has proved that the board has no solution.
pub const NQUEENS_NO_SOLUTION: nqueens_status = 1;
/// The cancel handle or the progress callback stopped the call.
pub const NQUEENS_STOPPED_CANCELLED: nqueens_status = 2;
/// The time limit stopped the call.
pub const NQUEENS_STOPPED_TIME_LIMIT: nqueens_status = 3;
/// A pointer that may not be null is null.
pub const NQUEENS_NULL_POINTER: nqueens_status = 4;
/// An argument makes no sense, such as an unknown enumeration value.
pub const NQUEENS_INVALID_ARGUMENT: nqueens_status = 5;
/// A buffer is too short for its result.
pub const NQUEENS_SHORT_BUFFER: nqueens_status = 6;
/// A square or diagonal is not on the board.
pub const NQUEENS_OFF_BOARD: nqueens_status = 7;
/// The input is past a stated limit.
pub const NQUEENS_TOO_LARGE: nqueens_status = 8;
/// The count does not fit in its type.
pub const NQUEENS_OVERFLOW: nqueens_status = 9;
/// The system refused memory, or the work cannot be done within the memory limit.
pub const NQUEENS_OUT_OF_MEMORY: nqueens_status = 10;
/// The chosen method, kernel or back end does not do this operation, or cannot run here.
pub const NQUEENS_UNSUPPORTED: nqueens_status = 11;
/// A GPU was asked for, and there is no OpenCL or no such device.
pub const NQUEENS_NO_DEVICE: nqueens_status = 12;
/// A device failed or was lost.
pub const NQUEENS_DEVICE_ERROR: nqueens_status = 13;
/// A file could not be read or written.
pub const NQUEENS_IO_ERROR: nqueens_status = 14;
/// A journal is damaged, in use, of another count, or no journal at all.
pub const NQUEENS_BAD_JOURNAL: nqueens_status = 15;
/// Two computations disagree, or a subtotal or total fails a test of divisibility.
pub const NQUEENS_MISMATCH: nqueens_status = 16;
/// A bug in the library, which is worth a report.
pub const NQUEENS_INTERNAL_ERROR: nqueens_status = 17;
/// The journals lack a unit that the result needs.
pub const NQUEENS_INCOMPLETE: nqueens_status = 18;

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    // A plain array has no destructor to outlive `dlclose`, no lock for `fork` to strand, and needs no
    // allocation when memory has run out.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// A status whose message the calling thread has recorded.
pub(super) struct Failure(nqueens_status);

impl Failure {
    #[cold]
    pub(super) fn new(status: nqueens_status, cause: impl Display) -> Self {
        let mut message = Message { bytes: [0; MESSAGE_BYTES], length: 0 };
        // It fails only where the text is cut short.
        let _ = write!(message, "{cause}");
        LAST_ERROR.set(message.bytes);
        Self(status)
    }

    /// A failure with no more to say than its status does.
    pub(super) fn plain(status: nqueens_status) -> Self {
        Self::new(status, describe(status).to_string_lossy())
    }

    pub(super) fn status(self) -> nqueens_status {
        self.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Stopped(Stop::Cancelled) => NQUEENS_STOPPED_CANCELLED,
            Error::Stopped(Stop::TimeLimit) => NQUEENS_STOPPED_TIME_LIMIT,
            Error::InvalidArgument(_) => NQUEENS_INVALID_ARGUMENT,
            Error::OffBoard(_) => NQUEENS_OFF_BOARD,
            Error::TooLarge(_) => NQUEENS_TOO_LARGE,
            Error::Overflow => NQUEENS_OVERFLOW,
            Error::OutOfMemory(_) => NQUEENS_OUT_OF_MEMORY,
            Error::Unsupported(_) => NQUEENS_UNSUPPORTED,
            Error::NoDevice(_) => NQUEENS_NO_DEVICE,
            Error::Device(_) => NQUEENS_DEVICE_ERROR,
            Error::Io(_) => NQUEENS_IO_ERROR,
            Error::Journal(_) => NQUEENS_BAD_JOURNAL,
            Error::Mismatch(_) => NQUEENS_MISMATCH,
            Error::Internal(_) => NQUEENS_INTERNAL_ERROR,
        };
        Self::new(status, error)
    }
}

/// Text that is cut between characters where it would overwrite its final zero.
struct Message {
    bytes: [u8; MESSAGE_BYTES],
    length: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let end = self.length + character.len_utf8();
            character
                .encode_utf8(self.bytes[..MESSAGE_BYTES - 1].get_mut(self.length..end).ok_or(fmt::Error)?);
            self.length = end;
        }
        Ok(())
    }
}

fn describe(status: nqueens_status) -> &'static CStr {
    match status {
        NQUEENS_OK => c"success",
        NQUEENS_NO_SOLUTION => c"the board has no solution",
        NQUEENS_STOPPED_CANCELLED => c"stopped: cancelled",
        NQUEENS_STOPPED_TIME_LIMIT => c"stopped: the time limit passed",
        NQUEENS_NULL_POINTER => c"a pointer is null",
        NQUEENS_INVALID_ARGUMENT => c"an argument is invalid",
        NQUEENS_SHORT_BUFFER => c"a buffer is too short",
        NQUEENS_OFF_BOARD => c"a square or diagonal is off the board",
        NQUEENS_TOO_LARGE => c"the input is past a limit",
        NQUEENS_OVERFLOW => c"the count does not fit in its type",
        NQUEENS_OUT_OF_MEMORY => c"out of memory",
        NQUEENS_UNSUPPORTED => c"these options do not support the operation",
        NQUEENS_NO_DEVICE => c"there is no such OpenCL device",
        NQUEENS_DEVICE_ERROR => c"a device failed",
        NQUEENS_IO_ERROR => c"a file could not be read or written",
        NQUEENS_BAD_JOURNAL => c"the journal cannot be used",
        NQUEENS_MISMATCH => c"two computations disagree",
        NQUEENS_INTERNAL_ERROR => c"a bug in the nqueens library",
        NQUEENS_INCOMPLETE => c"the journals lack units",
        _ => c"unknown status",
    }
}

/// What a status means, as a static string. Never NULL, even for an unknown value.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_status_message(status: nqueens_status) -> *const c_char {
    describe(status).as_ptr()
}

/// The cause of the calling thread's last failure, such as "square 8,0 is off the 8 x 8 board", in
/// UTF-8. Empty before the first. The text stays until the thread's next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_between_characters() {
        Failure::new(NQUEENS_IO_ERROR, "é".repeat(MESSAGE_BYTES));
        let bytes = LAST_ERROR.get();
        assert_eq!(CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap(), "é".repeat(511));
    }
}
