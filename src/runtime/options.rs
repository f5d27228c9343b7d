//! How a call runs: threads, method, limits, progress and cancellation.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::kernel::Instructions;
use super::{by_name, default_memory_limit};
use crate::{Cancel, Error, Kernel};

/// The algorithm behind a call. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest one for the board.
    #[default]
    Auto,
    /// Iterative backtracking that checks each square against the placed queens.
    Scan,
    /// The same walk, over row, diagonal and anti-diagonal masks.
    Bitmask,
    /// Iterative backtracking that keeps each column's set of open rows.
    Candidates,
    /// Recursion on shifted masks.
    Recursive,
}

impl Method {
    /// Every method, the default first.
    pub const ALL: &[Self] = &[Self::Auto, Self::Scan, Self::Bitmask, Self::Candidates, Self::Recursive];

    /// The name that [`str::parse`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Scan => "scan",
            Self::Bitmask => "bitmask",
            Self::Candidates => "candidates",
            Self::Recursive => "recursive",
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("method", text, Self::ALL, Self::name)
    }
}

/// How a count by the colour split tests its pairs of placements. The two joins share no hot loop, so a second count by
/// the other one checks the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum JoinKind {
    /// The quicker one for each part of the count.
    #[default]
    Auto,
    /// Dense lists of partial placements, which suit large boards. A GPU has only this join.
    Lists,
    /// Tables with a bit for each placement, which suit small boards.
    Tables,
}

impl JoinKind {
    /// Every kind, the default first.
    pub const ALL: &[Self] = &[Self::Auto, Self::Lists, Self::Tables];

    /// The name that [`str::parse`] takes, and that a journal records.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lists => "lists",
            Self::Tables => "tables",
        }
    }
}

impl FromStr for JoinKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("join", text, Self::ALL, Self::name)
    }
}

/// The kind of processor that counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The host's cores.
    #[default]
    Cpu,
    /// OpenCL devices. They count plain boards; any other operation is [`Error::Unsupported`].
    Gpu,
}

impl Backend {
    /// Every back end, the default first.
    pub const ALL: &[Self] = &[Self::Cpu, Self::Gpu];

    /// The name that [`str::parse`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
        }
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("back end", text, Self::ALL, Self::name)
    }
}

/// A caller's function, shared by the clones of its options.
pub(crate) struct Callback<F: ?Sized>(pub(crate) Arc<F>);

pub(crate) type Progress = Callback<dyn Fn(f64) -> ControlFlow<()> + Send + Sync>;
type Notices = Callback<dyn Fn(&str) + Send + Sync>;

impl<F: ?Sized> Clone for Callback<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> fmt::Debug for Callback<F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Callback")
    }
}

