//! The text on its way out.

use std::io::{self, Write};

/// The buffer is passed on once it holds this much, and no single request for room is larger.
pub(super) const PORTION: usize = 64 << 10;

/// Unlike `BufWriter`, it lends its room, so that numbers are formatted in place.
pub(super) struct TextBuffer<W> {
    pub(super) out: W,
    pub(super) bytes: Vec<u8>,
    pub(super) length: usize,
}

impl<W: Write> TextBuffer<W> {
    /// At least `wanted` bytes past the text. The caller adds what it uses to `length`.
    #[inline]
    pub(super) fn room(&mut self, wanted: usize) -> io::Result<&mut [u8]> {
        if self.bytes.len() - self.length < wanted {
            self.drain()?;
        }
        Ok(&mut self.bytes[self.length..])
    }

    #[inline]
    pub(super) fn push(&mut self, text: &[u8]) -> io::Result<()> {
        self.room(text.len())?[..text.len()].copy_from_slice(text);
        self.length += text.len();
        Ok(())
    }

    pub(super) fn drain(&mut self) -> io::Result<()> {
        self.out.write_all(&self.bytes[..std::mem::take(&mut self.length)])?;
        self.out.flush()
    }
}
