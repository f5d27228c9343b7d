use std::io::{self, Write};

use clap::{Args, Command};
use clap_mangen::roff::{Roff, roman};

use crate::failure::{Failure, Outcome, Status};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens man > ~/.local/share/man/man1/nqueens.1";

/// Write the manual page, as roff
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(&self, session: &Session, root: &Command) -> Outcome {
        session.print(page(root).map_err(Failure::from_output)?).map(|()| Status::Done)
    }
}

/// One page for all the subcommands, so that there is one file to install.
fn page(root: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    writeln!(page, ".SH SYNOPSIS\n\\fBnqueens\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n.SH COMMANDS")?;
    for command in root.get_subcommands() {
        let mut command =
            command.clone().bin_name(format!("nqueens {}", command.get_name())).disable_help_flag(true);
        let usage = command.render_usage().to_string();
        let about =
            command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default();
        Roff::new()
            .control("SS", [usage.trim_start_matches("Usage: ")])
            .text([roman(about)])
            .to_writer(&mut page)?;
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        for line in String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH")) {
            writeln!(page, "{line}")?;
        }
        write_epilogue(&command, false, &mut page)?;
    }
    man.render_options_section(&mut page)?;
    write_epilogue(root, true, &mut page)?;
    Ok(page)
}

/// The parts that follow a command's help, such as its examples, each under its heading.
fn write_epilogue(command: &Command, as_sections: bool, page: &mut Vec<u8>) -> io::Result<()> {
    let (epilogue, mut roff) =
        (command.get_after_help().map(ToString::to_string).unwrap_or_default(), Roff::new());
    for (heading, body) in epilogue.split("\n\n").filter_map(|part| part.split_once(":\n")) {
        if as_sections {
            roff.control("SH", [heading.to_uppercase().as_str()]);
        } else {
            roff.control("PP", []).text([roman(format!("{heading}:"))]);
        }
        roff.control("nf", []).text([roman(body)]).control("fi", []);
    }
    roff.to_writer(page)
}
