//! Turns what editors make of text into `\n` line ends, plain spaces, plain quotes and ASCII cells.

/// Appends the plain form of `utf8`, at most three times as long. `after_return` says whether the text
/// so far ended with a CR.
pub(super) fn append_plain(utf8: &[u8], after_return: &mut bool, text: &mut Vec<u8>) {
    // Not `all`: without an early exit, this runs on vectors.
    if utf8.iter().fold(!*after_return, |is_plain, &byte| is_plain & matches!(byte, b'\n' | b' '..=b'~')) {
        return text.extend_from_slice(utf8);
    }
    for character in String::from_utf8_lossy(utf8).chars() {
        let follows_return = std::mem::replace(after_return, character == '\r');
        match character {
            '\n' if follows_return => {}
            '\n' | '\r' => text.push(b'\n'),
            // The byte-order marks of files that were joined, a zero-width space and DOS's end mark.
            '\u{feff}' if text.last().is_none_or(|&last| last == b'\n') => {}
            '\u{feff}' | '\u{200b}' | '\u{1a}' => text.push(b' '),
            _ if character.is_whitespace() && character != '\t' => text.push(b' '),
            // All become single quotes, which cannot end a string of standard JSON.
            '“' | '”' | '‘' | '’' => text.push(b'\''),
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
