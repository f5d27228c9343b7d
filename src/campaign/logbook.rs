//! The records of journals that follow one plan, in memory.

use std::collections::HashMap;
use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use super::arithmetic::check_subtotals;
use crate::journal::{self, Ending, Finished, Header, Record, Source};
use crate::plan::Shard;
use crate::runtime::Poll;
use crate::{Error, Plan, Result, memory};

#[derive(Debug)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    /// The shards whose runs wrote to it, each with the time of its first run, if that is recorded.
    pub(super) shards: Vec<(Shard, Option<u64>)>,
    /// The time of its latest sign of life.
    pub(super) alive: Option<u64>,
    pub(super) ending: Ending,
}

impl Journal {
    pub(super) fn names(&self, shard: Shard) -> bool {
        self.shards.iter().any(|&(named, _)| named == shard)
    }

    /// The shards that it resumes. One that names none is of a whole count.
    pub(super) fn resumes(&self) -> impl Iterator<Item = Shard> {
        self.shards.iter().map(|&(shard, _)| shard).chain(self.shards.is_empty().then_some(Shard::WHOLE))
    }
}

/// One record of a unit. `journal` and `source` are indices into [`Logbook`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) finished: Finished,
    pub(super) journal: usize,
    pub(super) source: usize,
    line: u64,
}

#[derive(Debug, Default)]
pub(super) struct Logbook {
    /// The first journal's header, or `None` if that journal is empty.
    pub(super) header: Option<Header>,
    pub(super) journals: Vec<Journal>,
    pub(super) sources: Vec<Source>,
    source_indices: HashMap<Source, usize>,
    /// After [`Logbook::settle`], they are sorted by unit.
    pub(super) entries: Vec<Entry>,
}

impl Logbook {
    /// The settled records of a journal that a count can go on with. It must be empty or follow `plan`.
    pub(super) fn to_build_on(plan: &Plan, file: &mut dyn Read, path: &Path, poll: Poll<'_>) -> Result<Self> {
        let mut records = Self::read(file, path, poll)?;
        if records.journals[0].ending.is_utf16 {
            return Err(Error::Journal(format!(
                "{} is UTF-16 text, which a count cannot add to: convert it with `iconv -f UTF-16 -t UTF-8`",
                path.display()
            )));
        }
        records.settle(plan)?;
        check_subtotals(plan, &records).map(|()| records)
    }

    /// The records of one journal, in its order.
    pub(super) fn read(file: &mut dyn Read, path: &Path, poll: Poll<'_>) -> Result<Self> {
        let (mut records, mut shards, mut latest_sign) = (Self::default(), Vec::new(), None);
        let ending = journal::read(file, path, poll, &mut |line, record| {
            match record {
                Record::Header { header, alive } => {
                    (records.header, latest_sign) = (Some(header), latest_sign.max(alive));
                }
                Record::Shard { shard, time, .. } => memory::push(&mut shards, (shard, time))?,
                Record::Unit { finished, source, .. } => records.push(finished, &source, line)?,
            }
            Ok(ControlFlow::Continue(()))
        })?;
        records.journals.push(Journal { path: path.into(), shards, alive: latest_sign, ending });
        Ok(records)
    }

    /// A header, and then every shard and unit that it has.
    pub(super) fn as_journal(&self, plan: &Plan) -> impl Iterator<Item = Record> + Clone {
        let shards = self.journals.iter().flat_map(|journal| &journal.shards);
        let shards = shards.map(move |&(shard, time)| Record::shard(plan, shard, time));
        let unit =
            move |entry: &Entry| Record::unit(plan, entry.finished, self.sources[entry.source].clone());
        std::iter::once_with(move || Record::header(plan)).chain(shards).chain(self.entries.iter().map(unit))
    }

