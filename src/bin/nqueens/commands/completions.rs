use clap::{Args, Command};
use clap_complete::Shell;

use crate::failure::{Outcome, Status};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens completions bash > ~/.local/share/bash-completion/completions/nqueens
  nqueens completions fish > ~/.config/fish/completions/nqueens.fish";

/// Write a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self, session: &Session, mut root: Command) -> Outcome {
        // Into memory: the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "nqueens", &mut script);
        session.print(script).map(|()| Status::Done)
    }
}
