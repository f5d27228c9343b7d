//! Why a call gave no result.

use std::fmt;

/// The result of a call that can fail or be stopped.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Its [`Cancel`](crate::Cancel) was triggered, or its progress callback asked to stop.
    Cancelled,
    /// Its time limit passed.
    TimeLimit,
}

/// Why a call gave no result. Each text names the cause and can be shown to a user as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The call was stopped before it had its result.
    Stopped(Stop),
    /// An argument makes no sense.
    InvalidArgument(String),
    /// A square or diagonal is not on the board.
    OffBoard(String),
    /// The input is past a stated limit.
    TooLarge(String),
    /// The count does not fit in 128 bits.
    Overflow,
    /// The system refused memory, or the work cannot be done within the memory limit.
    OutOfMemory(String),
    /// The chosen method, kernel or back end does not do this operation, or cannot run here.
    Unsupported(String),
    /// A GPU was asked for, and there is no OpenCL or no such device.
    NoDevice(String),
    /// A device failed or was lost.
    Device(String),
    /// A file could not be read or written.
    Io(String),
    /// A journal is damaged, in use, of another count, or no journal at all.
    Journal(String),
    /// Two computations disagree, or a subtotal or total fails a test of divisibility.
    Mismatch(String),
    /// A bug in the library: a result failed its own check.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Stopped(Stop::Cancelled) => "stopped: cancelled",
            Self::Stopped(Stop::TimeLimit) => "stopped: the time limit passed",
            Self::Overflow => "the count does not fit in 128 bits",
            Self::InvalidArgument(cause)
            | Self::OffBoard(cause)
            | Self::TooLarge(cause)
            | Self::OutOfMemory(cause)
            | Self::Unsupported(cause)
            | Self::NoDevice(cause)
            | Self::Device(cause)
            | Self::Io(cause)
            | Self::Journal(cause)
            | Self::Mismatch(cause)
            | Self::Internal(cause) => cause,
        })
    }
}

impl std::error::Error for Error {}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory("the system refused more memory".into())
    }
}
