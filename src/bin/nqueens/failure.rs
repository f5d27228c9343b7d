//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};

use nqueens::Error;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// No solution, an invalid placement, or results that disagree.
    Negative = 1,
    Error = 2,
    /// The time limit passed before the result was whole.
    Unfinished = 3,
    Interrupted = 130,
    Terminated = 143,
}

impl Status {
    /// This verdict, unless printing it failed. A closed pipe must not turn it into success.
    pub fn after(self, printed: Outcome<()>) -> Outcome {
        match printed {
            Err(failure) if failure.status != Self::Done => Err(failure),
            _ => Ok(self),
        }
    }
}

pub type Outcome<T = Status> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    message: Option<String>,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()) }
    }

    /// Bad usage or input.
    pub fn error(message: impl Display) -> Self {
        Self::new(Status::Error, message)
    }

    /// A failed write of the result. A reader that has closed the pipe has all that it wants.
    pub fn from_output(error: io::Error) -> Self {
        match error.downcast::<Error>() {
            Ok(error) => error.into(),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Self { status: Status::Done, message: None }
            }
            Err(error) => Self::error(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn report(self) -> Status {
        if let Some(message) = self.message {
            say(message);
        }
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Stopped(_) => Status::Unfinished,
            Error::Mismatch(_) => Status::Negative,
            _ => Status::Error,
        };
        Self::new(status, error)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("nqueens: {message}\n").as_bytes());
}
