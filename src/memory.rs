//! Allocation that fails with an error: a failed `Vec` growth would abort the host.

use crate::Result;

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `vec![value; length]`.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = reserved(length)?;
    items.resize(length, value);
    Ok(items)
}

/// Makes `items` at least this long. It never shrinks, so that a buffer is soon reused as it is.
#[inline]
pub(crate) fn grow<T: Clone>(items: &mut Vec<T>, length: usize, value: T) -> Result<()> {
    if items.len() < length {
        items.try_reserve_exact(length - items.len())?;
        items.resize(length, value);
    }
    Ok(())
}

/// `items.push(item)`.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
