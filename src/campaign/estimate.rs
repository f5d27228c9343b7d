//! Predicts a count's time: the cost model, corrected term by term with timed runs of units.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::runtime::{Poll, Watch, thread_count};
use crate::{Backend, Error, Options, Plan, Result, Stop, memory};

/// The sample takes a third of the count's time, within these seconds.
const SAMPLE_SECONDS: Range<f64> = 1.0..12.0;
/// From the call's start. No run goes past it, however wrong the model is.
const DEADLINE: Duration = Duration::from_secs(18);
/// Runs that find the machine's rough speed, so that the others can be sized.
const PILOT_SECONDS: [f64; 2] = [0.02, 0.2];
/// A larger board has no typical units that short, so this one's serve.
const PILOT_SIZE: u32 = 21;
/// How often a term is tried, if its runs turn out far too long or too short.
const ATTEMPTS: usize = 3;
/// A term with less of the modelled cost takes the others' correction.
const LEAST_SHARE: f64 = 0.02;
const RUNS_PER_TERM: usize = 3;
/// The least units for each worker in a run. The first is not timed, as it pays for starting up.
const WAVES: usize = 4;
/// A unit spends its time much as a larger one does if it has this many pairs of A and B to share a
/// table, and this many sets D to share a stream.
const TYPICAL_PAIRS: usize = 1 << 16;
const TYPICAL_LANES: usize = 512;

/// What a whole count would take on this machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The time from start to end.
    pub time: Duration,
    /// How many threads or GPUs share the work.
    pub workers: usize,
    /// The longest unit's time on one of them, which is the most that each loses to a kill.
    pub longest_unit: Duration,
    /// About the most working memory, in bytes. `None` for the GPU back end.
    pub memory: Option<u64>,
    /// How many units were timed.
    pub sampled_units: u64,
    /// Whether typical units were too long to time, so that smaller ones stood in. The error is larger then.
    pub is_rough: bool,
}

impl Plan {
    /// Estimates the whole count with these options, in under 20 seconds. It ignores a checkpoint.
    pub fn estimate(&self, options: &Options) -> Result<Estimate> {
        Watch::run(options, |poll| Sampler::new(self, options, poll)?.estimate())
    }
}

struct Sampler<'a> {
    plan: &'a Plan,
    options: &'a Options,
    poll: Poll<'a>,
    start: Instant,
    /// For each unit and for the end, the modelled nanoseconds of all units before it.
    before: Vec<f64>,
    /// The machine's seconds for each modelled nanosecond, with all workers busy.
    pace: f64,
    workers: usize,
    sampled_units: u64,
    is_rough: bool,
    /// How far the estimate has come.
    fraction: f64,
}

impl<'a> Sampler<'a> {
    fn new(plan: &'a Plan, options: &'a Options, poll: Poll<'a>) -> Result<Self> {
        let (start, mut sum) = (Instant::now(), 0.0);
        let mut before = memory::reserved(plan.units() as usize + 1)?;
        before.push(sum);
        for chunk in &plan.chunks {
            poll.check()?;
            before.extend(chunk.units.clone().map(|unit| {
                sum += plan.cost(unit);
                sum
            }));
        }
        let workers = if options.backend == Backend::Cpu { thread_count(options) } else { 1 };
        let pace = 1e-9 / workers.min(crate::default_threads()) as f64;
        Ok(Self {
            plan,
            options,
            poll,
            start,
            before,
            pace,
            workers,
            sampled_units: 0,
            is_rough: false,
            fraction: 0.0,
        })
    }

    fn estimate(mut self) -> Result<Estimate> {
        let is_cpu = self.options.backend == Backend::Cpu;
        let memory = is_cpu.then(|| self.plan.peak_memory(self.options)).transpose()?;
        let terms = self.terms();
        let paces = self.paces(&terms)?;
        let (mut time, mut longest) = (0.0, 0.0f64);
        for (term, pace) in terms.iter().zip(paces) {
            time += self.cost(term) * pace;
            longest = term.clone().map(|unit| self.unit_cost(unit) * pace).fold(longest, f64::max);
        }
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(Estimate {
            time: duration(time),
            workers: self.workers,
            longest_unit: duration((longest * self.workers as f64).min(time)),
            memory,
            sampled_units: self.sampled_units,
            is_rough: self.is_rough,
        })
    }

    /// The units of each term, the costliest first.
    fn terms(&self) -> Vec<Range<u64>> {
        let mut terms: Vec<_> = self.plan.term_units().filter(|term| !term.is_empty()).collect();
        terms.sort_by(|x, y| self.cost(y).total_cmp(&self.cost(x)));
        terms
    }

