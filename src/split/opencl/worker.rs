//! One device's part in a count.

use std::collections::BTreeMap;

use super::Fault;
use super::ahead::work_ahead;
use super::device::Found;
use super::engine::Engine;
use super::job::Table;
use super::launcher::Launcher;
use super::placements::Buckets;
use super::schedule::{Schedule, Step, Units};
use super::shape::Memory;
use crate::runtime::Poll;
use crate::{Error, Result};

/// A device that refuses memory gets half as much, until this little is left.
const LEAST_DEVICE_MEMORY: u64 = 16 << 20;

enum Prepared {
    Nothing,
    Stream(Buckets),
    Tables(Box<[Table; 2]>),
}

pub(super) struct Worker<'a> {
    found: &'a Found,
    units: &'a Units<'a>,
    /// Takes a unit's place and its subtotal.
    done: &'a dyn Fn(usize, u128) -> Result<()>,
    poll: Poll<'a>,
    threads: usize,
    memory: Memory,
    /// The room for placements, as a multiple of their expected number.
    margin: f64,
    /// The most records that add to one set of 16-bit counters.
    most_records: u32,
}

impl<'a> Worker<'a> {
    /// `threads` and `memory_limit` are this device's share of the host.
    pub(super) fn new(
        found: &'a Found,
        units: &'a Units<'a>,
        done: &'a dyn Fn(usize, u128) -> Result<()>,
        (threads, memory_limit): (usize, u64),
        poll: Poll<'a>,
    ) -> Self {
        // The rest is for the display and the driver.
        let own = found.device.memory / 4 * 3;
        let device = if found.shares_host_memory { own.min(memory_limit / 2) } else { own };
        let host = memory_limit - if found.shares_host_memory { device } else { 0 };
        let host = host.min(isize::MAX as u64 / 2) as usize;
        let memory = Memory { host, device, largest_buffer: found.largest_buffer };
        Self { found, units, done, poll, threads, memory, margin: 1.25, most_records: 1 << 20 }
    }

    /// Counts units until none is left. After a fault that a tighter setting cures, it gives the
    /// unfinished ones back and starts again.
    pub(super) fn run(mut self) -> Result<()> {
        let mut launcher =
            Launcher::new(self.found, &self.units.plan.grid, self.poll).map_err(Fault::into_error)?;
        loop {
            let mut schedule = Schedule::new(self.units, self.memory, self.margin);
            let mut finished = 0;
            let Err(fault) = self.follow(&mut schedule, &mut launcher, &mut finished) else { return Ok(()) };
            launcher.abandon();
            match fault {
                Fault::Outgrown => self.margin *= 1.25,
                Fault::CounterFull if self.most_records > 1 => self.most_records /= 32,
                Fault::DeviceFull(_) if self.memory.device >= 2 * LEAST_DEVICE_MEMORY => {
                    self.memory.device /= 2;
                    self.memory.largest_buffer = self.memory.largest_buffer.min(self.memory.device);
                }
                fault => return Err(fault.into_error()),
            }
            schedule.taken[finished..].iter().for_each(|&place| self.units.give_back(place));
        }
    }

    /// `finished` counts the units that are done. They finish in the order in which they were taken.
    fn follow(
        &self,
        schedule: &mut Schedule<'a>,
        launcher: &mut Launcher<'a>,
        finished: &mut usize,
    ) -> Result<(), Fault> {
        let (poll, budget) = (self.poll, self.memory.ahead());
        let size = |step: &Step<'_>| match step {
            Step::Begin(_) | Step::Finish(_) => budget / 4096,
            Step::Stream(pass, set, colour) => pass.shape.host_bytes(pass.sets[*set].1[*colour]),
            // A job's units are taken, so a device holds few: another may run out of work.
            Step::Job(job) => {
                job.pass.shape.host_bytes(job.room(0) + job.room(1)).max(budget / (self.threads + 2))
            }
        };
        let next = || Ok(schedule.next(poll)?.map(|step| (size(&step), step)));
        let prepare = |step: &Step<'_>| {
            Ok(match step {
                Step::Begin(_) | Step::Finish(_) => Prepared::Nothing,
                Step::Stream(pass, set, colour) => Prepared::Stream(pass.stream(*set, *colour, poll)?),
                Step::Job(job) => Prepared::Tables(Box::new([job.table(0, poll)?, job.table(1, poll)?])),
            })
        };
        let mut engine = Engine::new(launcher, self.memory.groups(), self.most_records);
        let mut subtotals = BTreeMap::new();
        work_ahead(self.threads, budget, next, prepare, |step, prepared| match (step, prepared) {
            (Step::Begin(pass), _) => engine.begin(&pass),
            (Step::Stream(_, _, colour), Prepared::Stream(stream)) => engine.add_stream(colour, &stream),
            (Step::Job(job), Prepared::Tables(tables)) => {
                engine.run(&job, &tables, |place, part| *subtotals.entry(place).or_insert(0) += part)
            }
            (Step::Finish(places), _) => places.into_iter().try_for_each(|place| {
                *finished += 1;
                Ok((self.done)(place, subtotals.remove(&place).unwrap_or(0))?)
            }),
            _ => unreachable!("each step is prepared for its kind"),
        })
    }
}

impl Fault {
    fn into_error(self) -> Error {
        match self {
            Self::Fatal(error) | Self::DeviceFull(error) => error,
            Self::Outgrown | Self::CounterFull => {
                Error::Device("an OpenCL device's counters make no sense".into())
            }
        }
    }
}
