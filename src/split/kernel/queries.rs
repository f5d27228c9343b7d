//! A leaf's queries, as the hot loops read them.
//!
//! A query has a byte for the square of each queen, and the index of its counters in the upper half. **Twins** are
//! two queries that differ only in their last queen and their counters, so that the other squares are loaded once.

/// How many queries ahead a counter is fetched.
pub(super) const LOOK_AHEAD: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct QueryList<'a> {
    pub(crate) queries: &'a [u64],
    /// Those past this many are only looked ahead to.
    pub(crate) length: usize,
}

impl QueryList<'_> {
    /// The queries that must follow the last one.
    pub(crate) const SLACK: usize = LOOK_AHEAD;
}

#[derive(Clone, Copy)]
pub(crate) struct Queries<'a> {
    pub(crate) singles: QueryList<'a>,
    /// Each next to its twin.
    pub(crate) twins: QueryList<'a>,
    pub(crate) has_four_queens: bool,
}