    /// Sets a rough pace.
    fn pilot(&mut self) -> Result<()> {
        if self.plan.size() > PILOT_SIZE {
            let plan = Plan::new(PILOT_SIZE)?;
            let mut smaller = Sampler { start: self.start, ..Sampler::new(&plan, self.options, self.poll)? };
            smaller.pilot()?;
            (self.pace, self.workers) = (smaller.pace, smaller.workers);
        } else if let Some(main) = self.terms().first() {
            for seconds in PILOT_SECONDS {
                if self.cost(main) * self.pace > seconds {
                    let run = self.typical_run(main, 0.5, seconds);
                    let run = run.unwrap_or_else(|| self.small_run(main, seconds));
                    self.pace = self.time(run, seconds)?.map_or(self.pace, |timing| timing.steady_pace);
                }
            }
        }
        Ok(())
    }

    /// The pace of each term.
    fn paces(&mut self, terms: &[Range<u64>]) -> Result<Vec<f64>> {
        let all = 0..self.plan.units();
        let whole = self.cost(&all);
        self.pilot()?;
        if whole * self.pace < SAMPLE_SECONDS.start {
            let timing = self.time(all, SAMPLE_SECONDS.start)?;
            if let Some(seconds) = timing.and_then(|timing| timing.whole_seconds) {
                self.sampled_units = self.plan.units();
                return Ok(vec![seconds / whole; terms.len()]);
            }
        }

        let budget = (whole * self.pace / 3.0).clamp(SAMPLE_SECONDS.start, SAMPLE_SECONDS.end);
        let sampled = terms.iter().filter(|term| self.cost(term) >= LEAST_SHARE * whole).count();
        let mut paces = vec![None; terms.len()];
        let (mut timed_cost, mut timed_seconds) = (0.0, 0.0);
        for (term, pace) in terms.iter().zip(&mut paces).take(sampled) {
            let cost = self.cost(term);
            *pace = self.term_pace(term, budget * (0.75 * cost / whole + 0.25 / sampled as f64))?;
            if let Some(pace) = *pace {
                (timed_cost, timed_seconds) = (timed_cost + cost, timed_seconds + cost * pace);
                self.pace = timed_seconds / timed_cost;
                self.fraction = 0.99 * timed_cost / whole;
                self.poll.reach(self.fraction);
            }
        }
        self.is_rough |= paces[..sampled].contains(&None);
        Ok(paces.into_iter().map(|pace| pace.unwrap_or(self.pace)).collect())
    }

    /// A term's pace from about `seconds` of work, unless none of its units ends in time.
    fn term_pace(&mut self, term: &Range<u64>, seconds: f64) -> Result<Option<f64>> {
        let (mut found, first_guess) = (None, self.pace);
        for _ in 0..ATTEMPTS {
            let sized_for = self.pace;
            match self.mean_pace(term, seconds)? {
                Some(pace) if pace > sized_for / 4.0 => return Ok(Some(pace)),
                Some(pace) => (found, self.pace) = (Some(pace), pace),
                None if self.start.elapsed() >= DEADLINE => break,
                None => self.pace *= 4.0,
            }
        }
        self.pace = first_guess;
        Ok(found)
    }

    /// The mean pace of runs that are spread evenly over a term's cost, and take `seconds` together.
    fn mean_pace(&mut self, term: &Range<u64>, seconds: f64) -> Result<Option<f64>> {
        let spread = |runs: usize| -> Option<Vec<_>> {
            let middles = (0..runs).map(|run| (run as f64 + 0.5) / runs as f64);
            middles.map(|middle| self.typical_run(term, middle, seconds / runs as f64)).collect()
        };
        let typical = (1..=RUNS_PER_TERM).rev().find_map(spread);
        self.is_rough |= typical.is_none();
        let runs = typical.unwrap_or_else(|| vec![self.small_run(term, seconds)]);
        let mut paces = Vec::new();
        for run in &runs {
            paces.extend(
                self.time(run.clone(), seconds / runs.len() as f64)?.map(|timing| timing.steady_pace),
            );
        }
        Ok((!paces.is_empty()).then(|| paces.iter().sum::<f64>() / paces.len() as f64))
    }

