//! WebAssembly in a JavaScript engine. It has one heap and one thread.

use std::io::Read;
use std::ops::{Deref, DerefMut, Range};

pub(crate) use web_time::{Instant, SystemTime};

use crate::{Result, memory};

/// Threads would need shared memory, which browsers give only to pages with special HTTP headers.
pub(crate) const HAS_THREADS: bool = false;

const CACHE_LINE: usize = 64;

/// A page cannot learn the machine's name.
pub(crate) fn host_name() -> String {
    String::new()
}

pub(crate) type Utf8<'a> = &'a mut dyn Read;

/// Text comes from JavaScript's strings, and so is decoded already. A decoder would add 140 KB to the download.
pub(crate) fn utf8(bytes: &mut dyn Read) -> Utf8<'_> {
    bytes
}

/// Bytes of the heap that start on a cache line, as a system's pages do.
pub(crate) struct Mapping {
    padded: Vec<u8>,
    used: Range<usize>,
}

pub(crate) fn map_zeroed(bytes: usize) -> Result<Mapping> {
    let padded = memory::filled(0, bytes.saturating_add(CACHE_LINE))?;
    let start = padded.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    Ok(Mapping { padded, used: start..start + bytes })
}

impl Deref for Mapping {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.padded[self.used.clone()]
    }
}

impl DerefMut for Mapping {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.padded[self.used.clone()]
    }
}
