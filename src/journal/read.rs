//! Reads a journal, and tells a torn record from any other damage.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fault::io_error;
use super::record::{CHECKSUM_DIGITS, CHECKSUM_FIELD, FORMAT, HEADER_KIND, Header, Record};
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Result, memory};

/// Far more than a record takes: a power cut can leave zeros in place of the last seconds' records.
const LONGEST_LINE: usize = 1 << 20;
/// A header is on the disk before anything follows it, so no more zeros than this can replace it.
const LONGEST_HEADER: usize = 80;
/// `cat` can leave this mark of UTF-8 before any header, not only the first.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How a journal ends.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// The journal's length in bytes, without a torn record.
    pub(crate) whole_bytes: u64,
    /// Whether the last whole record lacks only its line end.
    pub(crate) lacks_line_end: bool,
    /// Whether the file is UTF-16. Its own bytes are then not those counted here, and nothing can be appended.
    pub(crate) is_utf16: bool,
    /// The notice, if the last record is torn.
    pub(crate) torn: Option<String>,
    /// A notice for each torn record that `cat` has put another journal after.
    torn_earlier: Vec<String>,
}

impl Ending {
    pub(crate) fn notices(&self) -> impl Iterator<Item = &str> {
        self.torn_earlier.iter().chain(&self.torn).map(String::as_str)
    }
}

/// Hands each record to `take` with its line number, until that has enough. The first is a header, and all are of
/// its n and plan.
pub(crate) fn read(
    file: &mut dyn Read,
    path: &Path,
    poll: Poll<'_>,
    take: &mut dyn FnMut(u64, Record) -> Result<ControlFlow<()>>,
) -> Result<Ending> {
    let name = path.display();
    let refuse = |cause: String| Error::Journal(format!("{name}{cause}"));
    // `Take` counts the bytes before they are decoded.
    let mut raw = file.take(u64::MAX);
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(&mut raw));
    let (mut bytes, mut text_bytes) = (memory::reserved(LONGEST_LINE)?, 0);
    let (mut ending, mut header) = (Ending::default(), None);
    for number in 1u64.. {
        if number.is_multiple_of(1024) {
            poll.check()?;
        }
        bytes.clear();
        let length = (&mut text).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes);
        let length = length.map_err(|error| io_error("read", path, &error))?;
        text_bytes += length as u64;
        let is_last_line = !bytes.ends_with(b"\n") && length < LONGEST_LINE;
        let (mut rest, mut held_back) = (&bytes[..], 0);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(next_journal(rest));
            let ends_a_file = is_last_line || !rest.is_empty();
            let line = piece.strip_prefix(BYTE_ORDER_MARK).unwrap_or(piece);
            let line = line.strip_suffix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
            match Record::parse(line) {
                Ok(record) => {
                    let own = match (header, &record) {
                        (Some(own), _) | (None, &Record::Header { header: own, .. }) => *header.insert(own),
                        _ => return Err(refuse(" has lost its first line, the journal's header".into())),
                    };
                    record.require_below(own).map_err(|cause| refuse(format!(": line {number} {cause}")))?;
                    if take(number, record)?.is_break() {
                        return Ok(ending);
                    }
                }
                Err(_) if line.is_empty() => {}
                Err(_) if ends_a_file && is_torn(line, header.is_some()) => {
                    if rest.is_empty() {
                        ending.torn = Some(format!("{name}: dropped a torn last record, on line {number}"));
                        break;
                    }
                    let notice = format!("{name}: passed over a torn record, on line {number}");
                    memory::push(&mut ending.torn_earlier, notice)?;
                    // It may only stay while the header after it does.
                    held_back += piece.len() as u64;
                    continue;
                }
                Err(_) if header.is_none() && !line.starts_with(HEADER_KIND.as_bytes()) => {
                    return Err(refuse(format!(" is not a journal: it does not start with `{HEADER_KIND}`")));
                }
                Err(cause) => return Err(refuse(format!(": line {number} {cause}"))),
            }
            ending.whole_bytes += std::mem::take(&mut held_back) + piece.len() as u64;
            ending.lacks_line_end = !piece.ends_with(b"\n");
        }
        if is_last_line {
            break;
        }
    }
    Ok(Ending { is_utf16: u64::MAX - raw.limit() != text_bytes, ..ending })
}

/// A journal's first record, if it has one yet.
pub(crate) fn read_header(file: &mut dyn Read, path: &Path) -> Result<Option<Header>> {
    let mut first = None;
    read(file, path, Watch::new(&Options::new()).worker(), &mut |_, record| {
        if let Record::Header { header, .. } = record {
            first = Some(header);
        }
        Ok(ControlFlow::Break(()))
    })?;
    Ok(first)
}

/// Where another journal starts within a line, as `cat` leaves it after one with no final line end.
/// Otherwise the line's length.
fn next_journal(line: &[u8]) -> usize {
    let starts_header = |rest: &[u8]| {
        rest.strip_prefix(HEADER_KIND.as_bytes()).is_some_and(|rest| rest.starts_with(b" format="))
    };
    (1..line.len()).find(|&at| starts_header(&line[at..])).unwrap_or(line.len())
}

/// Whether a write that was cut short can leave `line`: a record's start, and then perhaps zeros.
fn is_torn(line: &[u8], after_header: bool) -> bool {
    let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let Some(text) =
        str::from_utf8(written).ok().filter(|text| text.bytes().all(|c| matches!(c, b' '..=b'~')))
    else {
        return false;
    };
    let is_cut = text.split_once(CHECKSUM_FIELD).is_none_or(|(_, sum)| sum.len() < CHECKSUM_DIGITS);
    let lost_line_end = written.len() < line.len() && Record::parse(written).is_ok();
    let may_start = |start: &str| start.starts_with(text) || text.starts_with(start);
    let starts_record = may_start(&format!("{HEADER_KIND} format={FORMAT} n="))
        || after_header && (may_start("shard n=") || may_start("unit n="));
    starts_record && (is_cut || lost_line_end) && (after_header || line.len() <= LONGEST_HEADER)
}
