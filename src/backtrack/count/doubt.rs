//! Asks the judge, at doubling intervals, whether a count that has found nothing yet is hopeless.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Result;
use crate::backtrack::judge::{FIRST_DROUGHT, Judge, Verdict, hearing};
use crate::backtrack::walker::Stint;
use crate::runtime::Poll;

pub(super) struct Doubt<'a> {
    judge: Judge<'a>,
    /// The cost so far, for each thread.
    drought: AtomicU64,
    is_solvable: OnceLock<bool>,
}

impl<'a> Doubt<'a> {
    pub(super) fn new(judge: Judge<'a>) -> Self {
        Self { judge, drought: AtomicU64::new(0), is_solvable: OnceLock::new() }
    }

    /// Takes note of a stint that one of `threads` has searched.
    pub(super) fn is_hopeless(&self, stint: &Stint, threads: usize, poll: Poll<'_>) -> Result<bool> {
        if self.is_solvable.get().is_none() {
            let cost = stint.cost.div_ceil(threads as u64);
            let before = self.drought.fetch_add(cost, Relaxed);
            let has_doubled = (before + cost).leading_zeros() < before.max(FIRST_DROUGHT - 1).leading_zeros();
            let verdict = match stint.solutions {
                0 if has_doubled => (self.judge)(&[], hearing(before), poll)?,
                0 => Verdict::Undecided,
                _ => Verdict::Solved,
            };
            if verdict != Verdict::Undecided {
                self.is_solvable.get_or_init(|| verdict == Verdict::Solved);
            }
        }
        Ok(self.is_solvable.get() == Some(&false))
    }
}
