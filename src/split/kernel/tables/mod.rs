//! The table join's hot loops. They slice and narrow tables, write queries, and sweep the tables with those.

mod narrow;
mod orders;
mod slice;
mod squares;
mod sweep;
mod table;

pub(crate) use narrow::{Moves, Narrow};
pub(crate) use orders::{Fitting, MAX_TAIL, MIN_TAIL, OrderWord, WriteQueries};
pub(crate) use slice::Slice;
pub(crate) use squares::{Cell, SQUARES, SquaresRoom};
pub(crate) use sweep::{Counters, Sweep};
pub(crate) use table::{IN_USE, SLOTS, Table};
