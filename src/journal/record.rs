//! One line of a journal: a kind, `name=value` fields, and a checksum of both.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::plan::Shard;
use crate::runtime::{SystemTime, host_name};
use crate::{Backend, Plan};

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
    /// The join that counted: `lists`, `tables`, `lists+tables`, or `audit` for the second join. It is `None` if
    /// nothing had to be joined, and in the records of release 0.1.0.
    pub join: Option<String>,
    pub(crate) is_gpu: bool,
}

impl Source {
    /// This build on this machine, with no device or join yet.
    pub(crate) fn here(backend: Backend) -> Self {
        Self {
            host: one_word(&host_name()),
            device: String::new(),
            build: concat!(env!("CARGO_PKG_VERSION"), "+", env!("NQUEENS_SOURCE_HASH")).into(),
            target: one_word(env!("NQUEENS_TARGET")),
            join: None,
            is_gpu: backend == Backend::Gpu,
        }
    }

    pub(crate) fn on(&self, device: &str, join: Option<&str>) -> Self {
        Self { device: one_word(device), join: join.map(one_word), ..self.clone() }
    }
}

/// The fields as a journal has them: `host=… device=… build=… target=… join=…`.
impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, device, build, target, join, .. } = self;
        let join = optional_field("join", join.as_ref());
        write!(out, "host={host} device={device} build={build} target={target}{join}")
    }
}

fn one_word(name: &str) -> String {
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unknown");
    name.chars().take(LONGEST_NAME).map(|c| if c.is_ascii_graphic() && c != '=' { c } else { '_' }).collect()
}

/// The time for a record, in seconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

/// Which count a journal belongs to. `plan` is a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) size: u32,
    pub(crate) plan: u32,
    pub(crate) units: u64,
}

impl Header {
    pub(crate) fn of(plan: &Plan) -> Self {
        Self { size: plan.size(), plan: plan.version(), units: plan.units() }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "n = {} (plan {}, {} units)", self.size, self.plan, self.units)
    }
}

/// One count of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finished {
    pub(crate) unit: u64,
    pub(crate) subtotal: u128,
    /// When it ended, as [`now`] gives it.
    pub(crate) time: u64,
    /// Its share of the wall time of its strip, times the threads that were given to that. The first release
    /// recorded none.
    pub(crate) duration: Option<Duration>,
}

pub(crate) enum Record {
    /// A running count repeats the header, with the time at which it was `alive`. Readers that know no such sign of
    /// life take it for the start of another journal.
    Header {
        header: Header,
        alive: Option<u64>,
    },
    /// A run of this shard wrote here.
    Shard {
        size: u32,
        plan: u32,
        shard: Shard,
        time: Option<u64>,
    },
    Unit {
        size: u32,
        plan: u32,
        finished: Finished,
        source: Source,
    },
}

impl Record {
    pub(crate) fn header(plan: &Plan) -> Self {
        Self::Header { header: Header::of(plan), alive: None }
    }

    pub(crate) fn shard(plan: &Plan, shard: Shard, time: Option<u64>) -> Self {
        Self::Shard { size: plan.size(), plan: plan.version(), shard, time }
    }

    pub(crate) fn unit(plan: &Plan, finished: Finished, source: Source) -> Self {
        Self::Unit { size: plan.size(), plan: plan.version(), finished, source }
    }

