//! A listing as an iterator of tuples, or in batches.

use std::sync::{Mutex, MutexGuard, TryLockError};

use nqueens::Listing;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::board::Board;
use crate::call::Call;
use crate::error::{exception, is_time_limit, not_an_end};
use crate::values::{Object, packed, wide};

/// The most rows that one step of the search adds, unless one solution has more.
const STEP_ROWS: usize = 1 << 20;
/// The first step's rows. Each step doubles them, so that a short look at a listing costs little.
const FIRST_STEP_ROWS: usize = 1 << 10;

#[pyclass(frozen, subclass, module = "nqueens._native")]
pub struct Cursor {
    call: Py<Call>,
    state: Mutex<State>,
}

/// Solutions wait here until they are handed over, so that an exception loses none.
#[derive(Default)]
struct State {
    /// `None` once it has ended or been closed.
    search: Option<nqueens::Cursor>,
    size: usize,
    step_rows: usize,
    rows: Vec<u32>,
    /// The solutions in `rows` that were handed over, and those after them that were not.
    taken: usize,
    waiting: usize,
}

impl State {
    /// Searches until `wanted` solutions wait, or there are no more.
    fn gather(&mut self, py: Python<'_>, call: &Call, wanted: usize) -> PyResult<()> {
        let size = self.size;
        // A slow reader must not outrun a stop on what is waiting.
        if self.waiting > 0 {
            call.check(py)?;
        }
        while self.waiting < wanted
            && let Some(search) = &mut self.search
        {
            if self.taken > 0 {
                self.rows.copy_within(self.taken * size..(self.taken + self.waiting) * size, 0);
                self.taken = 0;
            }
            let start = self.waiting * size;
            let end = start + self.step_rows.max(size);
            if let Some(more) = end.checked_sub(self.rows.len()) {
                self.rows.try_reserve(more).map_err(exception)?;
                self.rows.resize(end, 0);
            }
            self.step_rows = STEP_ROWS.min(2 * self.step_rows);
            let room = &mut self.rows[start..end];
            match call.run(py, |_| search.fill(room))? {
                0 => self.search = None,
                found => self.waiting += found,
            }
        }
        Ok(())
    }

    /// Hands over the next `count` waiting solutions, if `convert` succeeds.
    fn take<T>(&mut self, count: usize, convert: impl FnOnce(&[u32]) -> PyResult<T>) -> PyResult<Option<T>> {
        if count == 0 {
            *self = Self::default();
            return Ok(None);
        }
        let converted = convert(&self.rows[self.taken * self.size..][..count * self.size])?;
        self.taken += count;
        self.waiting -= count;
        Ok(Some(converted))
    }
}

impl Cursor {
    /// Never waits: the holder may be this thread, in a callback, or one that a fork left behind.
    fn state(&self) -> PyResult<MutexGuard<'_, State>> {
        self.state.try_lock().map_err(|error| {
            PyValueError::new_err(match error {
                TryLockError::WouldBlock => "this iterator is already running",
                TryLockError::Poisoned(_) => "this iterator failed earlier",
            })
        })
    }
}

#[pymethods]
impl Cursor {
    #[new]
    fn new(
        py: Python<'_>,
        board: &Board,
        fundamental: bool,
        skip: &Object<'_>,
        call: Py<Call>,
    ) -> PyResult<Self> {
        let listing = if fundamental { Listing::Fundamental } else { Listing::All };
        let skip = wide("skip", skip)?;
        // With nothing to skip, a stop shows only at the first step.
        let start = |options: &_| nqueens::Cursor::starting_at(&board.0, listing, skip, options);
        let search = if skip == 0 { call.get().run_unchecked(py, start) } else { call.get().run(py, start) }?;
        let size = search.size();
        let state = State { search: Some(search), size, step_rows: FIRST_STEP_ROWS, ..State::default() };
        Ok(Self { call, state: Mutex::new(state) })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let mut state = self.state()?;
        state.gather(py, self.call.get(), 1).map_err(|error| not_an_end(py, error))?;
        let count = state.waiting.min(1);
        state.take(count, |rows| PyTuple::new(py, rows))
    }

    /// The rows of up to `most` solutions, their number and their length, or `None` at the end.
    fn _batch<'py>(
        &self,
        py: Python<'py>,
        most: usize,
    ) -> PyResult<Option<(Bound<'py, PyByteArray>, usize, usize)>> {
        let mut state = self.state()?;
        let had = state.waiting;
        // What this call found in time comes first. The next one raises again.
        if let Err(error) = state.gather(py, self.call.get(), most)
            && (state.waiting == had || !is_time_limit(py, &error))
        {
            return Err(not_an_end(py, error));
        }
        let (count, size) = (state.waiting.min(most), state.size);
        state.take(count, |rows| Ok((packed(py, rows)?, count, size)))
    }

    /// Ends the listing and frees its memory.
    fn close(&self) -> PyResult<()> {
        *self.state()? = State::default();
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.call)
    }
}
