//! The hot loops, for each instruction set.

mod choice;

pub use choice::Kernel;
