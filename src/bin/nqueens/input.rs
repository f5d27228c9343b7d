//! Files named on the command line, and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::Error;
use nqueens::text::{Form, Reader};

use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::session::Session;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a message calls the file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// The value of a flag that states a file's form.
pub fn form() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::ALL.iter().map(|form| form.name())).try_map(|name| name.parse::<Form>())
}

/// Runs `read` on the file, and puts the file's name before its errors and notices.
pub fn read<T>(
    session: &Session,
    path: &Path,
    read: impl FnOnce(Reader<'_>, &mut dyn Read) -> nqueens::Result<T>,
) -> Outcome<T> {
    let name = name(path);
    let mut notice = |text: &str| session.notice(format_args!("{name}: {text}"));
    let reader = Reader::new().notation(session.flags.notation()).notices(&mut notice);
    let result = if is_stdin(path) {
        if io::stdin().is_terminal() {
            session.notice(format!(
                "reading standard input; end it with Ctrl-{}",
                if cfg!(windows) { 'Z' } else { 'D' }
            ));
        }
        read(reader, &mut io::stdin().lock())
    } else {
        let file =
            File::open(path).map_err(|error| Failure::error(format!("cannot open {name}: {error}")))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        session.progress.begin("reading");
        let result = read(reader, &mut MeteredFile { file, length, done: 0, progress: &session.progress });
        session.progress.end();
        result
    };
    result.map_err(|error| match error {
        Error::Stopped(_) => error.into(),
        _ => Failure::error(format!("{name}: {error}")),
    })
}

struct MeteredFile<'a> {
    file: File,
    length: u64,
    done: u64,
    progress: &'a Progress,
}

impl Read for MeteredFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.done += count as u64;
        // A pipe has no length.
        if self.done <= self.length {
            self.progress.report(self.done as f64 / self.length.max(1) as f64);
        }
        Ok(count)
    }
}
