//! Turns text as editors save it into UTF-8 with `\n` line ends, plain spaces and plain quotes.

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    after_return: bool,
}

impl Decoder {
    /// Appends the text of `raw`, at most twice its length, and returns how many bytes that used:
    /// all but an unfinished last character.
    pub(super) fn decode(&mut self, raw: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None if raw.len() < 2 && !is_last => return 0,
            None => *self.encoding.insert(match raw {
                [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            }),
        };
        match encoding {
            Encoding::Utf8 => self.decode_utf8(raw, is_last, text),
            Encoding::Utf16(unit) => {
                // No format gives a meaning to a character outside the basic plane.
                for pair in raw.chunks_exact(2) {
                    let character = char::from_u32(unit([pair[0], pair[1]]).into());
                    self.push(character.unwrap_or(char::REPLACEMENT_CHARACTER), text);
                }
                if is_last && raw.len() % 2 == 1 {
                    self.push(char::REPLACEMENT_CHARACTER, text);
                }
                raw.len() & !1
            }
        }
    }

    fn decode_utf8(&mut self, raw: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        // Not `all`: without an early exit, this runs on vectors.
        let is_clean = raw.iter().fold(true, |clean, &byte| clean & matches!(byte, b'\n' | b' '..=b'~'));
        if is_clean && !self.after_return {
            text.extend_from_slice(raw);
            return raw.len();
        }
        let mut used = 0;
        for chunk in raw.utf8_chunks() {
            chunk.valid().chars().for_each(|character| self.push(character, text));
            used += chunk.valid().len();
            if !is_last && used + chunk.invalid().len() == raw.len() {
                break;
            }
            // Latin-1 is the likeliest source of bytes that are no UTF-8.
            chunk.invalid().iter().for_each(|&byte| self.push(byte.into(), text));
            used += chunk.invalid().len();
        }
        used
    }

    fn push(&mut self, character: char, text: &mut Vec<u8>) {
        let after_return = std::mem::replace(&mut self.after_return, character == '\r');
        match character {
            '\n' if after_return => {}
            '\n' | '\r' => text.push(b'\n'),
            // Byte-order marks, also inside files that were joined, a zero-width space and DOS's end mark.
            '\u{feff}' if text.last().is_none_or(|&last| last == b'\n') => {}
            '\u{feff}' | '\u{200b}' | '\u{1a}' => text.push(b' '),
            '\t' => text.push(b'\t'),
            _ if character.is_whitespace() => text.push(b' '),
            _ if character.is_ascii() => text.push(character as u8),
            '“' | '”' => text.push(b'"'),
            '‘' | '’' => text.push(b'\''),
            '│' | '┃' | '║' => text.push(b'|'),
            // The other characters that draw boxes.
            '\u{2500}'..='\u{257f}' => text.push(b'+'),
            '…' => text.extend_from_slice(b"..."),
            '·' => text.push(b'.'),
            '×' => text.push(b'x'),
            '−' => text.push(b'-'),
            '♛' | '♕' => text.push(b'Q'),
            _ => text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
