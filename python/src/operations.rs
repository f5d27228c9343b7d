//! The operations that end in one call.

use nqueens::{Error, Square, Violation};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::Board;
use crate::call::Call;
use crate::error::exception;
use crate::values::{Object, Placement, for_each, packed};

#[pyfunction]
pub fn count(py: Python<'_>, board: &Board, call: &Call) -> PyResult<u128> {
    call.run(py, |options| nqueens::count(&board.0, options))
}

#[pyfunction]
pub fn count_fundamental(py: Python<'_>, board: &Board, call: &Call) -> PyResult<(u128, u128, u128, u128)> {
    let counts = call.run(py, |options| nqueens::count_fundamental(&board.0, options))?;
    Ok((counts.total, counts.fundamental, counts.half_turn, counts.quarter_turn))
}

#[pyfunction]
pub fn find<'py>(py: Python<'py>, board: &Board, call: &Call) -> PyResult<Option<Bound<'py, PyByteArray>>> {
    call.run(py, |options| nqueens::find(&board.0, options))?.map(|rows| packed(py, &rows)).transpose()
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
                let text = format!("the queen at {row},{column} is off the board");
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

#[pyfunction]
pub fn svg(py: Python<'_>, board: &Board, placements: &Object<'_>) -> PyResult<String> {
    let (mut drawn, mut pieces) = (Vec::new(), 0);
    for_each("placements", placements, |placement| {
        let rows = Placement::read(&placement)?.rows;
        pieces += rows.len().max(1);
        // A listing may be too long to read to its end.
        if pieces > nqueens::text::MAX_SVG_PIECES {
            let most = nqueens::text::MAX_SVG_PIECES;
            return Err(exception(Error::TooLarge(format!("a picture holds at most {most} queens"))));
        }
        drawn.try_reserve(1).map_err(exception)?;
        drawn.push(rows);
        Ok(())
    })?;
    py.detach(|| nqueens::text::svg(&board.0, &drawn)).map_err(exception)
}

/// A device's index, kind, name, platform, driver and memory.
type Device = (u32, &'static str, String, String, String, u64);

#[pyfunction]
pub fn devices(py: Python<'_>) -> PyResult<Vec<Device>> {
    let fields = |device: nqueens::Device| {
        (device.index, device.kind.name(), device.name, device.platform, device.driver, device.memory)
    };
    match py.detach(nqueens::devices) {
        Ok(devices) => Ok(devices.into_iter().map(fields).collect()),
        Err(Error::NoDevice(_)) => Ok(Vec::new()),
        Err(error) => Err(exception(error)),
    }
}
