//! What a set of journals holds.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::journal::Source;
use crate::journal::{self, Ending, Header, Record, io_error};
use crate::plan::Shard;
use crate::runtime::{Poll, Watch};
use crate::{Error, Options, Plan, Result, memory};

/// The merged records of one count's journals.
#[derive(Debug)]
pub struct Ledger {
    plan: Plan,
    pub(super) records: Records,
    sum: u128,
}

impl Ledger {
    /// Reads journals of one n, in any order and from any mix of shardings and devices. It changes none,
    /// and a count may be writing to them. Two subtotals for a unit that differ are an [`Error::Mismatch`].
    pub fn read(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        Watch::run(options, |poll| {
            let mut records = Records::default();
            for (index, path) in paths.iter().map(AsRef::as_ref).enumerate() {
                poll.check()?;
                let file = File::open(path).map_err(|error| io_error("open", path, &error))?;
                records.read(&file, path, poll)?;
                poll.reach((index + 1) as f64 / paths.len() as f64);
            }
            let Some((header, journal)) = records.header else {
                return Err(match paths {
                    [] => Error::InvalidArgument("no journal is named".into()),
                    [first, ..] => Error::Journal(format!("{} has no record yet", first.as_ref().display())),
                });
            };
            let name = records.journals[journal].path.display();
            let plan = Plan::new(header.size).map_err(|error| Error::Journal(format!("{name}: {error}")))?;
            records.settle(&plan)?;
            let sum = checked_sum(records.by_unit().map(|entries| entries[0].subtotal))?;
            Ok(Self { plan, records, sum })
        })
    }

    /// The plan that the journals follow, which has their n.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The count, if every unit is there.
    pub fn total(&self) -> Option<u128> {
        (self.recorded() == self.plan.units()).then_some(self.sum)
    }

    /// How many different units are there.
    pub fn recorded(&self) -> u64 {
        self.records.by_unit().count() as u64
    }

    /// A unit's subtotal, if it is there.
    pub fn subtotal(&self, unit: u64) -> Option<u128> {
        self.records.of(unit).first().map(|entry| entry.subtotal)
    }

    /// Everything that computed a unit, in order, with its number of records.
    pub fn sources(&self) -> Vec<(&Source, u64)> {
        let mut sources: Vec<_> = self.records.sources.iter().map(|source| (source, 0)).collect();
        self.records.entries.iter().for_each(|entry| sources[entry.source].1 += 1);
        sources.sort();
        sources
    }

    /// What a user should be told: a text for each torn last record that was passed over.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.records.journals.iter().filter_map(|journal| journal.ending.torn.as_deref())
    }
}

pub(super) fn checked_sum(subtotals: impl IntoIterator<Item = u128>) -> Result<u128> {
    subtotals.into_iter().try_fold(0, u128::checked_add).ok_or(Error::Overflow)
}

#[derive(Debug)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    /// The shards whose runs wrote to it.
    pub(super) shards: Vec<Shard>,
    pub(super) ending: Ending,
}

/// One record of a unit. `journal` and `source` are indices into [`Records`].
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) unit: u64,
    pub(super) subtotal: u128,
    pub(super) journal: usize,
    pub(super) source: usize,
    line: u64,
}

#[derive(Debug, Default)]
pub(super) struct Records {
    /// The first header, and its journal.
    pub(super) header: Option<(Header, usize)>,
    pub(super) journals: Vec<Journal>,
    pub(super) sources: Vec<Source>,
    source_indices: HashMap<Source, usize>,
    /// By unit, once settled.
    pub(super) entries: Vec<Entry>,
}

impl Records {
    /// The settled records of one journal, which must be empty or follow `plan`.
    pub(super) fn of_journal(plan: &Plan, file: &File, path: &Path, poll: Poll<'_>) -> Result<Self> {
        let mut records = Self::default();
        records.read(file, path, poll)?;
        records.settle(plan)?;
        Ok(records)
    }

    fn read(&mut self, file: &File, path: &Path, poll: Poll<'_>) -> Result<()> {
        let (journal, mut shards) = (self.journals.len(), Vec::new());
        let ending = journal::read(file, path, poll, |line, record| match record {
            Record::Header(header) => self.take_header(header, path),
            Record::Shard { shard, .. } => memory::push(&mut shards, shard),
            Record::Unit { number, subtotal, source, .. } => {
                let source = self.source_index(source)?;
                memory::push(&mut self.entries, Entry { unit: number, subtotal, journal, source, line })
            }
        })?;
        memory::push(&mut self.journals, Journal { path: path.into(), shards, ending })
    }

    fn take_header(&mut self, header: Header, path: &Path) -> Result<()> {
        let (first, journal) = *self.header.get_or_insert((header, self.journals.len()));
        if header == first {
            return Ok(());
        }
        let first_path = self.journals.get(journal).map_or(path, |journal| &journal.path).display();
        Err(Error::Journal(format!(
            "{} is a journal of {header}, but {first_path} is of {first}",
            path.display()
        )))
    }

    fn source_index(&mut self, source: Source) -> Result<usize> {
        if let Some(&index) = self.source_indices.get(&source) {
            return Ok(index);
        }
        memory::push(&mut self.sources, source.clone())?;
        memory::leaving_spare(|| self.source_indices.try_reserve(1))?;
        Ok(*self.source_indices.entry(source).or_insert(self.sources.len() - 1))
    }

    /// Sorts the entries, and checks them against the plan and each other.
    fn settle(&mut self, plan: &Plan) -> Result<()> {
        let own = Header::of(plan);
        if let Some((header, journal)) = self.header.filter(|&(header, _)| header != own) {
            let path = self.journals[journal].path.display();
            return Err(Error::Journal(format!("{path} is a journal of {header}, not of {own}")));
        }
        self.entries.sort_unstable_by_key(|entry| (entry.unit, entry.journal, entry.line));
        if let Some(entry) = self.entries.last().filter(|entry| entry.unit >= plan.units()) {
            let (path, line, unit) = (self.journals[entry.journal].path.display(), entry.line, entry.unit);
            return Err(Error::Journal(format!("{path}: line {line} is damaged: {own} has no unit {unit}")));
        }
        let mut disputes = self.by_unit().filter_map(|entries| {
            Some((&entries[0], entries.iter().find(|other| other.subtotal != entries[0].subtotal)?))
        });
        let Some((one, other)) = disputes.next() else { return Ok(()) };
        Err(Error::Mismatch(format!(
            "unit {} has two subtotals: {}, and {}{}",
            one.unit,
            self.describe(one),
            self.describe(other),
            match disputes.count() {
                0 => String::new(),
                more => format!("; units with the same fault: {more} more"),
            }
        )))
    }

    /// The entries of each unit that has some, by rising unit.
    pub(super) fn by_unit(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|x, y| x.unit == y.unit)
    }

    pub(super) fn of(&self, unit: u64) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.unit < unit)..];
        &rest[..rest.partition_point(|entry| entry.unit == unit)]
    }

    /// An entry's subtotal, and where it came from.
    pub(super) fn describe(&self, entry: &Entry) -> String {
        let (path, source) = (self.journals[entry.journal].path.display(), &self.sources[entry.source]);
        format!("{} on line {} of {path} ({source})", entry.subtotal, entry.line)
    }
}
