//! The kernels' source, and what it asks of a device.

use crate::split::kernel::LANES;
use crate::split::layout::POSES;

/// Declares sizes for both languages.
macro_rules! sizes {
    ($($(#[$meaning:meta])* $name:ident = $size:literal,)*) => {
        $($(#[$meaning])* pub(super) const $name: usize = $size;)*
        const DEFINITIONS: &str = concat!($("#define ", stringify!($name), " ", $size, "\n",)*);
    };
}

sizes! {
    /// The most squares on a key's tail rows and free columns.
    SQUARES = 128,
    /// At least the columns that labels range over, and the most tail rows of a key.
    LISTED = 20,
    /// Enough to divide exactly by a key's sets or rows, and few enough for the product to fit a word.
    RECIPROCAL_BITS = 23,
    /// The parts of a total.
    SPREAD = 256,
    /// The counts that a work-group clears or sums.
    STRETCH = 16384,
}

#[derive(Clone, Copy)]
pub(super) enum Duty {
    Clear,
    Extend,
    Multiply,
    Tally,
    Combine,
}

/// The kernels, by [`Duty`].
pub(super) const KERNELS: [&std::ffi::CStr; 5] = [c"clear", c"extend", c"multiply", c"tally", c"combine"];
/// They have work for so many items in a group, even on a device that would be content with fewer.
pub(super) const USEFUL_ITEMS: u64 = 32;
/// Above what the kernels take.
pub(super) const LOCAL_BYTES: u64 = 8 << 10;

/// Objects to groups that would not have an item for each parent of a list.
pub(super) fn too_few_items(items: u64) -> Option<String> {
    (items < 16).then(|| format!("allows work-groups of {items} items where a count needs 16"))
}

pub(super) fn source() -> String {
    let kernels = concat!(include_str!("sums.cl"), include_str!("lists.cl"));
    format!("#define LANES {LANES}\n#define POSES {POSES}\n{DEFINITIONS}{kernels}")
}
