//! Prepares tasks on several threads, ahead of the one thread that uses them in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Fault;
use super::device::join;
use crate::runtime::spawn_scoped;
use crate::{Error, Stop};

struct Desk<T, R> {
    to_do: VecDeque<(usize, T)>,
    ready: BTreeMap<usize, (T, Result<R, Fault>)>,
    is_closed: bool,
}

struct Shared<'a, T, R> {
    desk: Mutex<Desk<T, R>>,
    new_task: Condvar,
    new_result: Condvar,
    prepare: &'a (dyn Fn(&T) -> Result<R, Fault> + Sync),
}

/// Closes the desk when a thread leaves, also by a panic, so that no other waits for it.
struct Closing<'a, T, R>(&'a Shared<'a, T, R>);

impl<T, R> Drop for Closing<'_, T, R> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.new_task.notify_all();
        self.0.new_result.notify_all();
    }
}

impl<T, R> Shared<'_, T, R> {
    fn lock(&self) -> MutexGuard<'_, Desk<T, R>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prepares tasks until the one numbered `wanted` is ready, or the desk closes.
    fn work(&self, wanted: Option<usize>) -> Option<(T, Result<R, Fault>)> {
        let news = if wanted.is_some() { &self.new_result } else { &self.new_task };
        let mut desk = self.lock();
        while !desk.is_closed {
            if let Some(done) = wanted.and_then(|number| desk.ready.remove(&number)) {
                return Some(done);
            } else if let Some((number, task)) = desk.to_do.pop_front() {
                drop(desk);
                let result = (self.prepare)(&task);
                desk = self.lock();
                desk.ready.insert(number, (task, result));
                self.new_result.notify_one();
            } else {
                desk = news.wait(desk).unwrap_or_else(PoisonError::into_inner);
            }
        }
        None
    }
}

/// Takes sizes and tasks from `next`, and hands each to `consume` with what `prepare` made of it.
/// The sizes of the tasks under way stay within `budget`, unless there is just one.
pub(super) fn work_ahead<T: Send, R: Send>(
    threads: usize,
    budget: usize,
    mut next: impl FnMut() -> Result<Option<(usize, T)>, Fault>,
    prepare: impl Fn(&T) -> Result<R, Fault> + Sync,
    mut consume: impl FnMut(T, R) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let shared = Shared {
        desk: Mutex::new(Desk { to_do: VecDeque::new(), ready: BTreeMap::new(), is_closed: false }),
        new_task: Condvar::new(),
        new_result: Condvar::new(),
        prepare: &prepare,
    };
    let mut lead = || {
        let (mut sizes, mut used, mut consumed) = (VecDeque::new(), 0, 0);
        let mut waiting = next()?;
        loop {
            while let Some((size, task)) =
                waiting.take_if(|(size, _)| sizes.is_empty() || used + *size <= budget)
            {
                shared.lock().to_do.push_back((consumed + sizes.len(), task));
                shared.new_task.notify_one();
                sizes.push_back(size);
                used += size;
                waiting = next()?;
            }
            let Some(size) = sizes.pop_front() else { return Ok(()) };
            let (task, result) = shared.work(Some(consumed)).ok_or(Error::Stopped(Stop::Cancelled))?;
            consume(task, result?)?;
            (used, consumed) = (used - size, consumed + 1);
        }
    };
    thread::scope(|scope| {
        let closing = Closing(&shared);
        let help = || {
            let _closing = Closing(&shared);
            shared.work(None);
        };
        let others: Vec<_> = (1..threads).map_while(|_| spawn_scoped(scope, help)).collect();
        let outcome = lead();
        drop(closing);
        others.into_iter().for_each(join);
        outcome
    })
}
