//! The library's errors as Python exceptions.

use nqueens::{Error, Stop};
use pyo3::exceptions::{
    PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyStopIteration, PyValueError,
};
use pyo3::prelude::*;

mod own {
    use pyo3::import_exception;

    import_exception!(nqueens._errors, CancelledError);
    import_exception!(nqueens._errors, DeviceError);
    import_exception!(nqueens._errors, Error);
    import_exception!(nqueens._errors, JournalError);
    import_exception!(nqueens._errors, MismatchError);
    import_exception!(nqueens._errors, NoDeviceError);
    import_exception!(nqueens._errors, TimeLimitError);
    import_exception!(nqueens._errors, UnsupportedError);
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let text = error.to_string();
    match error {
        Error::Stopped(Stop::TimeLimit) => own::TimeLimitError::new_err(text),
        Error::Stopped(Stop::Cancelled) => own::CancelledError::new_err(text),
        Error::InvalidArgument(_) | Error::OffBoard(_) | Error::TooLarge(_) => PyValueError::new_err(text),
        Error::Overflow => PyOverflowError::new_err(text),
        Error::OutOfMemory(_) => PyMemoryError::new_err(text),
        Error::Io(_) => PyOSError::new_err(text),
        Error::Unsupported(_) => own::UnsupportedError::new_err(text),
        Error::NoDevice(_) => own::NoDeviceError::new_err(text),
        Error::Device(_) => own::DeviceError::new_err(text),
        Error::Journal(_) => own::JournalError::new_err(text),
        Error::Mismatch(_) => own::MismatchError::new_err(text),
        _ => own::Error::new_err(text),
    }
}

pub fn is_time_limit(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<own::TimeLimitError>(py)
}

/// A callback's `StopIteration` would pass for the end of a listing. Generators do the same with it.
pub fn not_an_end(py: Python<'_>, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyStopIteration>(py) {
        return error;
    }
    let outer = PyRuntimeError::new_err("a callback raised StopIteration");
    outer.set_cause(py, Some(error));
    outer
}
