//! Reads a journal, and tells a torn last record from any other damage.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::io_error;
use super::record::{CHECKSUM_DIGITS, CHECKSUM_FIELD, FORMAT, HEADER_KIND, Record};
use crate::runtime::Poll;
use crate::{Error, Result, memory};

/// Far more than a record takes: a power cut can leave zeros in place of the last seconds' records.
const LONGEST_LINE: usize = 1 << 20;
/// A header is on the disk before anything follows it, so no more zeros than this can replace it.
const LONGEST_HEADER: usize = 80;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How a journal ends.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// Its length in bytes, without a torn record.
    pub(crate) whole_bytes: u64,
    /// Whether the last whole record lacks only its line end.
    pub(crate) lacks_line_end: bool,
    /// The notice, if the last record is torn.
    pub(crate) torn: Option<String>,
}

/// Hands each record to `take` with its line number. The first is a header, and all are of its n.
pub(crate) fn read(
    file: impl Read,
    path: &Path,
    poll: Poll<'_>,
    mut take: impl FnMut(u64, Record) -> Result<()>,
) -> Result<Ending> {
    let refuse = |cause: String| Error::Journal(format!("{}{cause}", path.display()));
    let (mut file, mut bytes) = (BufReader::new(file), memory::reserved(LONGEST_LINE)?);
    let (mut ending, mut size) = (Ending::default(), None);
    for number in 1u64.. {
        if number.is_multiple_of(1024) {
            poll.check()?;
        }
        bytes.clear();
        let length = (&mut file).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes);
        let length = length.map_err(|error| io_error("read", path, &error))?;
        let is_last = !bytes.ends_with(b"\n") && length < LONGEST_LINE;
        let line = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).trim_ascii();
        if !line.is_empty() {
            match Record::parse(line) {
                Ok(record) if size.is_some() || matches!(record, Record::Header(_)) => {
                    let (own, found) = (*size.get_or_insert(record.size()), record.size());
                    if found != own {
                        return Err(refuse(format!(": line {number} is of n = {found}, not n = {own}")));
                    }
                    take(number, record)?;
                }
                Ok(_) => return Err(refuse(" has lost its first line, the journal's header".into())),
                Err(_) if is_last && is_torn(line, size.is_some()) => {
                    let path = path.display();
                    ending.torn = Some(format!("{path}: dropped a torn last record, on line {number}"));
                    break;
                }
                Err(_) if size.is_none() && !line.starts_with(HEADER_KIND.as_bytes()) => {
                    return Err(refuse(format!(" is not a journal: {}", why_no_journal(line))));
                }
                Err(cause) => return Err(refuse(format!(": line {number} {cause}"))),
            }
        }
        ending.whole_bytes += length as u64;
        if is_last {
            ending.lacks_line_end = length > 0;
            break;
        }
    }
    Ok(ending)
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

fn why_no_journal(first_line: &[u8]) -> String {
    match first_line {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'n', 0, b'q', 0, ..] | [0, b'n', 0, b'q', ..] => {
            "it is UTF-16 text; convert it to UTF-8".into()
        }
        [0x1f, 0x8b, ..] => "it is compressed; unpack it with gunzip".into(),
        _ => format!("it does not start with `{HEADER_KIND}`"),
    }
}
