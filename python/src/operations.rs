//! The operations that end in one call.

use std::ops::ControlFlow;

use nqueens::{Error, Fundamental, Square, Violation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use crate::board::Board;
use crate::call::Call;
use crate::error::exception;
use crate::values::{Object, Placement, packed, push, wide};

#[pyfunction]
pub fn count(py: Python<'_>, board: &Board, call: &Call) -> PyResult<u128> {
    call.run(py, |options| nqueens::count(&board.0, options))
}

/// The total, and the fundamental, half-turn and quarter-turn counts.
pub type Classes = (u128, u128, u128, u128);

pub fn classes(counts: Fundamental) -> Classes {
    (counts.total, counts.fundamental, counts.half_turn, counts.quarter_turn)
}

#[pyfunction]
pub fn count_fundamental(py: Python<'_>, board: &Board, call: &Call) -> PyResult<Classes> {
    call.run(py, |options| nqueens::count_fundamental(&board.0, options)).map(classes)
}

#[pyfunction]
pub fn count_symmetric(py: Python<'_>, board: &Board, call: &Call) -> PyResult<(u128, u128)> {
    let counts = call.run(py, |options| nqueens::count_symmetric(&board.0, options))?;
    Ok((counts.half_turn, counts.quarter_turn))
}

/// The total, and each row's counts.
#[pyfunction]
pub fn count_per_square<'py>(
    py: Python<'py>,
    board: &Board,
    call: &Call,
) -> PyResult<(u128, Vec<Bound<'py, PyTuple>>)> {
    let (total, counts) = call.run(py, |options| {
        let counts = nqueens::count_per_square(&board.0, options)?;
        Ok((counts.total(), counts.to_vec()?))
    })?;
    let mut rows = Vec::new();
    for row in counts.chunks(board.0.size().max(1) as usize) {
        py.check_signals()?;
        push(&mut rows, PyTuple::new(py, row)?)?;
    }
    Ok((total, rows))
}

#[pyfunction]
pub fn find<'py>(
    py: Python<'py>,
    board: &Board,
    seed: Option<Object<'py>>,
    call: &Call,
) -> PyResult<Option<Bound<'py, PyByteArray>>> {
    let seed = seed.map(|seed| wide("seed", &seed)).transpose()?;
    let found = call.run(py, |options| match seed {
        Some(seed) => nqueens::find_seeded(&board.0, seed, options),
        None => nqueens::find(&board.0, options),
    })?;
    found.map(|rows| packed(py, &rows)).transpose()
}

/// The rows of the solutions, end to end, and how many solutions they are.
#[pyfunction]
pub fn sample<'py>(
    board: &Board,
    count: &Object<'py>,
    seed: &Object<'py>,
    call: &Call,
) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
    let (py, count, seed) = (count.py(), wide::<usize>("count", count)?, wide("seed", seed)?);
    let (mut all, mut drawn) = (Vec::new(), 0);
    // Beforehand, so that a sample too large to hold costs no count.
    all.try_reserve_exact(count.saturating_mul(board.0.size().max(1) as usize)).map_err(exception)?;
    call.run(py, |options| {
        nqueens::sample(&board.0, count as u64, seed, options, |rows| {
            all.extend_from_slice(rows);
            drawn += 1;
            ControlFlow::Continue(())
        })
    })?;
    Ok((packed(py, &all)?, drawn))
}

/// `board_of` is as for [`check`].
#[pyfunction]
pub fn position(placement: &Object<'_>, board_of: &Object<'_>, call: &Call) -> PyResult<u128> {
    let Placement { rows, stray } = Placement::read(placement)?;
    if let Some((row, column)) = stray {
        return Err(PyValueError::new_err(off_board(&row, column)));
    }
    let board = board_of.call1((rows.len(),))?.cast_into::<Board>()?;
    let board = board.get();
    call.run(placement.py(), |options| nqueens::position(&board.0, &rows, options))
}

fn off_board(row: &Object<'_>, column: usize) -> String {
    format!("the queen at {row},{column} is off the board")
}

/// A violation's kind, squares and text.
type Fault<'py> = (&'static str, Vec<(Object<'py>, u32)>, String);

/// `board_of` gives the board for a placement's length, which is known only once an iterator has ended.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    placement: &Object<'py>,
    board_of: &Object<'py>,
) -> PyResult<Option<Fault<'py>>> {
    let Placement { rows, stray } = Placement::read(placement)?;
    let board = board_of.call1((rows.len(),))?.cast_into::<Board>()?;
    let board = board.get();
    let Some(violation) = py.detach(|| nqueens::check(&board.0, &rows)).map_err(exception)? else {
        return Ok(None);
    };
    let (kind, squares) = match violation {
        Violation::WrongLength(_) => ("wrong_length", vec![]),
        Violation::OffBoard(queen @ Square { column, .. }) => match stray {
            Some((row, at)) if at == column as usize => {
                let text = off_board(&row, at);
                return Ok(Some(("off_board", vec![(row, column)], text)));
            }
            _ => ("off_board", vec![queen]),
        },
        Violation::SameRow(first, second) => ("same_row", vec![first, second]),
        Violation::SameDiagonal(first, second, _) => ("same_diagonal", vec![first, second]),
        Violation::MissingQueen(square) => ("missing_queen", vec![square]),
        Violation::Blocked(queen) => ("blocked", vec![queen]),
        Violation::Excluded(queen, _) => ("excluded", vec![queen]),
        _ => ("other", vec![]),
    };
    let pair = |square: Square| Ok((square.row.into_pyobject(py)?.into_any(), square.column));
    Ok(Some((kind, squares.into_iter().map(pair).collect::<PyResult<_>>()?, violation.to_string())))
}

/// A device's index, kind, name, platform, driver and memory, and why it cannot count.
type Device = (u32, &'static str, String, String, String, u64, Option<String>);

#[pyfunction]
pub fn devices(py: Python<'_>) -> PyResult<Vec<Device>> {
    let fields = |device: nqueens::Device| {
        (
            device.index,
            device.kind.name(),
            device.name,
            device.platform,
            device.driver,
            device.memory,
            device.unusable,
        )
    };
    match py.detach(nqueens::devices) {
        Ok(devices) => Ok(devices.into_iter().map(fields).collect()),
        Err(Error::NoDevice(_)) => Ok(Vec::new()),
        Err(error) => Err(exception(error)),
    }
}
