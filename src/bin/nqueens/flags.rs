//! The flags that every subcommand takes.

use std::time::Duration;

use clap::Args;
use nqueens::text::Notation;
use nqueens::{Backend, JoinKind, Kernel, Method, Options};

use crate::failure::{Failure, Outcome};
use crate::values;

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, short = 'j', global = true, value_name = "COUNT", allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Search by this algorithm; all but auto are slow references
    #[arg(long, global = true, ignore_case = true, value_parser = values::choice(Method::ALL, Method::name))]
    pub method: Option<Method>,
    /// Use this instruction set [default: the fastest usable one]
    #[arg(long, global = true, ignore_case = true, value_parser = values::choice(Kernel::ALL, Kernel::name))]
    pub kernel: Option<Kernel>,
    /// Count by this join; a second count by the other one checks the first [default: auto]
    #[arg(long, global = true, ignore_case = true, value_parser = values::choice(JoinKind::ALL, JoinKind::name))]
    pub join: Option<JoinKind>,
    /// Count on the processor's cores or on GPUs [default: cpu]
    #[arg(long, global = true, ignore_case = true, value_parser = values::choice(Backend::ALL, Backend::name))]
    pub backend: Option<Backend>,
    /// Count on the OpenCL device with this index in `nqueens info`; repeat for more
    #[arg(long = "device", global = true, value_name = "INDEX", value_delimiter = ',')]
    pub devices: Vec<u32>,
    /// Stop after this long, such as 90, 500ms, 10m, 2h or 3d
    #[arg(long, global = true, value_name = "TIME", value_parser = values::duration, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Keep working memory within this size, such as 512M or 4G [default: 1G, or half of the cgroup's limit]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::bytes, allow_negative_numbers = true)]
    pub memory_limit: Option<u64>,
    /// Write the result as JSON, with counts as strings
    #[arg(long, global = true)]
    pub json: bool,
    /// Show no progress and no notices
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Number rows and columns from 1
    #[arg(long, global = true)]
    one_based: bool,
    /// Give a solution as each row's column, not each column's row
    #[arg(long, global = true)]
    per_row: bool,
}

impl Shared {
    pub fn validate(&self) -> Outcome<()> {
        if self.backend == Some(Backend::Cpu) && !self.devices.is_empty() {
            return Err(Failure::error(
                "--device names an OpenCL device, so it cannot go with --backend cpu",
            ));
        }
        Ok(())
    }

    pub fn apply(&self, options: Options) -> Options {
        let options = options
            .threads(self.threads.unwrap_or(0))
            .method(self.method.unwrap_or_default())
            .join(self.join.unwrap_or_default())
            .backend(self.backend.unwrap_or_default())
            .memory_limit(self.memory_limit.unwrap_or(0));
        let options = self.kernel.into_iter().fold(options, Options::kernel);
        self.devices.iter().copied().fold(options, Options::device)
    }

    pub fn uses_gpu(&self) -> bool {
        self.backend == Some(Backend::Gpu) || !self.devices.is_empty()
    }

    pub fn notation(&self) -> Notation {
        Notation::default().one_based(self.one_based).per_row(self.per_row)
    }
}
