//! Whether a call should go on, and how far it has come.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::options::Progress;
use super::platform::Instant;
use crate::{Cancel, Error, Options, Result, Stop};

const REPORT_INTERVAL_MS: u64 = 100;

/// One call's clock, progress and first failure, shared by its threads.
pub(crate) struct Watch {
    start: Instant,
    time_limit: Option<Duration>,
    cancel: Option<Cancel>,
    progress: Option<Progress>,
    failure: OnceLock<Error>,
    /// The bits of an `f64`. Those of non-negative values order as the values do.
    fraction: AtomicU64,
    next_report_ms: AtomicU64,
}

impl Watch {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            start: Instant::now(),
            time_limit: options.time_limit,
            cancel: options.cancel.clone(),
            progress: options.progress.clone(),
            failure: OnceLock::new(),
            fraction: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(REPORT_INTERVAL_MS),
        }
    }

    /// Runs a whole call under a new watch, and reports a fraction of 1 if it succeeds.
    pub(crate) fn run<T>(options: &Options, call: impl FnOnce(Poll<'_>) -> Result<T>) -> Result<T> {
        let watch = Self::new(options);
        watch.worker().check()?;
        let result = call(watch.caller())?;
        watch.report_done();
        Ok(result)
    }

    /// Reports a fraction of 1. Only for the calling thread.
    pub(crate) fn report_done(&self) {
        if let Some(progress) = &self.progress {
            // Nothing is left to stop.
            let _ = progress.0(1.0);
        }
    }

    /// The calling thread's view, which also runs the progress callback.
    pub(crate) fn caller(&self) -> Poll<'_> {
        Poll { watch: self, reports: true, base: 0.0, share: 1.0 }
    }

    /// The view for any thread but the caller's, which reports no progress.
    pub(crate) fn worker(&self) -> Poll<'_> {
        self.caller().for_worker()
    }

    /// Stops every thread of the call. Returns the call's first failure, which may be an earlier one.
    pub(crate) fn fail(&self, error: Error) -> Error {
        self.failure.get_or_init(|| error).clone()
    }
}

/// One thread's view of a [`Watch`], for one part of the call's work.
#[derive(Clone, Copy)]
pub(crate) struct Poll<'a> {
    pub(crate) watch: &'a Watch,
    reports: bool,
    base: f64,
    share: f64,
}

impl Poll<'_> {
    /// Fails once the call should end. Work calls it every few milliseconds; it may read the clock.
    pub(crate) fn check(&self) -> Result<()> {
        let watch = self.watch;
        if let Some(error) = watch.failure.get() {
            return Err(error.clone());
        }
        if watch.cancel.as_ref().is_some_and(Cancel::is_triggered) {
            return Err(watch.fail(Error::Stopped(Stop::Cancelled)));
        }
        if watch.time_limit.is_some_and(|limit| watch.start.elapsed() >= limit) {
            return Err(watch.fail(Error::Stopped(Stop::TimeLimit)));
        }
        if let Some(progress) = watch.progress.as_ref().filter(|_| self.reports) {
            let now = watch.start.elapsed().as_millis() as u64;
            if now >= watch.next_report_ms.load(Relaxed) {
                watch.next_report_ms.store(now + REPORT_INTERVAL_MS, Relaxed);
                if progress.0(f64::from_bits(watch.fraction.load(Relaxed))).is_break() {
                    return Err(watch.fail(Error::Stopped(Stop::Cancelled)));
                }
            }
        }
        Ok(())
    }

    /// Records that `fraction` of this part of the work is done.
    pub(crate) fn reach(&self, fraction: f64) {
        if fraction > 0.0 {
            // 1 is kept for the call's end.
            let whole = (self.base + self.share * fraction.min(1.0)).min(1.0 - f64::EPSILON);
            self.watch.fraction.fetch_max(whole.to_bits(), Relaxed);
        }
    }

    /// The view for a step that takes this part of the work from one fraction to another.
    pub(crate) fn part(self, from: f64, to: f64) -> Self {
        Self { base: self.base + self.share * from, share: self.share * (to - from), ..self }
    }

    /// The view to hand to another thread.
    pub(crate) fn for_worker(self) -> Self {
        Self { reports: false, ..self }
    }
}