    /// The whole line, with its end. Newer fields come last, where they shift no column that a script reads.
    pub(crate) fn line(&self) -> String {
        let text = match self {
            Self::Header { header: Header { size, plan, units }, alive } => {
                let alive = optional_field("alive", *alive);
                format!("{HEADER_KIND} format={FORMAT} n={size} plan={plan} units={units}{alive}")
            }
            Self::Shard { size, plan, shard, time } => {
                format!("shard n={size} shard={shard} plan={plan}{}", optional_field("time", *time))
            }
            Self::Unit { size, plan, finished: Finished { unit, subtotal, time, duration }, source } => {
                let micros = optional_field("microseconds", duration.map(|duration| duration.as_micros()));
                let Source { host, device, build, target, join, is_gpu } = source;
                let backend = if *is_gpu { Backend::Gpu } else { Backend::Cpu }.name();
                format!(
                    "unit n={size} number={unit} subtotal={subtotal} host={host} device={device} build={build} \
                     target={target} time={time} plan={plan}{micros} backend={backend}{}",
                    optional_field("join", join.as_ref())
                )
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
            fields.version("format", |format| format == FORMAT)?;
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
        let plan = fields.optional("plan")?.unwrap_or(Plan::VERSION);
        match kind {
            HEADER_KIND => {
                let plan = fields.version("plan", |plan| Plan::with_version(0, plan).is_ok())?;
                let header = Header { size, plan, units: fields.get("units")? };
                Ok(Self::Header { header, alive: fields.optional("alive")? })
            }
            "shard" => {
                Ok(Self::Shard { size, plan, shard: fields.get("shard")?, time: fields.optional("time")? })
            }
            "unit" => Ok(Self::Unit {
                size,
                plan,
                finished: Finished {
                    unit: fields.get("number")?,
                    subtotal: fields.get("subtotal")?,
                    time: fields.get("time")?,
                    duration: fields.optional("microseconds")?.map(Duration::from_micros),
                },
                source: fields.source()?,
            }),
            _ => Err("is a record of an unknown kind".into()),
        }
    }

    /// Fails unless it belongs below this header. The error completes the sentence "line 7 …".
    pub(super) fn require_below(&self, own: Header) -> Result<(), String> {
        let (Self::Header { header: Header { size, plan, .. }, .. }
        | Self::Shard { size, plan, .. }
        | Self::Unit { size, plan, .. }) = *self;
        match self {
            _ if size != own.size => Err(format!("is of n = {size}, not n = {}", own.size)),
            _ if plan != own.plan => {
                Err(format!("is of plan {plan}, not plan {}: each plan needs a file of its own", own.plan))
            }
            Self::Header { header, .. } if *header != own => Err(format!("is of {header}, not of {own}")),
            _ => Ok(()),
        }
    }
}

fn optional_field(name: &str, value: Option<impl fmt::Display>) -> String {
    value.map(|value| format!(" {name}={value}")).unwrap_or_default()
}

fn checksum(text: &str) -> String {
    format!("{:0CHECKSUM_DIGITS$x}", crc32fast::hash(text.as_bytes()))
}

/// Fields that a reader does not ask for are passed over, so a later release can add some.
struct Fields<'a>(&'a str);

impl Fields<'_> {
    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.split(' ').filter_map(move |field| field.strip_prefix(name)?.strip_prefix('='))
    }

    fn get<T: FromStr>(&self, name: &str) -> Result<T, String> {
        let mut values = self.values(name);
        let only = values.next().filter(|_| values.next().is_none());
        let value =
            only.filter(|value| value.len() <= LONGEST_NAME && value.bytes().all(|c| c.is_ascii_graphic()));
        value
            .and_then(|value| value.parse().ok())
            .ok_or_else(|| format!("is damaged: it has no valid `{name}`"))
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        self.values(name).next().map(|_| self.get(name)).transpose()
    }

    fn source(&self) -> Result<Source, String> {
        let device: String = self.get("device")?;
        let is_gpu = match self.optional::<String>("backend")? {
            Some(backend) => backend != Backend::Cpu.name(),
            // The releases that wrote no such field gave all the processor's kernels this prefix.
            None => !device.starts_with("cpu_"),
        };
        let (host, build, target) = (self.get("host")?, self.get("build")?, self.get("target")?);
        Ok(Source { host, device, build, target, join: self.optional("join")?, is_gpu })
    }

    fn version(&self, name: &str, is_known: impl Fn(u32) -> bool) -> Result<u32, String> {
        match self.get(name)? {
            version if is_known(version) => Ok(version),
            version => Err(format!(
                "names an unknown version, {name} {version}, which nqueens {} cannot read",
                crate::VERSION
            )),
        }
    }
}
