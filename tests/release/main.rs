//! Programs that follow the docs of release 0.1.0 keep working, and what it wrote still opens. A change that needs
//! an edit of `rust.rs` or `command.txt` breaks users, and needs an upgrade step in `CHANGELOG.md`. `tests/abi`
//! and `python/tests/test_release.py` do the same for C, C++ and Python.

#[cfg(feature = "cli")]
mod command;
mod journal;
mod rust;
mod version;
