//! A board that never changes, so that calls can share it without the GIL.

use nqueens::{Diagonal, Square};
use pyo3::prelude::*;

use crate::error::exception;
use crate::values::{Object, for_each, integer, square};

#[pyclass(frozen, module = "nqueens._native")]
pub struct Board(pub nqueens::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(
        n: &Object<'_>,
        queens: &Object<'_>,
        blocked: &Object<'_>,
        sums: &Object<'_>,
        differences: &Object<'_>,
    ) -> PyResult<Self> {
        let mut board = nqueens::Board::new(integer("n", n)?).map_err(exception)?;
        let (give, block) = (nqueens::Board::add_queen as fn(&mut _, _, _) -> _, nqueens::Board::block);
        for (name, squares, add) in [("queens", queens, give), ("blocked", blocked, block)] {
            for_each(name, squares, |pair| {
                let (row, column) = square(name, &pair)?;
                add(&mut board, row, column).map_err(exception)
            })?;
        }
        for (name, numbers, diagonal) in [
            ("excluded_sums", sums, Diagonal::Sum as fn(_) -> _),
            ("excluded_differences", differences, Diagonal::Difference),
        ] {
            for_each(name, numbers, |number| {
                board.exclude(diagonal(integer("an excluded diagonal", &number)?)).map_err(exception)
            })?;
        }
        Ok(Self(board))
    }

    #[getter]
    fn n(&self) -> u32 {
        self.0.size()
    }

    #[getter]
    fn queens(&self) -> PyResult<Vec<(u32, u32)>> {
        gather(self.0.queens(), pair)
    }

    #[getter]
    fn blocked(&self) -> PyResult<Vec<(u32, u32)>> {
        gather(self.0.blocked(), pair)
    }

    #[getter]
    fn sums(&self) -> PyResult<Vec<i64>> {
        gather(self.0.excluded(), |diagonal| match diagonal {
            Diagonal::Sum(sum) => Some(sum),
            Diagonal::Difference(_) => None,
        })
    }

    #[getter]
    fn differences(&self) -> PyResult<Vec<i64>> {
        gather(self.0.excluded(), |diagonal| match diagonal {
            Diagonal::Sum(_) => None,
            Diagonal::Difference(difference) => Some(difference),
        })
    }
}

fn pair(square: Square) -> Option<(u32, u32)> {
    Some((square.row, square.column))
}

fn gather<T: Copy, U>(items: &[T], pick: fn(T) -> Option<U>) -> PyResult<Vec<U>> {
    let mut picked = Vec::new();
    picked.try_reserve_exact(items.len()).map_err(exception)?;
    picked.extend(items.iter().copied().filter_map(pick));
    Ok(picked)
}
