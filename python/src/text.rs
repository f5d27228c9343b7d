//! Boards and placements as text and as pictures.

use nqueens::text::{self, Form, MAX_SVG_PIECES, Notation, Reader};
use nqueens::{Error, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::board::Board;
use crate::error::exception;
use crate::values::{Object, choice, for_each, integer, named, push};

/// The board in a file's content.
#[pyfunction]
pub fn read_board(
    py: Python<'_>,
    content: &[u8],
    form: Option<Object<'_>>,
    one_based: bool,
    per_row: bool,
    ignore_keys: Vec<PyBackedStr>,
) -> PyResult<Board> {
    let form = form.map(|name| choice("form", &name)).transpose()?;
    let notation = Notation::default().one_based(one_based).per_row(per_row);
    let read = || reader(form).notation(notation).ignore_keys(&ignore_keys).board(content);
    py.detach(read).map(Board).map_err(exception)
}

/// A reader whose messages name the keywords of `Board.from_text`.
fn reader(form: Option<Form>) -> Reader<'static> {
    Reader::new().form(form).form_option("`form`").ignore_option("`ignore_keys`")
}

#[pyfunction]
pub fn read_rows(py: Python<'_>, strings: &Object<'_>, form: Option<Object<'_>>) -> PyResult<Board> {
    let form = form.map(|name| choice("form", &name)).transpose()?;
    let mut rows: Vec<PyBackedStr> = Vec::new();
    for_each("a grid", strings, |row| {
        if rows.len() == text::MAX_GRID_SIZE as usize {
            return Err(PyValueError::new_err(format!("a grid has at most {} rows", rows.len())));
        }
        push(&mut rows, row.extract().map_err(|error| named(error, "each row of a grid", "a string", &row))?)
    })?;
    let read = || match text::read_rows(&rows)? {
        // The strings are a grid. Unless the form says so, its marks may still be queens, as in a file.
        grid if form == Some(Form::Grid) || grid.blocked().is_empty() => Ok(grid),
        _ => reader(form).board(rows.iter().flat_map(|row| [&**row, "\n"]).collect::<String>().as_bytes()),
    };
    py.detach(read).map(Board).map_err(exception)
}

/// The row of each column's given queen, or the text of why there is not one in each.
#[pyfunction]
pub fn rows_of_queens<'py>(py: Python<'py>, board: &Board) -> PyResult<Object<'py>> {
    match text::rows_of_queens(&board.0, Notation::default()).map_err(exception)? {
        Ok(rows) => rows.into_pyobject(py),
        Err(fault) => Ok(fault.into_pyobject(py)?.into_any()),
    }
}

/// The queens to show on a board: those of a grid, or a row or `None` for each of the first columns.
fn queens_of(placement: &Object<'_>, size: u32) -> PyResult<Vec<Square>> {
    if let Ok(grid) = placement.cast::<Board>() {
        let grid = &grid.get().0;
        if grid.size() != size {
            let text = format!("the grid has {} rows, but the board has {size}", grid.size());
            return Err(PyValueError::new_err(text));
        }
        return Ok(grid.queens().to_vec());
    }
    let (mut queens, mut columns) = (Vec::new(), 0..size);
    for_each("a placement", placement, |item| {
        let too_long =
            || PyValueError::new_err(format!("a placement has more than the board's {size} columns"));
        let column = columns.next().ok_or_else(too_long)?;
        if item.is_none() {
            return Ok(());
        }
        let row: i64 = integer("a placement's row", &item)?;
        let Some(queen) = Notation::default().square(row, column.into(), size) else {
            let text = format!("the queen at {row},{column} is not on the board; an empty column is None");
            return Err(PyValueError::new_err(text));
        };
        push(&mut queens, queen)
    })?;
    Ok(queens)
}

#[pyfunction]
pub fn grid(py: Python<'_>, board: &Board, placement: &Object<'_>) -> PyResult<String> {
    let queens = queens_of(placement, board.0.size())?;
    py.detach(|| text::grid(&board.0, &queens)).map_err(exception)
}

#[pyfunction]
pub fn svg(py: Python<'_>, board: &Board, placements: &Object<'_>) -> PyResult<String> {
    let (mut drawn, mut pieces) = (Vec::new(), 0);
    for_each("placements", placements, |placement| {
        let queens = queens_of(&placement, board.0.size())?;
        pieces += queens.len().max(1);
        // A listing may be too long to read to its end.
        if pieces > MAX_SVG_PIECES {
            return Err(exception(Error::TooLarge(format!(
                "a picture holds at most {MAX_SVG_PIECES} queens"
            ))));
        }
        push(&mut drawn, queens)
    })?;
    py.detach(|| text::svg_of_squares(&board.0, &drawn)).map_err(exception)
}

#[pyfunction]
pub fn heat_map(size: u32, counts: Vec<u128>) -> PyResult<String> {
    text::heat_map(size, &counts, Notation::default()).map_err(exception)
}
