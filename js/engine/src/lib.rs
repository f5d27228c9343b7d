//! The library as a WebAssembly module. It runs in the package's workers, and is no public interface: the
//! TypeScript in `js/src` checks the arguments, and stops a call by ending its worker.

mod board;
mod check;
mod host;
mod search;
