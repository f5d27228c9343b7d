//! Shares strips out among devices, and among each device's workers.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::device::{Found, chosen, join, spawn_for_driver};
use super::queue::Program;
use super::room::Headroom;
use super::trial::compare_with_cpu;
use super::worker::Worker;
use crate::runtime::{Instant, Poll, StopOnPanic, run_workers};
use crate::split::{Producer, Requests, cpu, lattice::TAIL, tile::Width};
use crate::{Error, JoinKind, Options, Result};

/// Computes every strip, and hands each one's sums over as it finishes, on a thread that serves one device.
pub(crate) fn count(requests: Requests<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
    if options.join == JoinKind::Tables {
        return Err(Error::Unsupported("the GPU back end has no table join, only the list join".into()));
    }
    let (mut devices, strips) = (chosen(options)?, requests.outlines.len());
    devices.truncate(strips);
    // Each device starts with the strip of its own number, so that it has its part in a short count too.
    let (next_device, next_strip) = (AtomicUsize::new(0), AtomicUsize::new(devices.len()));
    let serve = |found: &Found, first: usize, outbox: Sender<(usize, Vec<u128>, Duration)>, poll: Poll| {
        let (program, host) = (Program::new(found)?, options.memory_left() as f64 / devices.len() as f64);
        compare_with_cpu(&program, poll)?;
        // A card with its own memory has two workers, so that it runs one's kernels while the other prepares its own.
        let workers = if found.shares_host_memory { 1 } else { strips.min(2) };
        let work = |first: Option<usize>| {
            let _stop = StopOnPanic(poll);
            let mut worker = Worker::new(&program, Headroom::new(found, host, workers), poll)?;
            let later = std::iter::repeat_with(|| next_strip.fetch_add(1, Relaxed));
            for index in first.into_iter().chain(later).take_while(|&index| index < strips) {
                let (start, strip) = (Instant::now(), (requests.strip)(index)?);
                // Only the smallest boards have a colour with too few queens for a key, and so no lists to join.
                let has_keys = strip.queens.iter().all(|queens| queens[0] >= TAIL);
                let sums =
                    if has_keys { worker.sums(strip, Width::Short) } else { cpu::sums_of(strip, poll) };
                // Nobody listens only once the call has failed.
                let _ = outbox.send((index, sums?, start.elapsed() / workers as u32));
            }
            Ok(())
        };
        let work = |first| work(first).map_err(|error| poll.watch.fail(error));
        thread::scope(|scope| {
            let second = (workers > 1).then(|| spawn_for_driver(scope, || work(None))).transpose()?;
            work(Some(first)).and(second.map_or(Ok(()), join))
        })
    };
    let (all, micros) = (requests.outlines.iter().map(|own| own.nanos).sum::<f64>(), AtomicU64::new(0));
    let collect = |poll: Poll<'_>| {
        let (number, (outbox, inbox)) = (next_device.fetch_add(1, Relaxed), mpsc::channel());
        let (Some(found), worker) = (devices.get(number), poll.for_worker()) else { return Ok(()) };
        let device = &format!("gpu {} (driver {})", found.device.name, found.device.driver);
        thread::scope(|scope| {
            let _stop = StopOnPanic(poll);
            let server = spawn_for_driver(scope, move || serve(found, number, outbox, worker))?;
            loop {
                // This reports progress. A stop reaches the workers through the watch, and what they finish is kept.
                let _ = poll.check();
                let (index, sums, time) = match inbox.recv_timeout(Duration::from_millis(20)) {
                    Ok(finished) => finished,
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => return join(server),
                };
                let producer = Producer { device, join: Some(JoinKind::Lists.name()) };
                (requests.done)(index, &sums, producer, time).map_err(|error| poll.watch.fail(error))?;
                let own = (requests.outlines[index].nanos / 1e3) as u64;
                poll.reach((micros.fetch_add(own, Relaxed) + own) as f64 * 1e3 / all);
            }
        })
    };
    run_workers(devices.len(), poll, collect).map(drop)
}
