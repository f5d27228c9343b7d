//! `nqueens._native`, the private half of the Python package. `nqueens/_native.pyi` has its types.

mod board;
mod call;
mod callback;
mod cursor;
mod error;
mod operations;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::Board,
        call::Call,
        cursor::Cursor,
        operations::{check, count, count_fundamental, devices, find, svg},
    };

    #[pymodule_export]
    const VERSION: &str = nqueens::VERSION;
}
