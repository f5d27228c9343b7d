//! The progress bar on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Quicker work shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const STEPS: u64 = 10_000;

/// The one bar of a command. Its clones share it.
#[derive(Clone)]
pub struct Progress {
    is_wanted: bool,
    task: Arc<Mutex<Option<Task>>>,
}

struct Task {
    label: String,
    start: Instant,
    /// The first report. A resumed count starts part of the way, which says nothing of its speed.
    origin: Option<(Instant, f64)>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_wanted: !is_quiet && io::stderr().is_terminal(), task: Arc::default() }
    }

    fn task(&self) -> MutexGuard<'_, Option<Task>> {
        self.task.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self, label: &str) {
        self.end();
        if self.is_wanted {
            *self.task() = Some(Task { label: label.into(), start: Instant::now(), origin: None, bar: None });
        }
    }

    pub fn end(&self) {
        if let Some(Task { bar: Some(bar), .. }) = self.task().take() {
            bar.finish_and_clear();
        }
    }

    pub fn report(&self, fraction: f64) {
        let mut task = self.task();
        let Some(task) = task.as_mut() else { return };
        if fraction > 0.0 {
            task.origin.get_or_insert((Instant::now(), fraction));
        }
        if task.start.elapsed() < DELAY {
            return;
        }
        let remaining = task.origin.and_then(|(then, before)| {
            Duration::try_from_secs_f64(then.elapsed().as_secs_f64() * (1.0 - fraction) / (fraction - before))
                .ok()
        });
        let message =
            remaining.map_or("estimating the time".into(), |time| format!("{} left", HumanDuration(time)));
        let position = (fraction * STEPS as f64) as u64;
        let bar = task.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent:>3}% {msg:<19}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            ProgressBar::new(STEPS).with_style(style).with_prefix(task.label.clone()).with_position(position)
        });
        bar.set_message(message);
        bar.set_position(position);
    }

    /// Takes the bar off the screen while `write` uses it.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let bar = self.task().as_ref().and_then(|task| task.bar.clone());
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
