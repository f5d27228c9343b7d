//! The kernels' source, and the sizes that they share with the host.

use crate::split::layout::POSES;

/// The lanes of a block, and so the counts in a row of a plane.
pub(super) const LANES: usize = 64;
/// The rows of a table in local memory. The last is that of an absent queen.
pub(super) const SQUARES: usize = 128;
/// The most words of 32 orders in a batch.
pub(super) const WORDS: usize = 12;
/// The most columns that labels range over.
pub(super) const COLUMNS: usize = 19;
/// The placements of a lane that a work-group of the largest size keeps for its pass.
pub(super) const KEPT_PER_LANE: usize = 256;
/// The rows that a work-group of `tally` sums.
pub(super) const TALLY_ROWS: usize = 1024;
/// The sets B that a work-group of `combine` takes.
pub(super) const COMBINED_SETS: usize = 16;

/// The fewest and the most work-items in a group.
pub(super) const GROUP_ITEMS: [usize; 2] = [LANES, 4 * LANES];
/// Above what the join takes.
pub(super) const LOCAL_BYTES: u64 = 29 << 10;

/// The program for work-groups of so many items. With `is_survey`, the join counts its own traffic.
pub(super) fn source(items: usize, is_survey: bool) -> String {
    let sizes = [
        ("ITEMS", items),
        ("LANES", LANES),
        ("SQUARES", SQUARES),
        ("WORDS", WORDS),
        ("COLUMNS", COLUMNS),
        ("KEPT_PER_LANE", KEPT_PER_LANE),
        ("TALLY_ROWS", TALLY_ROWS),
        ("COMBINED_SETS", COMBINED_SETS),
        ("POSES", POSES),
    ];
    let sizes = sizes.into_iter().chain(is_survey.then_some(("SURVEY", 1)));
    let sizes: String = sizes.map(|(name, size)| format!("#define {name} {size}\n")).collect();
    sizes + include_str!("sums.cl") + include_str!("join.cl")
}
