//! Boards, their reduction to free lines, and the check of a placement against one.

mod bits;
mod check;
mod closed;
mod description;
mod remainder;

pub(crate) use bits::Bits;
pub use check::{Checker, Violation, check};
pub(crate) use closed::ClosedLines;
pub(crate) use description::NO_QUEEN;
pub use description::{Board, Diagonal, Square};
pub(crate) use remainder::Remainder;
