//! The command line: what several subcommands share.

mod board;
mod long;
mod values;

pub use board::BoardArgs;
pub use long::LongArgs;
pub use values::{Sizes, size};

use std::time::Duration;

use clap::{Args, Parser, ValueEnum};
use nqueens::text::{Format, Notation};
use nqueens::{Backend, Kernel, Method, Options};

use crate::commands::Command;
use crate::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  nqueens count 18                      how many solutions there are
  nqueens count 4..16 --fundamental     a table, also up to symmetry
  nqueens count 8 --queen d5 --block 0,0
  nqueens list 8 --limit 3              a solution on each line
  nqueens find 8 --format grid          one solution, drawn
  nqueens find 1000000 | nqueens check

Exit status:
  0    done
  1    no solution, an invalid placement or a mismatch
  2    bad usage or input, or another error
  3    stopped by the time limit, or a merge that lacks units
  130  stopped by Ctrl-C (143 by SIGTERM)";

/// Count, list, complete and check N-Queens placements
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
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
    /// Count on the processor's cores or on GPUs [default: cpu]
    #[arg(long, global = true, ignore_case = true, value_parser = values::choice(Backend::ALL, Backend::name))]
    pub backend: Option<Backend>,
    /// Count on the OpenCL device with this index in `nqueens info`; repeat for more
    #[arg(long = "device", global = true, value_name = "INDEX", value_delimiter = ',')]
    pub devices: Vec<u32>,
    /// Stop after this long, such as 90, 500ms, 10m, 2h or 3d
    #[arg(long, global = true, value_name = "TIME", value_parser = values::duration, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Keep working memory within this size, such as 512M or 4G [default: 1G]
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

#[derive(Args)]
pub struct FormatArgs {
    /// Write solutions in this format [default: lines]
    #[arg(long, short, ignore_case = true)]
    format: Option<FormatName>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Lines,
    Grid,
    Svg,
    Json,
}

impl FormatArgs {
    /// The format asked for. `json` is the subcommand's kind of JSON.
    pub fn choose(&self, flags: &Shared, json: Format) -> Outcome<Format> {
        match (self.format, flags.json) {
            (None, true) | (Some(FormatName::Json), _) => Ok(json),
            (Some(_), true) => Err(Failure::error("--json cannot go with another --format")),
            (None | Some(FormatName::Lines), _) => Ok(Format::Lines),
            (Some(FormatName::Grid), _) => Ok(Format::Grid),
            (Some(FormatName::Svg), _) => Ok(Format::Svg),
        }
    }
}