    /// Adds a record to the first journal's, out of order.
    pub(super) fn push(&mut self, finished: Finished, source: &Source, line: u64) -> Result<()> {
        let source = self.source_index(source)?;
        memory::push(&mut self.entries, Entry { finished, journal: 0, source, line })
    }

    /// Adds other journals of the same plan, or empty ones.
    pub(super) fn absorb(&mut self, mut other: Self) -> Result<()> {
        let mut sources = memory::reserved(other.sources.len())?;
        for source in &other.sources {
            sources.push(self.source_index(source)?);
        }
        let first = self.journals.len();
        let moved =
            |entry: Entry| Entry { journal: first + entry.journal, source: sources[entry.source], ..entry };
        memory::reserve(&mut self.entries, other.entries.len())?;
        self.entries.extend(other.entries.into_iter().map(moved));
        memory::reserve(&mut self.journals, other.journals.len())?;
        self.journals.append(&mut other.journals);
        Ok(())
    }

    fn source_index(&mut self, source: &Source) -> Result<usize> {
        if let Some(&index) = self.source_indices.get(source) {
            return Ok(index);
        }
        memory::push(&mut self.sources, source.clone())?;
        memory::leaving_spare(|| self.source_indices.try_reserve(1))?;
        Ok(*self.source_indices.entry(source.clone()).or_insert(self.sources.len() - 1))
    }

    /// Sorts the entries, and checks them against the plan and each other.
    pub(super) fn settle(&mut self, plan: &Plan) -> Result<()> {
        let own = Header::of(plan);
        if let Some(header) = self.header.filter(|&header| header != own) {
            let path = self.journals[0].path.display();
            return Err(Error::Journal(format!("{path} is a journal of {header}, not of {own}")));
        }
        self.entries.sort_unstable_by_key(|entry| (entry.finished.unit, entry.journal, entry.line));
        if let Some(entry) = self.entries.last().filter(|entry| entry.finished.unit >= plan.units()) {
            let (path, line, unit) =
                (self.journals[entry.journal].path.display(), entry.line, entry.finished.unit);
            return Err(Error::Journal(format!("{path}: line {line} is damaged: {own} has no unit {unit}")));
        }
        let mut disputes = self.by_unit().filter_map(|entries| {
            let subtotal = entries[0].finished.subtotal;
            Some((&entries[0], entries.iter().find(|other| other.finished.subtotal != subtotal)?))
        });
        let Some((one, other)) = disputes.next() else { return Ok(()) };
        Err(Error::Mismatch(format!(
            "unit {} has two subtotals: {}, and {}{}",
            one.finished.unit,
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
        self.entries.chunk_by(|x, y| x.finished.unit == y.finished.unit)
    }

    /// One record of each unit that has some, by rising unit.
    pub(super) fn distinct(&self) -> impl Iterator<Item = Finished> {
        self.by_unit().map(|entries| entries[0].finished)
    }

    pub(super) fn of(&self, unit: u64) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.finished.unit < unit)..];
        &rest[..rest.partition_point(|entry| entry.finished.unit == unit)]
    }

    /// The units of `plan` that have no record, as rising ranges.
    pub(super) fn missing(&self, plan: &Plan) -> impl Iterator<Item = Range<u64>> {
        let present = self.distinct().map(|finished| finished.unit);
        let gaps = present.chain([plan.units()]).scan(0, |next, unit| {
            let gap = *next..unit;
            *next = unit + 1;
            Some(gap)
        });
        gaps.filter(|gap| !gap.is_empty())
    }

    pub(super) fn subtotal(&self, unit: u64) -> Option<u128> {
        self.of(unit).first().map(|entry| entry.finished.subtotal)
    }

    /// An entry's subtotal, and where it came from.
    pub(super) fn describe(&self, entry: &Entry) -> String {
        let (path, source) = (self.journals[entry.journal].path.display(), &self.sources[entry.source]);
        format!("{} on line {} of {path} ({source})", entry.finished.subtotal, entry.line)
    }
}
