//! Programs written against release 0.1.0 keep working. `rust.rs` and `command.txt` are frozen: a change
//! that needs an edit of either breaks users. `tests/abi` and `python/tests/test_release.py` do the same
//! for C, C++ and Python.

#[cfg(feature = "cli")]
mod command;
mod rust;
