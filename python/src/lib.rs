//! `nqueens._native`, the private half of the Python package. `nqueens/_native.pyi` has its types.

mod board;
mod call;
mod callback;
mod cursor;
mod error;
mod operations;
mod plan;
mod text;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::Board,
        call::Call,
        cursor::Cursor,
        operations::{
            check, count, count_fundamental, count_per_square, count_symmetric, devices, find, position,
            sample,
        },
        plan::{Merged, Plan, merge},
        text::{grid, heat_map, read_board, read_rows, rows_of_queens, svg},
    };

    #[pymodule_export]
    const VERSION: &str = nqueens::VERSION;
    #[pymodule_export]
    const MAX_GRID_SIZE: u32 = nqueens::text::MAX_GRID_SIZE;
    #[pymodule_export]
    const MAX_HEAT_MAP_SIZE: u32 = nqueens::text::MAX_HEAT_MAP_SIZE;
}
