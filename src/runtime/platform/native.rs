//! An operating system.

use std::io::Read;
pub(crate) use std::time::{Instant, SystemTime};

use encoding_rs_io::DecodeReaderBytes;
pub(crate) use memmap2::MmapMut as Mapping;

use crate::{Error, Result};

pub(crate) const HAS_THREADS: bool = true;

/// The machine's name, or an empty one.
pub(crate) fn host_name() -> String {
    hostname::get().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) type Utf8<'a> = DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>;

/// A file's text, whether it is in UTF-8 or in UTF-16 with a byte-order mark.
pub(crate) fn utf8(bytes: &mut dyn Read) -> Utf8<'_> {
    DecodeReaderBytes::new(bytes)
}

/// Bytes straight from the system, which go back whole when they are freed. Large pages make them quicker to
/// touch for the first time and to hop around in.
pub(crate) fn map_zeroed(bytes: usize) -> Result<Mapping> {
    let pages =
        Mapping::map_anon(bytes).map_err(|_| Error::OutOfMemory("the system refused more memory".into()))?;
    // Only a hint, which a system without large pages refuses.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
