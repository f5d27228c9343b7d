//! The errors of the readers. Each names its line.

use std::fmt::Display;

use crate::Error;

/// Returns the error that `wrong` makes of a line and a format string.
macro_rules! refuse {
    ($line:expr, $($cause:tt)+) => {
        return Err($crate::formats::read::complaint::wrong($line, format_args!($($cause)+)))
    };
}
pub(super) use refuse;

pub(super) fn wrong(line: u64, cause: impl Display) -> Error {
    Error::InvalidArgument(format!("line {line}: {cause}"))
}

pub(super) fn too_large(line: u64, cause: impl Display) -> Error {
    Error::TooLarge(format!("line {line}: {cause}"))
}

/// The start of some input, fit for a message.
pub(super) fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]))
}
