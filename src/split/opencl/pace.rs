//! Sizes each launch by the time that the last ones took.

use std::time::Duration;

/// Long enough to hide the start and the end of a launch. Short enough for a display's watchdog and
/// for a cancel, even if the estimate of its work is out by a factor of five.
const TARGET: Duration = Duration::from_millis(80);
/// Some drivers number a launch's work-items in 32 bits.
const MOST_GROUPS: usize = 1 << 22;

/// How much work a launch of one kernel gets, where testing one slot is 1.
pub(super) struct Pace {
    work: f64,
}

impl Pace {
    /// A few milliseconds on the slowest device. A fast one leaves it behind within a few launches.
    pub(super) const FIRST: Self = Self { work: (1 << 19) as f64 };

    /// The groups of a launch. Fewer than the device runs at once would take no less time.
    pub(super) fn groups(&self, work: usize, compute_units: usize) -> usize {
        ((self.work / work as f64) as usize).max(4 * compute_units).min(MOST_GROUPS)
    }

    pub(super) fn learn(&mut self, work: f64, time: Duration) {
        let in_target = work * TARGET.as_secs_f64() / time.as_secs_f64().max(1e-6);
        // A short launch says little, as its fixed costs weigh in; it can only raise the pace.
        self.work = if time > TARGET {
            in_target.clamp(self.work / 8.0, self.work).max(Self::FIRST.work / 16.0)
        } else {
            in_target.min(3.0 * work).max(self.work)
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_after(launches: usize, pace: &mut Pace, per_second: f64) -> f64 {
        let time = |pace: &Pace| 2e-5 + pace.work / per_second;
        (0..launches).for_each(|_| pace.learn(pace.work, Duration::from_secs_f64(time(pace))));
        time(pace)
    }

    #[test]
    fn launches_settle_at_the_target_on_slow_and_fast_devices() {
        for per_second in [1e7, 1e9, 1e13] {
            let mut pace = Pace::FIRST;
            assert!((0.07..0.09).contains(&time_after(15, &mut pace, per_second)));
            assert!((0.07..0.09).contains(&time_after(1, &mut pace, per_second / 4.0)));
        }
    }

    #[test]
    fn small_launches_leave_the_pace_alone() {
        let mut pace = Pace { work: 1e10 };
        pace.learn(100.0, Duration::from_micros(20));
        pace.learn(1e6, Duration::from_nanos(1));
        assert_eq!(pace.work, 1e10);
    }
}
