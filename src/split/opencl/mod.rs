//! The colour split on OpenCL devices. `docs/gpu.md` has the design, its words and its proofs.

mod ahead;
mod bound;
mod device;
mod engine;
mod job;
mod launcher;
mod opencl;
mod pace;
mod pass;
mod placements;
mod schedule;
mod shape;
mod shares;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

pub use device::{Device, DeviceKind, devices};

use self::device::{Found, join, spawn_for_driver};
use self::schedule::Units;
use self::worker::Worker;
use super::UnitDone;
use crate::Plan;
use crate::runtime::{Poll, StopOnPanic, thread_count};
use crate::{Error, Options, Result};

/// The column sets in a table's row, the placements in each of them, and the labels of a work-group.
const LANES: usize = 64;
const SLOTS: usize = 16;
const TILE: usize = 64;

/// Why a device's work ended early.
#[derive(Debug)]
enum Fault {
    Fatal(Error),
    /// There were more placements than the room that their estimate got them.
    Outgrown,
    /// A 16-bit counter may have overflowed.
    CounterFull,
    /// The device refused memory.
    DeviceFull(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// Counts `units`, which must rise, and hands each one's subtotal to `done`.
pub(crate) fn count_units(
    plan: &Plan,
    units: &[u64],
    options: &Options,
    poll: Poll<'_>,
    done: UnitDone<'_>,
) -> Result<()> {
    let devices = device::chosen(options)?;
    if let Some(found) = devices.iter().find(|found| !found.is_little_endian) {
        return Err(Error::Unsupported(format!("{} is big-endian", found.label())));
    }
    let devices = &devices[..devices.len().min(units.len())];
    let total_cost = plan.total_cost(units, poll)?;

    let (units, finished_cost) = (Units::new(plan, units)?, Mutex::new(0.0));
    let work_on = |found: &Found| {
        let poll = poll.for_worker();
        let _stop = StopOnPanic(poll);
        let producer = format!("gpu {} (driver {})", found.device.name, found.device.driver);
        let last = std::cell::Cell::new(std::time::Instant::now());
        let done = |place: usize, subtotal: u128| {
            done(
                units.numbers[place],
                subtotal,
                &producer,
                last.replace(std::time::Instant::now()).elapsed(),
            )?;
            let mut finished_cost = finished_cost.lock().unwrap_or_else(PoisonError::into_inner);
            *finished_cost += plan.cost(units.numbers[place]);
            poll.reach(*finished_cost / total_cost);
            Ok(())
        };
        let host =
            (thread_count(options).div_ceil(devices.len()), options.memory_limit / devices.len() as u64);
        Worker::new(found, &units, &done, host, poll).run().map_err(|error| poll.watch.fail(error))
    };
    thread::scope(|scope| {
        let _stop = StopOnPanic(poll);
        // Nothing is sent: the channel closes when the last worker ends.
        let (at_work, all_ended) = mpsc::channel::<()>();
        let work_on = &work_on;
        let start = move |found| {
            let at_work = at_work.clone();
            let started = spawn_for_driver(scope, move || {
                let _at_work = at_work;
                work_on(found)
            });
            started.map_err(|error| poll.watch.fail(error))
        };
        let workers: Vec<_> = devices.iter().map(start).collect();
        while poll.check().is_ok()
            && all_ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout)
        {}
        let outcomes: Vec<Result<()>> = workers.into_iter().map(|worker| join(worker?)).collect();
        outcomes.into_iter().collect()
    })
}
