//! The flag that says how to write solutions.

use clap::{Args, ValueEnum};
use nqueens::text::Format;

use crate::failure::{Failure, Outcome};
use crate::flags::Shared;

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
