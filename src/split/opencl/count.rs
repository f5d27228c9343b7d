//! Shares strips out among devices.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::device::chosen;
use super::feeder::Feeder;
use super::trial::compare_with_cpu;
use crate::runtime::{Poll, run_workers};
use crate::split::request::{Producer, Requests};
use crate::{Options, Result};

/// Computes every strip, and hands each one's sums over as it finishes, on a thread that serves one device.
pub(crate) fn count(requests: Requests<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
    let mut devices = chosen(options)?;
    devices.truncate(requests.outlines.len());
    let nanos: f64 = requests.outlines.iter().map(|outline| outline.nanos).sum();
    let (next_device, next_strip, finished) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(0.0));
    let work = |poll: Poll<'_>| {
        let Some(found) = devices.get(next_device.fetch_add(1, Relaxed)) else { return Ok(()) };
        let producer = format!("gpu {} (driver {})", found.device.name, found.device.driver);
        // Taken before the program is compiled, so that every device has its part in a short count too.
        let mut first = Some(next_strip.fetch_add(1, Relaxed));
        Feeder::run(found, options.memory_limit as f64 / devices.len() as f64, poll, |feeder| {
            if options.checkpoint.is_some() {
                compare_with_cpu(feeder, found, poll)?;
            }
            loop {
                let (index, start) =
                    (first.take().unwrap_or_else(|| next_strip.fetch_add(1, Relaxed)), Instant::now());
                let Some(outline) = requests.outlines.get(index) else { return Ok(()) };
                let sums = feeder.sums((requests.strip)(index)?)?;
                (requests.done)(index, &sums, Producer { device: &producer, join: None }, start.elapsed())?;
                let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
                *finished += outline.nanos;
                poll.reach(*finished / nanos);
            }
        })
    };
    run_workers(devices.len(), poll, work).map(drop)
}
