//! Predicts a count's time from a random share of its real work.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use super::portions::require_memory;
use super::units::{Strips, compute};
use crate::runtime::{Instant, Poll, default_threads, run_workers};
use crate::split::cpu::{self, Prober};
use crate::split::{Producer, Requests};
use crate::{Backend, Error, Options, Plan, Result, Stop, memory};

/// How long it samples when the call has no time limit. The last sample may take a little longer.
const SAMPLING: Duration = Duration::from_secs(17);
/// It stops sooner once it has this many samples, and has taken a third of the count's own time.
const ENOUGH_SAMPLES: usize = 64;
/// With fewer samples than this, the estimate's range cannot be trusted.
const FEW_SAMPLES: usize = 16;
/// No more threads take samples, since each needs memory for planes of its own.
const MOST_PROBERS: usize = 4;
/// The strips that are drawn for the devices, which is more than they will come to.
const DEVICE_STRIPS: u64 = 1 << 14;
/// What a shard should take at least, on the given workers.
const SHARD_TIME: Duration = Duration::from_secs(6 * 3600);
/// Round numbers, so that a second estimate suggests the same. Slurm's job arrays end at 1,001 by default.
const SHARD_COUNTS: [u32; 10] = [1, 2, 4, 10, 20, 40, 100, 200, 400, 1000];
/// With fewer strips in each, shards would differ too much.
const STRIPS_PER_SHARD: usize = 16;

/// What a whole count would take on cores or devices like this machine's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The time from start to end.
    pub time: Duration,
    /// How many threads or GPUs share the work.
    pub workers: usize,
    /// The time of all workers together: core time, or device time.
    pub core_time: Duration,
    /// The least and the most that `core_time` would be in nine estimates of ten. It covers the luck of the
    /// sample, and not a change in the machine's speed.
    pub range: [Duration; 2],
    /// The core time or device time of the longest units that finish together.
    pub longest_unit: Duration,
    /// Their time from start to end, which is the most that a kill loses. Threads share such units, and GPUs do not.
    pub longest_wait: Duration,
    /// About the most working memory, in bytes. `None` for the GPU back end.
    pub memory: Option<u64>,
    /// The memory limit above which more gains nothing. `None` for the GPU back end.
    pub full_speed_memory: Option<u64>,
    /// A round number of shards up to 1,000 that would each take six hours or more on these workers, and at least
    /// twice `longest_wait`.
    pub shards: u32,
    /// How many samples were timed.
    pub sampled_units: u64,
    /// Whether there were so few samples that the range may be far off.
    pub is_rough: bool,
}

pub(crate) fn estimate(plan: &Plan, options: &Options, poll: Poll<'_>) -> Result<Estimate> {
    let (start, is_cpu) = (Instant::now(), options.backend == Backend::Cpu);
    if is_cpu {
        // The lists of a large board would pass a limit that is too small for its count.
        require_memory(plan, options)?;
    }
    let mut units = memory::reserved(plan.units() as usize)?;
    units.extend(0..plan.units());
    let strips = Strips::new(plan, &units, options, poll)?;
    let mut ends = memory::reserved(strips.outlines.len())?;
    ends.extend(
        strips.outlines.iter().scan(0.0, |end, strip| Some(*end + strip.nanos).inspect(|&own| *end = own)),
    );
    let memory = is_cpu.then(|| cpu::memory_use(plan.grid(), &strips.outlines, options)).transpose()?;

    let allowed = options.time_limit.map_or(SAMPLING, |limit| limit.mul_f64(0.9));
    let seed = RandomState::new().hash_one(0);
    let sampler = Sampler { plan, options, strips, ends, seed, start, allowed, samples: Mutex::default() };
    let outcome = if is_cpu { sampler.on_cores(poll) } else { sampler.on_devices(poll) };
    let samples = sampler.samples.into_inner().unwrap_or_else(PoisonError::into_inner);
    match outcome {
        Err(Error::Stopped(Stop::TimeLimit)) if samples.count > 0 => {}
        outcome => outcome?,
    }

    let (whole, workers) =
        (sampler.ends.last().copied().unwrap_or(0.0), samples.workers.max(samples.devices.len()).max(1));
    let duration = |nanos: f64| Duration::try_from_secs_f64(nanos / 1e9).unwrap_or(Duration::MAX);
    // About e to the power of 1.645 standard errors. `exp` would make static linking need the maths library.
    let (nanos, factor) = (whole * samples.mean(), (1.0 + 1.645 * samples.relative_error() / 16.0).powi(16));
    let longest =
        sampler.strips.outlines.iter().map(|strip| strip.nanos).fold(0.0, f64::max) * samples.mean();
    let time = duration(nanos / workers as f64);
    let longest_wait = duration(if is_cpu { longest / workers as f64 } else { longest }).min(time);
    Ok(Estimate {
        time,
        workers,
        core_time: duration(nanos),
        range: [nanos / factor, nanos * factor].map(duration),
        longest_unit: duration(longest),
        longest_wait,
        memory: memory.map(|memory| memory.within_limit),
        full_speed_memory: memory.map(|memory| memory.at_full_speed),
        shards: suggested_shards(time, longest_wait, sampler.ends.len()),
        sampled_units: samples.count as u64,
        is_rough: samples.count < FEW_SAMPLES && !sampler.ends.is_empty(),
    })
}

