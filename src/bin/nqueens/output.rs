//! Standard output.

use std::io::{self, IsTerminal, Write};

use crate::progress::Progress;

/// Unbuffered, and clear of the progress bar.
pub struct Stdout {
    /// Only on a terminal, which it shares with the bar.
    progress: Option<Progress>,
}

impl Stdout {
    pub fn new(progress: Progress) -> Self {
        Self { progress: io::stdout().is_terminal().then_some(progress) }
    }

    pub fn is_terminal(&self) -> bool {
        self.progress.is_some()
    }
}

impl Write for Stdout {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let write = || {
            let mut out = io::stdout().lock();
            out.write_all(text).and_then(|()| out.flush()).map(|()| text.len())
        };
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
