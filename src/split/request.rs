//! What a back end is handed: many strips, each made only when its turn comes.

use std::time::Duration;

use crate::Result;
use crate::plan::Strip;
use crate::plan::grid::Grid;

/// What is known of a strip before it is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// By colour, the queens on even rows and on odd rows.
    pub(crate) queens: [[u32; 2]; 2],
    /// At least its sets A, B and D.
    pub(crate) extent: [usize; 3],
    pub(crate) windows: usize,
    /// About its time on one core.
    pub(crate) nanos: f64,
}

/// What has computed a strip, by the names that a journal records.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Producer<'a> {
    /// Such as "cpu avx2".
    pub(crate) device: &'a str,
    /// "lists", "tables" or "lists+tables". A strip without states has none.
    pub(crate) join: Option<&'a str>,
}

/// Takes a strip's index, its windows' sums, what computed them, and the core or device time that they took, on any
/// of the call's threads. An error stops the call.
pub(crate) type StripDone<'a> = &'a (dyn Fn(usize, &[u128], Producer<'_>, Duration) -> Result<()> + Sync);

#[derive(Clone, Copy)]
pub(crate) struct Requests<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) outlines: &'a [Outline],
    /// Makes the strip with this index.
    pub(crate) strip: &'a (dyn Fn(usize) -> Result<Strip<'a>> + Sync),
    pub(crate) done: StripDone<'a>,
}
