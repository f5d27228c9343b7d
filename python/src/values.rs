//! Reads arguments, with errors that name them.

use std::str::FromStr;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyByteArray;

use crate::error::exception;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn wrong_type(name: &str, expected: &str, value: &Object<'_>) -> PyErr {
    match value.get_type().name() {
        Ok(kind) => PyTypeError::new_err(format!("{name} must be {expected}, not {kind}")),
        Err(error) => error,
    }
}

/// Rewords a failed conversion. What the value's own code raised passes through.
pub fn named(error: PyErr, name: &str, expected: &str, value: &Object<'_>) -> PyErr {
    if error.is_instance_of::<PyTypeError>(value.py()) { wrong_type(name, expected, value) } else { error }
}

/// An `int`, or anything with `__index__`. `None` if it does not fit in `T`.
pub fn fitting<T: TryFrom<i64>>(name: &str, value: &Object<'_>) -> PyResult<Option<T>> {
    match value.extract::<i64>() {
        Ok(number) => Ok(number.try_into().ok()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        Err(error) => Err(named(error, name, "an integer", value)),
    }
}

pub fn integer<T: TryFrom<i64>>(name: &str, value: &Object<'_>) -> PyResult<T> {
    fitting(name, value)?.ok_or_else(|| out_of_range(name, value))
}

/// As [`integer`], for an unsigned type that holds more than an `i64`.
pub fn wide<T: TryFrom<u128>>(name: &str, value: &Object<'_>) -> PyResult<T> {
    let number = value.py().import("operator")?.call_method1("index", (value,));
    let number = number.map_err(|error| named(error, name, "an integer", value))?.extract::<u128>();
    number.ok().and_then(|number| number.try_into().ok()).ok_or_else(|| out_of_range(name, value))
}

pub fn out_of_range(name: &str, value: &Object<'_>) -> PyErr {
    PyValueError::new_err(format!("{name} is out of range: {value}"))
}

/// One of the library's choices, by its name.
pub fn choice<T: FromStr<Err = nqueens::Error>>(name: &str, value: &Object<'_>) -> PyResult<T> {
    let text: PyBackedStr = value.extract().map_err(|error| named(error, name, "a string", value))?;
    text.parse().map_err(exception)
}

/// Raises `MemoryError` where `Vec::push` would abort.
pub fn push<T>(items: &mut Vec<T>, item: T) -> PyResult<()> {
    items.try_reserve(1).map_err(exception)?;
    items.push(item);
    Ok(())
}

/// Visits the items of an iterable, which may be long enough for someone to press Ctrl-C.
pub fn for_each<'py>(
    name: &str,
    items: &Object<'py>,
    mut visit: impl FnMut(Object<'py>) -> PyResult<()>,
) -> PyResult<()> {
    items.try_iter().map_err(|error| named(error, name, "iterable", items))?.try_for_each(|item| {
        items.py().check_signals()?;
        visit(item?)
    })
}

/// The row and column of one of the squares in `name`.
pub fn square(name: &str, pair: &Object<'_>) -> PyResult<(u32, u32)> {
    let parts = pair
        .try_iter()
        .map_err(|error| named(error, &format!("each square of {name}"), "a (row, column) pair", pair))?;
    match &parts.take(3).collect::<PyResult<Vec<_>>>()?[..] {
        [row, column] => Ok((integer("a square's row", row)?, integer("a square's column", column)?)),
        _ => Err(PyValueError::new_err(format!(
            "{pair:?} in {name} is not a (row, column) pair, nor booleans"
        ))),
    }
}

/// The row of each column.
pub struct Placement<'py> {
    pub rows: Vec<u32>,
    /// The first row that is no `u32`, and its column. Each such row is held as `u32::MAX`, which is off
    /// every board.
    pub stray: Option<(Object<'py>, usize)>,
}

impl<'py> Placement<'py> {
    pub fn read(items: &Object<'py>) -> PyResult<Self> {
        let (mut rows, mut stray) = (Vec::new(), None);
        for_each("a placement", items, |item| {
            if rows.len() == nqueens::Board::MAX_SIZE as usize {
                return Err(PyValueError::new_err(format!("a placement has at most {} rows", rows.len())));
            }
            let row = fitting("a placement's row", &item)?.unwrap_or_else(|| {
                stray.get_or_insert((item, rows.len()));
                u32::MAX
            });
            push(&mut rows, row)
        })?;
        Ok(Self { rows, stray })
    }
}

/// Rows in the machine's byte order. Unlike `PyByteArray::new`, it raises `MemoryError` and never panics.
pub fn packed<'py>(py: Python<'py>, rows: &[u32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(rows), |bytes| {
        bytes.copy_from_slice(bytemuck::cast_slice(rows));
        Ok(())
    })
}
