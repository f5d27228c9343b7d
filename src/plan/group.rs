//! The units that can be computed together. Both plans are lists of these.

use std::ops::Range;

use super::term::LineSet;

/// Consecutive units with one chunk of sets A.
#[derive(Debug)]
pub(super) struct Group {
    /// The chunk's place in [`Term::even_rows`](super::term::Term::even_rows). A unit lacks the sets above its class.
    pub(super) chunk: Range<usize>,
    pub(super) units: u32,
    /// Without a slide, unit k has the term's k-th set C, and the chunk's sets as they are.
    pub(super) slide: Option<Slide>,
}

/// Windows on rows that repeat without end. Unit k has the k-th.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    /// The pattern of the odd rows.
    pub(super) leader: LineSet,
    /// The first window's first row.
    pub(super) first: u32,
}
