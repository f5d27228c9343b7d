//! Stopping a call from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Stops the calls whose [`Options`](crate::Options) hold a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that is not triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the calls, running and later ones. One atomic store, so safe in a signal handler.
    pub fn trigger(&self) {
        self.0.store(true, Relaxed);
    }

    /// Lets later calls run again.
    pub fn reset(&self) {
        self.0.store(false, Relaxed);
    }

    /// Whether it has been triggered since it was made or reset.
    pub fn is_triggered(&self) -> bool {
        self.0.load(Relaxed)
    }
}
