//! The limits of the readers and writers.

/// The most text, in bytes, in a board file, and from one placement of a solution file to the next.
/// The numbers of a placement do not count towards it.
pub const MAX_BYTES: u64 = 64 << 20;

/// The largest board that is read or written as a grid.
pub const MAX_GRID_SIZE: u32 = 4096;

/// The most queens, blocked squares and excluded diagonals in one picture, over all its boards.
pub const MAX_SVG_PIECES: usize = 1_000_000;

/// The largest board of a heat map.
pub const MAX_HEAT_MAP_SIZE: u32 = 64;