/// How a call runs. One value can serve any number of calls, also at once.
///
/// ```
/// let options = nqueens::Options::new().threads(2).time_limit(std::time::Duration::from_secs(60));
/// assert_eq!(nqueens::count(&nqueens::Board::new(12)?, &options)?, 14200);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) threads: usize,
    pub(crate) method: Method,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) join: JoinKind,
    pub(crate) backend: Backend,
    pub(crate) devices: Vec<u32>,
    pub(crate) memory_limit: u64,
    /// The part of the limit that the call has taken for itself before it hands these options on.
    pub(crate) memory_held: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Progress>,
    pub(crate) notices: Option<Notices>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) plan: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The memory limit, in bytes, of a call that sets none, unless [`default_memory_limit`] is less.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

    /// All cores, the fastest method, [`default_memory_limit`] and no time limit.
    pub fn new() -> Self {
        Self {
            threads: 0,
            method: Method::Auto,
            kernel: None,
            join: JoinKind::Auto,
            backend: Backend::Cpu,
            devices: Vec::new(),
            memory_limit: default_memory_limit(),
            memory_held: 0,
            time_limit: None,
            cancel: None,
            progress: None,
            notices: None,
            checkpoint: None,
            plan: None,
        }
    }

    /// The most threads to work on, the calling one included. 0 means one for each core that the
    /// process may use, capped by the environment variable `NQUEENS_THREADS`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The algorithm. The four classic methods run on the calling thread alone.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The instruction set, in place of [`Kernel::chosen`]. One that this processor lacks makes the
    /// call fail with [`Error::Unsupported`].
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Makes a count take the colour split with this join, even where backtracking would be quicker. A restricted
    /// board is split only if it has at most 32 rows, and 12 or more without a given queen.
    pub fn join(self, join: JoinKind) -> Self {
        Self { join, ..self }
    }

    /// Whether the host's cores or GPUs count. [`Backend::Cpu`] also forgets the added devices.
    pub fn backend(mut self, backend: Backend) -> Self {
        if backend == Backend::Cpu {
            self.devices.clear();
        }
        Self { backend, ..self }
    }

    /// Selects [`Backend::Gpu`] and adds the OpenCL device with this index to those that share the
    /// count. With no device named, that back end uses every GPU.
    pub fn device(mut self, index: u32) -> Self {
        if !self.devices.contains(&index) {
            self.devices.push(index);
        }
        self.backend(Backend::Gpu)
    }

    /// The most working memory, in bytes, over all threads. 0 means [`default_memory_limit`].
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: if bytes == 0 { default_memory_limit() } else { bytes }, ..self }
    }

    /// Stops each call this long after it starts, with [`Stop::TimeLimit`](crate::Stop::TimeLimit).
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops a call within half a second once `cancel` is triggered.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `report` on the calling thread, about ten times a second, with the fraction of the work
    /// that is done. The fraction never falls, and is 1 once all is done. `Break` cancels the call.
    pub fn progress(self, report: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { progress: Some(Callback(Arc::new(report))), ..self }
    }

    /// Calls `tell`, on any of the call's threads, with each remark that a user should see, such as that
    /// a journal had a torn record. The library itself never prints.
    pub fn notices(self, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { notices: Some(Callback(Arc::new(tell))), ..self }
    }

    /// Records each finished unit of a plain board's count in the journal at `path`, and skips the
    /// units that it already holds.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The version of the [`Plan`](crate::Plan) that a plain board's count follows. With 0, the default, a
    /// journal resumes by its own plan, and any other whole count takes the fastest.
    /// A journal of another plan is an [`Error::Journal`].
    pub fn plan(self, version: u32) -> Self {
        Self { plan: (version != 0).then_some(version), ..self }
    }

    pub(crate) fn notify(&self, remark: impl fmt::Display) {
        if let Some(tell) = &self.notices {
            tell.0(&remark.to_string());
        }
    }

    /// The options for work that runs while its caller holds `bytes` of the memory limit.
    pub(crate) fn holding(&self, bytes: u64) -> Self {
        Self { memory_held: self.memory_held + bytes, ..self.clone() }
    }

    /// The bytes of the limit that no caller holds.
    pub(crate) fn memory_left(&self) -> u64 {
        self.memory_limit.saturating_sub(self.memory_held)
    }

    /// Refuses `work` unless `bytes` are left, and says which limit it needs.
    pub(crate) fn require_memory(&self, work: &str, bytes: u64) -> Result<(), Error> {
        let (needed, limit) = (bytes.saturating_add(self.memory_held), self.memory_limit);
        if needed <= limit {
            return Ok(());
        }
        Err(Error::OutOfMemory(format!("{work} needs a memory limit of {needed} bytes or more, not {limit}")))
    }

    /// The instruction set of a call.
    pub(crate) fn instructions(&self) -> Result<Instructions, Error> {
        let kernel = self.kernel.unwrap_or_else(Kernel::chosen);
        let refusal =
            || Error::Unsupported(format!("this processor cannot run the {} kernel", kernel.name()));
        kernel.instructions().ok_or_else(refusal)
    }

    /// Refuses the settings that only the colour split's count of a plain board can honour.
    pub(crate) fn require_cpu_without_checkpoint(&self, operation: &str) -> Result<(), Error> {
        let setting = match (self.backend, &self.checkpoint) {
            (Backend::Cpu, None) => return Ok(()),
            (Backend::Gpu, _) => "the GPU back end",
            (_, Some(_)) => "a checkpoint",
        };
        Err(Error::Unsupported(format!(
            "{setting} serves only counts of plain boards by the default method, not {operation}"
        )))
    }
}
