//! The C boundary: one module for each C object, with the logic in the safe crate.
//!
//! `make header` turns the public items of these modules, in this order, into `include/nqueens.h`.
//! Their names and doc comments are therefore C's. A pointer to one value arrives as an `Option` of
//! a reference or `Box`, which has a nullable pointer's layout. A function that can fail runs inside
//! [`call::guard`].
#![allow(non_camel_case_types, non_snake_case, reason = "the names are those of the C header")]
#![allow(unsafe_code, reason = "C hands over raw pointers and callbacks, and finds functions by their names")]

mod call;

mod status;

mod version;

mod old;

mod board;
mod cancel;
mod check;
mod count;
mod cursor;
mod device;
mod find;
mod kernel;
mod ledger;
mod number;
mod options;
mod plan;
mod search;
mod squares;