fn suggested_shards(time: Duration, longest_wait: Duration, strips: usize) -> u32 {
    let least_time = SHARD_TIME.max(longest_wait.saturating_mul(2));
    let fits = |&shards: &u32| time / shards >= least_time && shards as usize * STRIPS_PER_SHARD <= strips;
    SHARD_COUNTS.into_iter().rfind(fits).unwrap_or(1)
}

/// Each sample is a strip's measured time over its modelled time.
#[derive(Default)]
struct Samples {
    count: usize,
    sum: f64,
    squares: f64,
    workers: usize,
    devices: HashSet<ThreadId>,
}

impl Samples {
    fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// The standard error of the mean, as a share of it.
    fn relative_error(&self) -> f64 {
        let count = self.count as f64;
        let variance = (count * self.squares / self.sum.powi(2) - 1.0) / (count - 1.0);
        if variance.is_finite() { variance.max(0.0).sqrt() } else { 1.0 }
    }
}

struct Sampler<'a> {
    plan: &'a Plan,
    options: &'a Options,
    strips: Strips<'a>,
    /// For each strip, the modelled time of it and all before it.
    ends: Vec<f64>,
    seed: u64,
    start: Instant,
    allowed: Duration,
    samples: Mutex<Samples>,
}

impl Sampler<'_> {
    /// A strip drawn in proportion to its modelled time. Steps of the golden ratio spread the draws evenly.
    fn drawn(&self, turn: u64) -> usize {
        let share = self.seed.wrapping_add(turn.wrapping_mul(0x9e37_79b9_7f4a_7c15)) as f64 / 2f64.powi(64);
        let last = self.ends.len() - 1;
        self.ends[..last].partition_point(|&end| end <= share * self.ends[last])
    }

    /// Adds a strip's time, and returns whether to go on.
    fn record(&self, strip: usize, nanos: f64, poll: Poll<'_>) -> bool {
        let mut samples = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        let ratio = nanos / self.strips.outlines[strip].nanos;
        (samples.count, samples.sum, samples.squares) =
            (samples.count + 1, samples.sum + ratio, samples.squares + ratio * ratio);
        let (elapsed, whole) = (self.start.elapsed(), self.ends[self.ends.len() - 1] * samples.mean());
        poll.reach(elapsed.div_duration_f64(self.allowed));
        elapsed < self.allowed
            && (samples.count < ENOUGH_SAMPLES || (elapsed.as_nanos() as f64) < whole / 3.0)
    }

    fn on_cores(&self, poll: Poll<'_>) -> Result<()> {
        let prober = || Prober::new(self.plan.grid(), &self.strips.outlines, self.options);
        let (threads, next_turn) = (prober()?.threads, AtomicU64::new(0));
        self.samples.lock().unwrap_or_else(PoisonError::into_inner).workers = threads;
        let work = |poll: Poll<'_>| {
            let mut prober = prober()?;
            while !self.ends.is_empty() {
                let turn = next_turn.fetch_add(1, Relaxed);
                let (strip, mut random) = (self.drawn(turn), ChaCha8Rng::seed_from_u64(self.seed ^ turn));
                let request = self.plan.strip(self.strips.units[strip])?;
                if !self.record(
                    strip,
                    prober.nanos(request, &self.strips.outlines[strip], &mut random, poll)?,
                    poll,
                ) {
                    break;
                }
            }
            Ok(())
        };
        run_workers(threads.min(default_threads()).min(MOST_PROBERS), poll, work).map(drop)
    }

    /// A device is quick enough to time whole strips.
    fn on_devices(&self, poll: Poll<'_>) -> Result<()> {
        let turns = if self.ends.is_empty() { 0 } else { DEVICE_STRIPS };
        let drawn = memory::collect((0..turns).map(|turn| self.drawn(turn)))?;
        let outlines = memory::collect(drawn.iter().map(|&strip| self.strips.outlines[strip]))?;
        let strip = |turn: usize| self.plan.strip(self.strips.units[drawn[turn]]);
        let worker = poll.for_worker();
        let done = |turn: usize, _: &[u128], _: Producer<'_>, time: Duration| {
            self.samples
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .devices
                .insert(thread::current().id());
            let goes_on = self.record(drawn[turn], time.as_nanos() as f64, worker);
            if goes_on { Ok(()) } else { Err(Error::Stopped(Stop::TimeLimit)) }
        };
        compute(
            Requests { grid: self.plan.grid(), outlines: &outlines, strip: &strip, done: &done },
            self.options,
            poll.part(0.0, 0.0),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_fit_a_job_array_and_outlast_their_longest_units() {
        let hours = |hours: u64| Duration::from_secs(3600 * hours);
        let shards = |time, longest, strips| suggested_shards(hours(time), hours(longest), strips);
        assert_eq!([shards(1, 0, 9000), shards(4000, 3, 30_000), shards(90_000, 3, 30_000)], [1, 400, 1000]);
        assert_eq!([shards(34_000, 33, 30_000), shards(4000, 3, 700)], [400, 40]);
    }
}
