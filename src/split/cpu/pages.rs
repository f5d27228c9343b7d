//! Room for planes, straight from the system. It goes back whole when it is freed, and large pages make it
//! quicker to touch for the first time and to hop around in.

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Error, Result};

/// The size of a large page.
const STEP: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Pages(Option<MmapMut>);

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
                let pages = MmapMut::map_anon(ample.min(most_bytes).max(bytes))
                    .map_err(|_| Error::OutOfMemory("the system refused more memory".into()))?;
                // Only a hint, which a system without large pages refuses.
                #[cfg(target_os = "linux")]
                let _ = pages.advise(memmap2::Advice::HugePage);
                pages
            }
        };
        Ok(bytemuck::cast_slice_mut(&mut self.0.insert(pages)[..bytes]))
    }
}
