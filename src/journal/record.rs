//! One line of a journal: a kind, `name=value` fields, and a checksum of both.

use std::fmt;
use std::str::FromStr;

use crate::Plan;
use crate::plan::Shard;

/// The version of the journal format that this release writes.
pub const FORMAT: u32 = 1;

pub(super) const HEADER_KIND: &str = "nqueens-journal";
pub(super) const CHECKSUM_FIELD: &str = " crc=";
pub(super) const CHECKSUM_DIGITS: usize = 8;
const LONGEST_NAME: usize = 200;

/// What computed a unit. No field holds a space.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Source {
    /// The machine's host name.
    pub host: String,
    /// The processor and its kernel, such as `cpu_avx2`, or the GPU.
    pub device: String,
    /// The library's version, `+`, and a hash of the source of its counting code.
    pub build: String,
    /// The platform that it was compiled for.
    pub target: String,
}

impl Source {
    /// This build on this machine, with no device yet.
    pub(super) fn here() -> Self {
        Self {
            host: one_word(&hostname::get().unwrap_or_default().to_string_lossy()),
            device: String::new(),
            build: concat!(env!("CARGO_PKG_VERSION"), "+", env!("NQUEENS_SOURCE_HASH")).into(),
            target: one_word(env!("NQUEENS_TARGET")),
        }
    }

    pub(super) fn on(&self, device: &str) -> Self {
        Self { device: one_word(device), ..self.clone() }
    }
}

/// The fields as a journal has them: `host=… device=… build=… target=…`.
impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, device, build, target } = self;
        write!(out, "host={host} device={device} build={build} target={target}")
    }
}

fn one_word(name: &str) -> String {
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unknown");
    name.chars().take(LONGEST_NAME).map(|c| if c.is_ascii_graphic() && c != '=' { c } else { '_' }).collect()
}

/// Which count a journal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) size: u32,
    pub(crate) units: u64,
}

impl Header {
    pub(crate) fn of(plan: &Plan) -> Self {
        Self { size: plan.size(), units: plan.units() }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "n = {} ({} units)", self.size, self.units)
    }
}

pub(crate) enum Record {
    Header(Header),
    /// A run of this shard wrote here.
    Shard {
        size: u32,
        shard: Shard,
    },
    /// `time` is in seconds since 1970.
    Unit {
        size: u32,
        number: u64,
        subtotal: u128,
        source: Source,
        time: u64,
    },
}

impl Record {
    /// The whole line, with its end.
    pub(super) fn line(&self) -> String {
        let text = match self {
            Self::Header(Header { size, units }) => {
                format!("{HEADER_KIND} format={FORMAT} n={size} plan={} units={units}", Plan::VERSION)
            }
            Self::Shard { size, shard } => format!("shard n={size} shard={shard}"),
            Self::Unit { size, number, subtotal, source, time } => {
                format!("unit n={size} number={number} subtotal={subtotal} {source} time={time}")
            }
        };
        format!("{text}{CHECKSUM_FIELD}{}\n", checksum(&text))
    }

    /// Reads a line without its end. The error completes the sentence "line 7 …".
    pub(super) fn parse(line: &[u8]) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|_| "is damaged: it is not text")?;
        let (text, sum) = line.rsplit_once(CHECKSUM_FIELD).unwrap_or((line, ""));
        let (kind, fields) = text.split_once(' ').unwrap_or((text, ""));
        let fields = Fields(fields);
        if kind == HEADER_KIND {
            // Before the checksum, which another format may take differently.
            fields.require_version("format", FORMAT)?;
        }
        if line.contains('\r') {
            return Err("holds a bare CR: convert the line ends to LF or CRLF".into());
        }
        if sum.is_empty() {
            return Err("is damaged: it has no checksum".into());
        }
        if !sum.eq_ignore_ascii_case(&checksum(text)) {
            return Err("is damaged: its checksum is wrong".into());
        }
        let size = fields.get("n")?;
        match kind {
            HEADER_KIND => {
                fields.require_version("plan", Plan::VERSION)?;
                Ok(Self::Header(Header { size, units: fields.get("units")? }))
            }
            "shard" => Ok(Self::Shard { size, shard: fields.get("shard")? }),
            "unit" => Ok(Self::Unit {
                size,
                number: fields.get("number")?,
                subtotal: fields.get("subtotal")?,
                source: Source {
                    host: fields.get("host")?,
                    device: fields.get("device")?,
                    build: fields.get("build")?,
                    target: fields.get("target")?,
                },
                time: fields.get("time")?,
            }),
            _ => Err("is a record of an unknown kind".into()),
        }
    }

    pub(super) fn size(&self) -> u32 {
        match *self {
            Self::Header(Header { size, .. }) | Self::Shard { size, .. } | Self::Unit { size, .. } => size,
        }
    }
}

fn checksum(text: &str) -> String {
    format!("{:0CHECKSUM_DIGITS$x}", crc32fast::hash(text.as_bytes()))
}

/// Fields that a reader does not ask for are passed over, so a later release can add some.
struct Fields<'a>(&'a str);

impl Fields<'_> {
    fn get<T: FromStr>(&self, name: &str) -> Result<T, String> {
        let mut values = self.0.split(' ').filter_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let only = values.next().filter(|_| values.next().is_none());
        let value =
            only.filter(|value| value.len() <= LONGEST_NAME && value.bytes().all(|c| c.is_ascii_graphic()));
        value
            .and_then(|value| value.parse().ok())
            .ok_or_else(|| format!("is damaged: it has no valid `{name}`"))
    }

    fn require_version(&self, name: &str, known: u32) -> Result<(), String> {
        match self.get::<u32>(name)? {
            version if version == known => Ok(()),
            version => Err(format!(
                "names an unknown version, {name} {version}: nqueens {} reads {name} {known}",
                crate::VERSION
            )),
        }
    }
}
