//! The forms that are made of numbers. `scan` cuts the text into lists, `judge` decides from the first
//! of them what they stand for, and `meaning` turns them into placements.

mod judge;
mod meaning;
mod scan;

pub(super) use judge::{Judgement, judge};
pub(super) use meaning::{Arrangement, read};
