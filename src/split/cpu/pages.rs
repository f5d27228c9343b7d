//! Room for planes, which is kept from one tile to the next.

use bytemuck::Pod;

use crate::Result;
use crate::runtime::{Mapping, map_zeroed};

/// The size of a large page.
const STEP: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Pages(Option<Mapping>);

impl Pages {
    /// Room for `length` items, with any content. Room from before is kept if it is within `most_bytes`.
    pub(super) fn take<T: Pod>(&mut self, length: usize, most_bytes: usize) -> Result<&mut [T]> {
        let bytes = length.saturating_mul(size_of::<T>());
        let kept = self.0.take().filter(|pages| (bytes..=most_bytes.max(bytes)).contains(&pages.len()));
        let pages = match kept {
            Some(pages) => pages,
            None => {
                // Pages that are never touched cost nothing, and the next tile may be a little larger.
                let ample = bytes.saturating_add(bytes / 2).div_ceil(STEP).saturating_mul(STEP);
                map_zeroed(ample.min(most_bytes).max(bytes))?
            }
        };
        Ok(bytemuck::cast_slice_mut(&mut self.0.insert(pages)[..bytes]))
    }
}