    /// The units around the fraction `middle` of a term's cost that fill `seconds`, if they are enough.
    /// Being consecutive, they share set-up work as those of a real count do.
    fn typical_run(&self, term: &Range<u64>, middle: f64, seconds: f64) -> Option<Range<u64>> {
        let (centre, reach) =
            (self.before[term.start as usize] + middle * self.cost(term), seconds / self.pace / 2.0);
        let unit_at =
            |cost: f64| (self.before.partition_point(|&sum| sum < cost) as u64).clamp(term.start, term.end);
        let run = unit_at(centre - reach)..unit_at(centre + reach);
        (run == *term || run.end - run.start >= (WAVES * self.workers) as u64).then_some(run)
    }

    /// The most typical units that are small enough to time in `seconds`.
    fn small_run(&self, term: &Range<u64>, seconds: f64) -> Range<u64> {
        let units = term.end - term.start;
        let runs = [1, WAVES].into_iter().flat_map(|waves| {
            let length = ((waves * self.workers) as u64).min(units);
            let starts = (term.start..=term.end - length).step_by(1 + (units >> 16) as usize);
            starts.map(move |start| start..start + length)
        });
        let likeness = |run: &Range<u64>| {
            let [a, b, d] = self.plan.unit(run.end - 1).extent();
            // A single wave also times its start-up, so it has to be much more typical to be chosen.
            let bonus = if run.end - run.start > self.workers as u64 { 4 } else { 1 };
            (a * b).min(TYPICAL_PAIRS) * d.min(TYPICAL_LANES) * bonus
        };
        let likest = runs.clone().filter(|run| self.cost(run) * self.pace <= seconds).max_by_key(likeness);
        likest.or_else(|| runs.min_by(|x, y| self.cost(x).total_cmp(&self.cost(y)))).unwrap_or(term.clone())
    }

    /// Counts a run that should take `seconds`, and cuts it short if it takes far longer.
    fn time(&mut self, run: Range<u64>, seconds: f64) -> Result<Option<Timing>> {
        self.poll.check()?;
        let mut units = memory::reserved((run.end - run.start) as usize)?;
        units.extend(run);
        let limit =
            Duration::from_secs_f64(1.5 * seconds + 2.0).min(DEADLINE.saturating_sub(self.start.elapsed()));
        let (start, ends) = (Instant::now(), Mutex::new(memory::reserved(units.len())?));
        let outcome =
            self.plan.count_units(&units, self.options, self.watch(limit).caller(), &|unit, _, _, _| {
                let mut ends = ends.lock().unwrap_or_else(PoisonError::into_inner);
                ends.push((start.elapsed().as_secs_f64(), self.unit_cost(unit), thread::current().id()));
                Ok(())
            });
        let whole_seconds = match outcome {
            Ok(()) => Some(start.elapsed().as_secs_f64()),
            Err(Error::Stopped(Stop::TimeLimit)) => self.poll.check().map(|()| None)?,
            Err(error) => return Err(error),
        };

        let mut ends = ends.into_inner().unwrap_or_else(PoisonError::into_inner);
        let workers = ends.iter().map(|&(.., thread)| thread).collect::<HashSet<_>>().len().max(1);
        self.workers = self.workers.max(workers);
        self.sampled_units += ends.len() as u64;
        if whole_seconds.is_none() {
            // Workers end their units in waves, and a part of one would understate the work done.
            ends.truncate(ends.len() / workers * workers);
        }
        let (from, timed) =
            if ends.len() < 2 * workers { (0.0, &ends[..]) } else { (ends[workers - 1].0, &ends[workers..]) };
        let cost: f64 = timed.iter().map(|&(_, cost, _)| cost).sum();
        Ok(timed
            .last()
            .map(|&(to, ..)| Timing { steady_pace: ((to - from) / cost).max(1e-15), whole_seconds }))
    }

    /// A watch for one run. It ends that after `limit`, and also as the call's own would.
    fn watch(&self, limit: Duration) -> Watch {
        let own_limit = self.options.time_limit.unwrap_or(Duration::MAX).saturating_sub(self.start.elapsed());
        let (options, fraction) = (self.options.clone().time_limit(limit.min(own_limit)), self.fraction);
        Watch::new(&match self.options.progress.clone() {
            Some(report) => options.progress(move |_| report.0(fraction)),
            None => options,
        })
    }

    fn cost(&self, units: &Range<u64>) -> f64 {
        self.before[units.end as usize] - self.before[units.start as usize]
    }

    fn unit_cost(&self, unit: u64) -> f64 {
        self.cost(&(unit..unit + 1)).max(1.0)
    }
}

struct Timing {
    /// Seconds for each modelled nanosecond, once every worker has ended a unit.
    steady_pace: f64,
    /// The run's time, unless it was cut short.
    whole_seconds: Option<f64>,
}
