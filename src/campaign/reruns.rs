//! What a merge lacks, and the runs that supply it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::logbook::{Journal, Logbook};
use crate::plan::{Shard, shards_of_units};
use crate::runtime::Poll;
use crate::{Plan, Result, memory};

/// A run that supplies missing units.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rerun {
    /// What to count.
    pub shard: Shard,
    /// The journal to resume, if this shard has one among those read.
    pub journal: Option<PathBuf>,
    /// How many of the shard's units no journal has.
    pub missing: u64,
}

/// The runs of the sharding that leaves the fewest units to count, among those that the journals name.
pub(super) fn best_reruns(plan: &Plan, records: &Logbook, poll: Poll<'_>) -> Result<Vec<Rerun>> {
    let shardings: BTreeSet<u32> =
        records.journals.iter().flat_map(Journal::resumes).map(Shard::count).collect();
    let mut best = (usize::MAX, Vec::new());
    // Of two that leave as much, the finer one is quicker on a cluster.
    for &shards in shardings.iter().rev() {
        let (work, reruns) = reruns_among(plan, records, shards, poll)?;
        if work < best.0 {
            best = (work, reruns);
        }
    }
    Ok(best.1)
}

/// The runs of one sharding, and how many units they count, some of which other journals may hold.
fn reruns_among(plan: &Plan, records: &Logbook, shards: u32, poll: Poll<'_>) -> Result<(usize, Vec<Rerun>)> {
    let owners = shards_of_units(plan, shards, poll)?;
    let mut missing = BTreeMap::new();
    for unit in records.missing(plan).flatten() {
        *missing.entry(owners[unit as usize]).or_insert(0) += 1;
    }
    let mut work = owners.iter().filter(|owner| missing.contains_key(owner)).count();

    // By shard and journal, the units that a resumed run would skip.
    let mut held = BTreeMap::new();
    for (index, journal) in records.journals.iter().enumerate() {
        let named = journal.resumes().filter(|shard| shard.count() == shards);
        held.extend(named.map(|shard| ((shard.index(), index), 0)));
    }
    for copies in
        records.entries.chunk_by(|x, y| (x.finished.unit, x.journal) == (y.finished.unit, y.journal))
    {
        held.entry((owners[copies[0].finished.unit as usize], copies[0].journal))
            .and_modify(|units| *units += 1);
    }

    let mut reruns = memory::reserved(missing.len())?;
    for (index, missing) in missing {
        let fullest = held.range((index, 0)..=(index, usize::MAX)).max_by_key(|&(_, &units)| units);
        work -= fullest.map_or(0, |(_, &units)| units);
        let journal = fullest.map(|(&(_, journal), _)| records.journals[journal].path.clone());
        reruns.push(Rerun { shard: Shard::new(index, shards)?, journal, missing });
    }
    Ok((work, reruns))
}
