//! Calls the user's code, also on a daemon thread while the interpreter exits. `callback.c` says how.
#![allow(unsafe_code, reason = "only C can catch the end of a thread")]

use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

unsafe extern "C" {
    fn nqueens_call_or_sleep(
        call: unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject,
        function: *mut PyObject,
        arguments: *mut PyObject,
    ) -> *mut PyObject;
}

pub fn call<'py>(function: &Py<PyAny>, arguments: Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    // SAFETY: the GIL is held and both objects are alive. The C function returns or sleeps, and never unwinds.
    let result = unsafe { nqueens_call_or_sleep(PyObject_CallObject, function.as_ptr(), arguments.as_ptr()) };
    // SAFETY: the result is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(arguments.py(), result) }
}
