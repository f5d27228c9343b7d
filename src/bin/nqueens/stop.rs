//! Ctrl-C, SIGTERM and the time limit.
//!
//! Each triggers the command's `Cancel`. That cannot wake a thread that waits on a pipe, so a watchdog
//! ends the process if it has not ended by itself soon after, unless it is inside [`Stopper::protect`].
//! From then on, a further signal ends it at once, as when a driver or a file server hangs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use nqueens::{Cancel, Error, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Status};

const TICK: Duration = Duration::from_millis(50);
const GRACE_TICKS: u32 = 10;

#[derive(Clone, Default)]
pub struct Stopper {
    pub cancel: Cancel,
    deadline: Option<Instant>,
    signal: Arc<AtomicUsize>,
    protections: Arc<AtomicUsize>,
    is_overdue: Arc<AtomicBool>,
}

impl Stopper {
    /// `before_exit` runs only if the watchdog ends the process.
    pub fn start(
        time_limit: Option<Duration>,
        before_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let stopper = Self { deadline, ..Self::default() };
        // With a handler, a write past the file-size limit fails by name and does not kill the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let watchdog = stopper.clone();
        // Where no thread can be had, signals keep their default action, which also ends the command.
        if thread::Builder::new().spawn(move || watchdog.watch(before_exit)).is_ok() {
            for signal in [SIGINT, SIGTERM] {
                signal_hook::flag::register_usize(signal, Arc::clone(&stopper.signal), signal as usize)?;
                signal_hook::flag::register_conditional_shutdown(
                    signal,
                    128 + signal,
                    Arc::clone(&stopper.is_overdue),
                )?;
            }
        }
        Ok(stopper)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Runs work that heeds the cancel and may need time to save its state.
    pub fn protect<T>(&self, work: impl FnOnce() -> T) -> T {
        self.protections.fetch_add(1, SeqCst);
        let result = work();
        self.protections.fetch_sub(1, SeqCst);
        result
    }

    /// How to end, if a signal has come.
    pub fn signalled(&self) -> Option<Failure> {
        match self.signal.load(SeqCst) as i32 {
            SIGINT => Some(Failure::new(Status::Interrupted, "stopped: interrupted")),
            SIGTERM => Some(Failure::new(Status::Terminated, "stopped: terminated")),
            _ => None,
        }
    }

    /// How to end, if a signal has come or the time limit has passed.
    pub fn reason(&self) -> Option<Failure> {
        let is_late = self.time_left() == Some(Duration::ZERO);
        self.signalled().or_else(|| is_late.then(|| Error::Stopped(Stop::TimeLimit).into()))
    }

    fn watch(&self, before_exit: impl FnOnce() + Send + 'static) {
        let (mut ticks, mut unprotected_ticks) = (0, 0);
        let failure = loop {
            thread::sleep(TICK);
            let Some(failure) = self.reason() else { continue };
            self.cancel.trigger();
            ticks += 1;
            self.is_overdue.store(ticks > GRACE_TICKS, SeqCst);
            unprotected_ticks = if self.protections.load(SeqCst) == 0 { unprotected_ticks + 1 } else { 0 };
            if unprotected_ticks > GRACE_TICKS {
                break failure;
            }
        };
        let status = failure.status;
        // Standard error may be stuck as well, so another thread tries it.
        let _ = thread::Builder::new().spawn(|| {
            before_exit();
            failure.report()
        });
        thread::sleep(TICK);
        process::exit(status as i32);
    }
}
