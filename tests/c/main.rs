//! Builds the C and C++ harnesses and examples, links each statically and dynamically, and runs them.

mod build;
mod header;
