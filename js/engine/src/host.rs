//! What goes back to the worker besides results: progress and errors.

use std::cell::OnceCell;
use std::ops::ControlFlow::Continue;

use js_sys::Function;
use nqueens::{Error, Options};
use wasm_bindgen::prelude::*;

thread_local! {
    static REPORT: OnceCell<Function> = const { OnceCell::new() };
}

/// Has every later call `report` its progress, and turns a panic into an exception with its message.
#[wasm_bindgen]
pub fn connect(#[wasm_bindgen(unchecked_param_type = "(fraction: number) => void")] report: Function) {
    REPORT.with(|cell| drop(cell.set(report)));
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("a bug in nqueens: {panic}"))));
}

pub fn options() -> Options {
    Options::new().threads(1).progress(|fraction| {
        REPORT.with(|cell| drop(cell.get().map(|report| report.call1(&JsValue::NULL, &fraction.into()))));
        Continue(())
    })
}

/// An error that JavaScript will throw. Its name is that of one of the classes in `errors.ts`.
pub struct Exception(js_sys::Error);

pub type Result<T> = std::result::Result<T, Exception>;

impl Exception {
    fn new(name: &str, error: &Error) -> Self {
        let exception = js_sys::Error::new(&error.to_string());
        exception.set_name(name);
        Self(exception)
    }

    /// The same as `from`, for an error of a reader of text.
    pub fn from_reader(error: Error) -> Self {
        if matches!(error, Error::InvalidArgument(_)) {
            Self::new("SyntaxError", &error)
        } else {
            error.into()
        }
    }
}

impl From<Error> for Exception {
    fn from(error: Error) -> Self {
        let name = match error {
            Error::InvalidArgument(_) | Error::OffBoard(_) | Error::TooLarge(_) | Error::Overflow => {
                "RangeError"
            }
            Error::OutOfMemory(_) => "OutOfMemoryError",
            _ => "Error",
        };
        Self::new(name, &error)
    }
}

impl From<Exception> for JsValue {
    fn from(exception: Exception) -> Self {
        exception.0.into()
    }
}
