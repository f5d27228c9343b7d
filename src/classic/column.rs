//! What a classic method knows of each column.

/// A column with no given queen.
pub(super) struct Column<S> {
    pub(super) index: u32,
    /// The number of such columns before it.
    pub(super) depth: usize,
    /// The distance to the next such column.
    pub(super) gap: u32,
    /// The rows that the board's rules and given queens leave it, in rising order.
    pub(super) choices: Vec<u32>,
    /// The rows of `choices`, as a set.
    pub(super) open: S,
}
