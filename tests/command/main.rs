//! The real `nqueens` binary, as its users run it.
#![cfg(feature = "cli")]

mod check;
mod count;
mod each;
mod solutions;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod terminal;
mod tools;

use std::io::Write;
use std::process::{Command, Stdio};

/// The command with these arguments, split at spaces, and pipes on all sides.
fn nqueens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run_with(arguments: &str, input: &str) -> Run {
    let mut child = nqueens(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn run(arguments: &str) -> Run {
    run_with(arguments, "")
}

impl Run {
    /// The output of a run that succeeded without a remark.
    #[track_caller]
    fn result(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    fn assert_fails(self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.out.is_empty() && self.err.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

/// Writes a file where the command runs.
fn write_file(name: &str, text: &str) {
    std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), text).unwrap();
}
