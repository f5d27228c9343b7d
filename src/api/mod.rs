//! The public operations. Each checks its options and picks a method.

mod count;
mod cursor;
mod find;
mod iterator;
mod list;
mod plan;
mod position;
mod producer;
mod proof;
mod sample;
mod squares;

pub use count::{Symmetric, count, count_fundamental, count_symmetric};
pub use cursor::Cursor;
pub use find::{find, find_seeded};
pub use iterator::{SolutionIter, solutions};
pub use list::{list, list_from};
pub use position::position;
pub use sample::sample;
pub use squares::{SquareCounts, count_per_square};
