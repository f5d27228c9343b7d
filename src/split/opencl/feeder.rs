//! One device's two threads. The first prepares stages, while the second calls the driver.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::device::{Found, join, spawn_for_driver};
use super::executor::Executor;
use super::queue::Setback;
use super::room::Headroom;
use super::stages::{Stage, stages};
use crate::plan::Strip;
use crate::runtime::{Poll, StopOnPanic};
use crate::split::tile::{Outcome, Width, each_tile};
use crate::{Error, Result};

type Reply = Result<Vec<u128>, Setback>;

/// The first thread's end of the line.
pub(super) struct Feeder<'a> {
    found: &'a Found,
    headroom: Headroom,
    /// The device's last refusal of memory.
    refusal: Option<Error>,
    stages: Sender<Stage>,
    replies: Receiver<Reply>,
    unanswered: usize,
    poll: Poll<'a>,
}

/// Replies once when the device is ready, and then to each stage.
fn serve(found: &Found, stages: Receiver<Stage>, replies: Sender<Reply>, poll: Poll<'_>) {
    // A feeder that has gone wants no reply.
    let reply = |reply: Reply| drop(replies.send(reply));
    let mut executor = match Executor::new(found, false, poll) {
        Ok(executor) => executor,
        Err(error) => return reply(Err(error.into())),
    };
    reply(Ok(Vec::new()));
    let mut has_tile = false;
    for stage in stages {
        has_tile |= matches!(stage, Stage::Begin { .. });
        // SAFETY: the feeder sends stages as they are made, and those after a setback are skipped.
        let outcome = if has_tile { unsafe { executor.execute(stage) } } else { Ok(Vec::new()) };
        has_tile &= outcome.is_ok();
        reply(outcome);
    }
}

impl<'a> Feeder<'a> {
    /// Opens a device for `work`. `host` is its share of the memory limit.
    pub(super) fn run(
        found: &'a Found,
        host: f64,
        poll: Poll<'a>,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let ((stages, inbox), (outbox, replies), worker) =
            (mpsc::channel(), mpsc::channel(), poll.for_worker());
        thread::scope(|scope| {
            let server = spawn_for_driver(scope, move || serve(found, inbox, outbox, worker))?;
            let headroom = Headroom::new(found, host);
            let mut feeder = Self { found, headroom, refusal: None, stages, replies, unanswered: 1, poll };
            let _stop = StopOnPanic(poll);
            let outcome = match feeder.catch_up() {
                Err(Setback::Fatal(error)) => Err(error),
                _ => work(&mut feeder),
            };
            let outcome = outcome.map_err(|error| poll.watch.fail(error));
            drop(feeder);
            join(server);
            outcome
        })
    }

    /// Each window's sum.
    pub(super) fn sums(&mut self, strip: Strip<'_>) -> Result<Vec<u128>> {
        let (mut sums, poll) = (vec![0; strip.windows.len()], self.poll);
        let (headroom, refusal) = (Cell::new(self.headroom), Cell::new(self.refusal.take()));
        let fit = |strip, width| {
            headroom.get().cut(strip, width == Width::Long).map_err(|error| refusal.take().unwrap_or(error))
        };
        each_tile(strip, Width::Short, poll, &|_| (), &fit, &mut |tile, width, _| {
            let is_wide = width == Width::Long;
            match stages(tile, is_wide, poll, &mut |stage| self.send(stage)).and_then(|()| self.catch_up()) {
                Ok(own) => {
                    sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
                    Ok(Outcome::Done)
                }
                Err(Setback::Fatal(error)) => Err(error),
                Err(Setback::Refused(error)) => {
                    self.headroom.device /= 2.0;
                    headroom.set(self.headroom);
                    refusal.set(Some(error));
                    Ok(Outcome::TooLarge)
                }
                Err(Setback::Overflow) if !is_wide => Ok(Outcome::TooNarrow),
                Err(Setback::Overflow) => Err(Error::Device(format!(
                    "{} holds less than it added: it is faulty, or a count has passed 32 bits",
                    self.found.label()
                ))),
            }
        })?;
        self.refusal = refusal.take();
        Ok(sums)
    }

    /// A join waits for the stages before it, so that the host holds the lists of two at most.
    fn send(&mut self, stage: Stage) -> Result<(), Setback> {
        if matches!(stage, Stage::Join(_)) {
            self.catch_up()?;
        }
        self.unanswered += 1;
        self.stages.send(stage).map_err(|_| gone())
    }

    /// Waits for every reply, and returns the first setback or else the last reply.
    fn catch_up(&mut self) -> Reply {
        let mut outcome = Ok(Vec::new());
        while self.unanswered > 0 {
            self.poll.check()?;
            match self.replies.recv_timeout(Duration::from_millis(20)) {
                Ok(reply) => (outcome, self.unanswered) = (outcome.and(reply), self.unanswered - 1),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(gone()),
            }
        }
        outcome
    }
}

fn gone() -> Setback {
    Error::Internal("a bug in the nqueens library: a device's thread has ended".into()).into()
}
