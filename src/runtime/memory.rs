//! Allocation that fails with an error: a failed `Vec` growth would abort the host.
//!
//! Whatever can be large is allocated here. Each such allocation leaves [`SPARE`] bytes free, for the
//! small vectors, boxes and messages that are made in the ordinary way before the next.

use std::collections::TryReserveError;
use std::hint::black_box;

use crate::Result;

/// Below the size for which common allocators go to the system every time.
const SPARE: usize = 64 << 10;

fn held(bytes: usize) -> Result<Vec<u8>, TryReserveError> {
    let mut held = Vec::new();
    held.try_reserve_exact(bytes)?;
    Ok(black_box(held))
}

/// Runs `allocate`, unless that would leave too little.
pub(crate) fn leaving_spare(mut allocate: impl FnMut() -> Result<(), TryReserveError>) -> Result<()> {
    /// It is not generic, so that it is compiled once.
    #[cold]
    fn run(allocate: &mut dyn FnMut() -> Result<(), TryReserveError>) -> Result<()> {
        Ok(held(SPARE).and_then(|_spare| allocate())?)
    }
    run(&mut allocate)
}

/// A fallible `items.reserve(more)`.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() < more { leaving_spare(|| items.try_reserve(more)) } else { Ok(()) }
}

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    leaving_spare(|| items.try_reserve_exact(capacity))?;
    Ok(items)
}

/// A fallible `vec![value; length]`.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut items = reserved(length)?;
    items.resize(length, value);
    Ok(items)
}

/// A fallible `items.to_vec()`.
pub(crate) fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = reserved(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// A fallible `items.collect()`.
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut all = reserved(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item))?;
    Ok(all)
}

/// A [`collect`] for items whose making can fail too.
pub(crate) fn try_collect<T>(items: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut all = reserved(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item?))?;
    Ok(all)
}

/// Makes `items` at least this long. It never shrinks, so that a buffer is soon reused as it is.
#[inline]
pub(crate) fn grow<T: Clone>(items: &mut Vec<T>, length: usize, value: T) -> Result<()> {
    if items.len() < length {
        if items.capacity() < length {
            leaving_spare(|| items.try_reserve_exact(length - items.len()))?;
        }
        items.resize(length, value);
    }
    Ok(())
}

/// A fallible `items.push(item)`.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}
