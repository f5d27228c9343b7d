//! How far a count has come, and how fast it goes.

use std::collections::HashMap;
use std::time::Duration;

use super::logbook::{Entry, Logbook};
use super::open_journal::SIGN_INTERVAL;
use super::reruns::{Rerun, best_reruns};
use super::units::{cost, total_cost};
use crate::journal::now;
use crate::runtime::Poll;
use crate::{Plan, Result, memory};

/// No shard is called silent before it has missed this many signs of life.
const LEAST_PATIENCE: Duration = SIGN_INTERVAL.saturating_mul(3);
/// The rate is taken over this share of the finished work, the latest.
const RECENT_SHARE: f64 = 0.25;

/// How far a count has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The share of the work that is done, from 0 to 1, by a model of each unit's cost.
    pub done: f64,
    /// How many units were counted more than once. A copy of a record is no second count.
    pub repeated: u64,
    /// The time that processor cores have spent, added up.
    pub core_time: Duration,
    /// The time that GPUs have spent, added up.
    pub device_time: Duration,
    /// How many records state no duration, and so are in neither time.
    pub untimed: u64,
    /// The share of the whole work that was done in a second, lately and without pauses.
    pub rate: Option<f64>,
    /// What the rest takes at that rate.
    pub time_left: Option<Duration>,
    /// A running shard should write a record or a sign of life within this time.
    pub patience: Duration,
    /// The shards that lack units, as [`Ledger::reruns`](super::Ledger::reruns) gives them, each with
    /// the time since its last record or sign of life.
    pub unfinished: Vec<(Rerun, Option<Duration>)>,
}

impl Survey {
    pub(super) fn of(plan: &Plan, records: &Logbook, poll: Poll<'_>) -> Result<Self> {
        let history = history(plan, records, poll)?;
        let done: f64 = history.iter().fold(0.0, |sum, &(_, cost)| sum + cost);
        let left = total_cost(plan, &memory::collect(records.missing(plan).flatten())?, poll)?;
        let is_complete = records.missing(plan).flatten().next().is_none();
        let speed = recent_speed(&history, RECENT_SHARE * done, longest_wait(records, |_| true));
        let time_left = speed.and_then(|speed| Duration::try_from_secs_f64(left / speed).ok());
        let mut survey = Self {
            done: if is_complete { 1.0 } else { done / (done + left) },
            repeated: 0,
            core_time: Duration::ZERO,
            device_time: Duration::ZERO,
            untimed: 0,
            rate: speed.map(|speed| speed / (done + left)),
            time_left: if is_complete { Some(Duration::ZERO) } else { time_left },
            patience: longest_wait(records, |entry| records.journals[entry.journal].alive.is_none()),
            unfinished: unfinished(plan, records, poll)?,
        };
        records.by_unit().for_each(|entries| survey.tally(records, entries));
        Ok(survey)
    }

    /// Adds the different counts of one unit.
    fn tally(&mut self, records: &Logbook, entries: &[Entry]) {
        let mut counts: Vec<_> = entries
            .iter()
            .map(|entry| (entry.source, entry.finished.time, entry.finished.duration))
            .collect();
        counts.sort_unstable();
        counts.dedup();
        self.repeated += u64::from(counts.len() > 1);
        for (source, _, duration) in counts {
            let spent =
                if records.sources[source].is_gpu { &mut self.device_time } else { &mut self.core_time };
            *spent = spent.saturating_add(duration.unwrap_or_default());
            self.untimed += u64::from(duration.is_none());
        }
    }
}

/// For each recorded unit, when it first ended and its cost, the latest first.
fn history(plan: &Plan, records: &Logbook, poll: Poll<'_>) -> Result<Vec<(u64, f64)>> {
    let mut history = memory::try_collect(records.by_unit().map(|entries| {
        let first = entries.iter().map(|entry| entry.finished.time).min().unwrap_or(0);
        poll.check().map(|()| (first, cost(plan, entries[0].finished.unit)))
    }))?;
    history.sort_unstable_by_key(|&(time, _)| std::cmp::Reverse(time));
    Ok(history)
}

/// How long a running count may take over its next unit, to judge by the `chosen` records. That is twice the most
/// work of consecutive units that ended within one second, as those of a strip do.
fn longest_wait(records: &Logbook, chosen: impl Fn(&&Entry) -> bool) -> Duration {
    let mut bursts = vec![(0, Duration::ZERO); records.journals.len()];
    let lengths = records.entries.iter().filter(chosen).map(|Entry { finished, journal, .. }| {
        let (time, length) = &mut bursts[*journal];
        let before = if *time == finished.time { *length } else { Duration::ZERO };
        (*time, *length) = (finished.time, before.saturating_add(finished.duration.unwrap_or_default()));
        length.saturating_mul(2)
    });
    lengths.fold(LEAST_PATIENCE, Duration::max)
}

fn unfinished(plan: &Plan, records: &Logbook, poll: Poll<'_>) -> Result<Vec<(Rerun, Option<Duration>)>> {
    let journals = &records.journals;
    let mut latest: Vec<_> = journals
        .iter()
        .map(|journal| journal.shards.iter().map(|&(_, time)| time).fold(journal.alive, Option::max))
        .collect();
    for entry in &records.entries {
        latest[entry.journal] = latest[entry.journal].max(Some(entry.finished.time));
    }
    let mut by_shard = HashMap::new();
    for (journal, time) in journals.iter().zip(latest) {
        for shard in journal.resumes() {
            let latest = by_shard.entry(shard).or_insert(time);
            *latest = time.max(*latest);
        }
    }
    let now = now();
    let with_silence = |rerun: Rerun| {
        let latest = by_shard.get(&rerun.shard).copied().flatten();
        (rerun, latest.map(|time| Duration::from_secs(now.saturating_sub(time))))
    };
    Ok(best_reruns(plan, records, poll)?.into_iter().map(with_silence).collect())
}

/// The cost done in a second, over the latest `enough` of it. A gap longer than `patience` is a pause.
fn recent_speed(history: &[(u64, f64)], enough: f64, patience: Duration) -> Option<f64> {
    let (mut cost, mut seconds) = (0.0, 0.0);
    let moments = || history.chunk_by(|x, y| x.0 == y.0);
    for (moment, before) in moments().zip(moments().skip(1)) {
        let gap = moment[0].0 - before[0].0;
        if gap <= patience.as_secs() {
            cost += moment.iter().map(|&(_, cost)| cost).sum::<f64>();
            seconds += gap as f64;
        }
        if cost >= enough {
            break;
        }
    }
    (seconds > 0.0).then(|| cost / seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_is_the_latest_and_leaves_out_pauses() {
        let history = [(9020, 5.0), (9020, 15.0), (9010, 20.0), (9000, 20.0), (200, 60.0), (100, 1.0)];
        let speed = |enough| recent_speed(&history, enough, LEAST_PATIENCE);
        assert_eq!([speed(1.0), speed(40.0), speed(1000.0)], [Some(2.0), Some(2.0), Some(100.0 / 120.0)]);
        assert_eq!(recent_speed(&history[..2], 1.0, LEAST_PATIENCE), None);
    }
}
