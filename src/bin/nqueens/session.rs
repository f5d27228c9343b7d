//! What every subcommand runs with: the shared flags, the stop signals, the progress bar and the output.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use nqueens::Options;
use serde_json::Value;

use crate::failure::{Failure, Outcome, Status, say};
use crate::flags::Shared;
use crate::output::Stdout;
use crate::progress::Progress;
use crate::stop::Stopper;

#[derive(Clone)]
pub struct Session {
    pub flags: Shared,
    pub progress: Progress,
    pub stopper: Stopper,
    /// The library's notices so far. Each count of a range would repeat those of the first.
    noticed: Arc<Mutex<HashSet<String>>>,
}

impl Session {
    pub fn start(flags: Shared) -> Outcome<Self> {
        flags.validate()?;
        let progress = Progress::new(flags.quiet);
        let bar = progress.clone();
        let stopper = Stopper::start(flags.time_limit, move || bar.end());
        let stopper =
            stopper.map_err(|error| Failure::error(format!("cannot watch for signals: {error}")))?;
        Ok(Self { flags, progress, stopper, noticed: Arc::default() })
    }

    /// Default options that stop with the command. The time limit covers all its calls together.
    pub fn stoppable(&self) -> Options {
        let options = Options::new().cancel(self.stopper.cancel.clone());
        match self.stopper.time_left() {
            Some(left) => options.time_limit(left),
            None => options,
        }
    }

    /// The options that the flags ask for, for a call that starts now.
    pub fn options(&self) -> Options {
        let (options, progress) = (self.flags.apply(self.stoppable()), self.progress.clone());
        if self.flags.quiet {
            return options;
        }
        let noticed = self.noticed.clone();
        options.notices(move |notice| {
            if noticed.lock().is_ok_and(|mut noticed| noticed.insert(notice.into())) {
                progress.suspend(|| say(notice));
            }
        })
    }

    /// Runs a library call under a progress bar. After a stop, the call gets the time that it needs to
    /// save its work, so it must not wait on a pipe.
    pub fn compute<T>(
        &self,
        label: &str,
        call: impl FnOnce(Options) -> nqueens::Result<T>,
    ) -> nqueens::Result<T> {
        self.with_progress(label, |options| self.stopper.protect(|| call(options)))
    }

    /// Runs a call under a progress bar, with no time to save its work after a stop. So it may wait on a pipe.
    pub fn with_progress<T>(&self, label: &str, call: impl FnOnce(Options) -> T) -> T {
        let progress = self.progress.clone();
        let options = self.options().progress(move |fraction| {
            progress.report(fraction);
            ControlFlow::Continue(())
        });
        self.progress.begin(label);
        let result = call(options);
        self.progress.end();
        result
    }

    pub fn stdout(&self) -> Stdout {
        Stdout::new(self.progress.clone())
    }

    /// Writes part of the result, at once.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Outcome<()> {
        self.stdout().write_all(text.as_ref()).map_err(Failure::from_output)
    }

    /// Writes a line of the result, at once.
    pub fn print_line(&self, line: impl Display) -> Outcome<()> {
        self.print(format!("{line}\n"))
    }

    /// Writes a result as JSON, on one line.
    pub fn print_json(&self, value: Value) -> Outcome<()> {
        self.print_line(value)
    }

    /// Writes a remark to standard error, unless `--quiet` is given.
    pub fn notice(&self, message: impl Display) {
        if !self.flags.quiet {
            self.progress.suspend(|| say(message));
        }
    }

    /// The command's last word. A signal comes first: Ctrl-C also cuts the pipes that the command uses.
    pub fn end(&self, outcome: Outcome) -> Outcome {
        self.progress.end();
        let stop = match &outcome {
            // The library knows only that it was cancelled.
            Err(failure) if failure.status == Status::Unfinished => self.stopper.reason(),
            _ => self.stopper.signalled(),
        };
        stop.map_or(outcome, Err)
    }
}
