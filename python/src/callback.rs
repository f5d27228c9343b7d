//! Calls the user's code, also on a daemon thread while the interpreter exits.
//!
//! Before 3.14, CPython ends such a thread with `pthread_exit` when it next asks for the GIL. That unwinds
//! through Rust's frames, whose destructors need the GIL, and the process aborts. So the thread is parked
//! at the first of them, as later versions park it themselves.

use std::{hint, mem, thread};

use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
type UnwindingCall = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkOnUnwind;

impl Drop for ParkOnUnwind {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

pub fn call<'py>(function: &Py<PyAny>, arguments: Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    // SAFETY: the two types differ only in that the second allows unwinding.
    let call = unsafe { mem::transmute::<Call, UnwindingCall>(PyObject_CallObject) };
    let guard = ParkOnUnwind;
    // SAFETY: the GIL is held and both objects are alive. `black_box` hides PyO3's declaration, from
    // which the optimiser would learn that the call never unwinds.
    let result = unsafe { hint::black_box(call)(function.as_ptr(), arguments.as_ptr()) };
    mem::forget(guard);
    // SAFETY: the result is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(arguments.py(), result) }
}
