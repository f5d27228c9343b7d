//! Sums units, through the journal that the options name.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::ledger::{Records, checked_sum};
use crate::journal::{Header, Record, Writer, io_error, require_plain_file};
use crate::plan::Shard;
use crate::runtime::{Poll, Watch};
use crate::split::UnitDone;
use crate::{Options, Plan, Result};

/// What a count would find in its checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JournalState {
    /// How many different units it holds.
    pub recorded: u64,
    /// A notice for the user, if its last record is torn. The count drops that record and redoes it.
    pub torn: Option<String>,
}

/// The plan of a whole count of a plain board.
pub(crate) fn plan_of_count(size: u32, options: &Options) -> Result<Plan> {
    let version = if options.checkpoint.is_some() { Plan::VERSION } else { Plan::fastest_version(size) };
    Plan::with_version(size, version)
}

impl Plan {
    /// Checks the journal at `path` as a count would, and changes nothing. A missing file holds no unit.
    pub fn inspect_journal(&self, path: impl AsRef<Path>, options: &Options) -> Result<JournalState> {
        let path = path.as_ref();
        require_plain_file(path)?;
        Watch::run(options, |poll| match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(JournalState::default()),
            Err(error) => Err(io_error("open", path, &error)),
            Ok(file) => {
                let mut records = Records::of_journal(self, &file, path, poll)?;
                let torn = records.journals[0].ending.torn.take();
                Ok(JournalState { recorded: records.by_unit().count() as u64, torn })
            }
        })
    }

    /// The sum of the subtotals of `units`, which must rise. `shard` is their name, if they have one.
    pub(crate) fn sum_units(
        &self,
        mut units: Vec<u64>,
        shard: Option<Shard>,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<u128> {
        let Some(path) = &options.checkpoint else {
            return self.sum_afresh(&units, options, poll, &|_, _, _, _| Ok(()));
        };
        let writer = Writer::open(path)?;
        let records = Records::of_journal(self, writer.file(), path, poll)?;
        let (journal, size) = (&records.journals[0], self.size());
        writer.resume(&journal.ending)?;
        if records.header.is_none() {
            writer.append(&Record::Header(Header::of(self)))?;
            writer.sync_folder();
        }
        let new_shard = shard.filter(|shard| !journal.shards.contains(shard));

        let earlier = checked_sum(units.iter().filter_map(|&unit| Some(records.of(unit).first()?.subtotal)))?;
        let mut share_done = 0.0;
        if !records.entries.is_empty() {
            let whole = self.total_cost(&units, poll)?;
            units.retain(|&unit| records.of(unit).is_empty());
            share_done = 1.0 - self.total_cost(&units, poll)? / whole.max(f64::MIN_POSITIVE);
        }
        drop(records);
        poll.reach(share_done);

        let rest = writer.syncing(poll, || {
            new_shard.map_or(Ok(()), |shard| writer.append(&Record::Shard { size, shard }))?;
            self.sum_afresh(&units, options, poll.part(share_done, 1.0), &|unit, subtotal, device, _| {
                writer.append_unit(size, unit, subtotal, device)
            })
        })?;
        checked_sum([earlier, rest])
    }

    fn sum_afresh(
        &self,
        units: &[u64],
        options: &Options,
        poll: Poll<'_>,
        done: UnitDone<'_>,
    ) -> Result<u128> {
        let total = Mutex::new(0);
        self.count_units(units, options, poll, &|unit, subtotal, device, time| {
            done(unit, subtotal, device, time)?;
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = checked_sum([*total, subtotal])?;
            Ok(())
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
