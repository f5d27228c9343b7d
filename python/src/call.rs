//! Runs the library without the GIL, and lets Python stop it.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nqueens::{Error, Options, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::callback;
use crate::error::exception;
use crate::values::{Object, choice, for_each, integer, named, out_of_range, wrong_type};

/// The options of one operation. Its time limit runs from when it is made.
#[pyclass(frozen, module = "nqueens._native")]
pub struct Call {
    options: Options,
    hooks: Arc<Hooks>,
}

struct Hooks {
    progress: Option<Py<PyAny>>,
    is_cancelled: Option<Py<PyAny>>,
    log: Py<PyAny>,
    /// Notices come on any thread, and wait here for the calling one.
    notices: Mutex<Vec<String>>,
    deadline: Option<Instant>,
    /// Why the library was told to stop. It knows only that it was cancelled.
    raised: Mutex<Option<PyErr>>,
}

impl Hooks {
    /// Python runs signal handlers only when asked, and only on its main thread.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(is_cancelled) = &self.is_cancelled
            && callback::call(is_cancelled, PyTuple::empty(py))?.is_truthy()?
        {
            return Err(exception(Error::Stopped(Stop::Cancelled)));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(exception(Error::Stopped(Stop::TimeLimit)));
        }
        Ok(())
    }

    fn tick(&self, py: Python<'_>, fraction: f64) -> PyResult<()> {
        self.log_notices(py)?;
        // Finished work is not thrown away.
        if fraction < 1.0 {
            self.check(py)?;
        }
        if let Some(progress) = &self.progress {
            callback::call(progress, PyTuple::new(py, [fraction])?)?;
        }
        Ok(())
    }

    fn report(&self, fraction: f64) -> ControlFlow<()> {
        if self.raised().is_some() {
            return ControlFlow::Break(());
        }
        match Python::try_attach(|py| self.tick(py, fraction)) {
            Some(Ok(())) => return ControlFlow::Continue(()),
            Some(Err(error)) => *self.raised() = Some(error),
            // The interpreter is shutting down under a daemon thread.
            None => {}
        }
        ControlFlow::Break(())
    }

    fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        let notices = std::mem::take(&mut *self.notices());
        notices.iter().try_for_each(|notice| callback::call(&self.log, PyTuple::new(py, [notice])?).map(drop))
    }

    fn notices(&self) -> MutexGuard<'_, Vec<String>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn raised(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Call {
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> nqueens::Result<T> + Send,
    ) -> PyResult<T> {
        self.check(py)?;
        self.run_unchecked(py, work)
    }

    /// As [`Call::run`], for one of several steps, which takes this `part` of the progress.
    pub fn run_part<T: Send>(
        &self,
        py: Python<'_>,
        part: Range<f64>,
        work: impl FnOnce(&Options) -> nqueens::Result<T> + Send,
    ) -> PyResult<T> {
        let hooks = Arc::clone(&self.hooks);
        let report = move |fraction| hooks.report(part.start + (part.end - part.start) * fraction);
        self.run(py, |options| work(&options.clone().progress(report)))
    }

    /// As [`Call::run`], but it starts even if the call has been stopped already.
    pub fn run_unchecked<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> nqueens::Result<T> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| work(&self.options));
        // The last report can raise too, and the library's result does not show it.
        let raised = self.hooks.raised().take();
        self.hooks.log_notices(py)?;
        raised.map_or_else(|| result.map_err(exception), Err)
    }

    /// Keeps a notice for the next step to log.
    pub fn notify(&self, notice: &str) {
        self.hooks.notices().push(notice.to_owned());
    }

    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.hooks.check(py)
    }
}

#[pymethods]
impl Call {
    #[new]
    #[pyo3(signature = (
        *, method, time_limit, memory_limit, progress, cancel, log, threads, checkpoint, backend, devices, plan,
        join
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        method: Object<'_>,
        time_limit: Option<Object<'_>>,
        memory_limit: Option<Object<'_>>,
        progress: Option<Object<'_>>,
        cancel: Option<Object<'_>>,
        log: Py<PyAny>,
        threads: Option<Object<'_>>,
        checkpoint: Option<PathBuf>,
        backend: Option<Object<'_>>,
        devices: Option<Object<'_>>,
        plan: Option<Object<'_>>,
        join: Object<'_>,
    ) -> PyResult<Self> {
        let mut options = Options::new().method(choice("method", &method)?).join(choice("join", &join)?);
        if let Some(threads) = threads {
            options = options.threads(integer("threads", &threads)?);
        }
        if let Some(bytes) = memory_limit {
            options = options.memory_limit(integer("memory_limit", &bytes)?);
        }
        if let Some(path) = checkpoint {
            options = options.checkpoint(path);
        }
        if let Some(version) = plan {
            options = options.plan(integer("plan", &version)?);
        }
        options = with_processors(options, backend, devices)?;

        let limit = time_limit.as_ref().map(duration).transpose()?.flatten();
        if let Some(limit) = limit {
            options = options.time_limit(limit);
        }
        if let Some(progress) = progress.as_ref().filter(|progress| !progress.is_callable()) {
            return Err(wrong_type("progress", "callable", progress));
        }
        let is_set = |event: Object<'_>| {
            let method = event.getattr_opt("is_set")?.map(Bound::unbind);
            method.ok_or_else(|| wrong_type("cancel", "an event with is_set()", &event))
        };
        let hooks = Arc::new(Hooks {
            progress: progress.map(Bound::unbind),
            is_cancelled: cancel.map(is_set).transpose()?,
            log,
            notices: Mutex::default(),
            deadline: limit.and_then(|limit| Instant::now().checked_add(limit)),
            raised: Mutex::new(None),
        });
        // Weak, so that this object alone owns the callables, as it tells the garbage collector.
        let weak = Arc::downgrade(&hooks);
        let report =
            move |fraction| weak.upgrade().map_or(ControlFlow::Break(()), |hooks| hooks.report(fraction));
        let weak = Arc::downgrade(&hooks);
        let keep = move |notice: &str| {
            if let Some(hooks) = weak.upgrade() {
                hooks.notices().push(notice.to_owned());
            }
        };
        Ok(Self { options: options.progress(report).notices(keep), hooks })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.hooks.progress)?;
        visit.call(&self.hooks.log)?;
        visit.call(&self.hooks.is_cancelled)
    }
}

/// `None` for a limit too far off to hold, such as infinity.
fn duration(value: &Object<'_>) -> PyResult<Option<Duration>> {
    let seconds: f64 =
        value.extract().map_err(|error| named(error, "time_limit", "seconds or a timedelta", value))?;
    if seconds.is_nan() || seconds < 0.0 {
        return Err(out_of_range("time_limit", value));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

fn with_processors(
    mut options: Options,
    backend: Option<Object<'_>>,
    devices: Option<Object<'_>>,
) -> PyResult<Options> {
    let backend = backend.map(|name| choice("backend", &name)).transpose()?;
    let Some(devices) = devices else { return Ok(options.backend(backend.unwrap_or_default())) };
    if backend.is_some_and(|backend| backend != nqueens::Backend::Gpu) {
        return Err(PyValueError::new_err("devices serve only the gpu back end"));
    }
    let mut is_empty = true;
    for_each("devices", &devices, |index| {
        options = std::mem::take(&mut options).device(integer("a device's index", &index)?);
        is_empty = false;
        Ok(())
    })?;
    if is_empty { Err(PyValueError::new_err("devices names no device")) } else { Ok(options) }
}
