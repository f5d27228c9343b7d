//! The forms that are made of numbers. `scan` cuts the text into lists, `layout` decides from the first
//! of them what they stand for, and `meaning` turns them into placements.

mod layout;
mod meaning;
mod scan;

pub(super) use meaning::read;
