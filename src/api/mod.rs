//! The public operations. Each checks its options and picks a method.

mod count;
mod cursor;
mod find;
mod list;
mod plan;

pub use count::{Fundamental, count, count_fundamental};
pub use cursor::Cursor;
pub use find::find;
pub use list::list;
