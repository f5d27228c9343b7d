//! Times counting, listing and finding on constrained boards.

fn main() {}
