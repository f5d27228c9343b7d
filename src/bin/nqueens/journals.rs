//! What the subcommands for long counts share.

use std::path::{Path, PathBuf};

use nqueens::long::Ledger;

use crate::failure::Outcome;
use crate::session::Session;

/// Reads and merges journals, and passes their notices on.
pub fn read(session: &Session, paths: &[PathBuf]) -> Outcome<Ledger> {
    let ledger = session.with_progress("reading", |options| Ledger::read(paths, &options))?;
    ledger.notices().for_each(|notice| session.notice(notice));
    Ok(ledger)
}

/// A path as one word of a POSIX shell's command, and not as a flag.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "_-+./:,@".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
