//! Plans, their shards, and merging their journals.

use std::path::PathBuf;

use nqueens::Options;
use nqueens::long::{Ledger, Shard};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::error::exception;
use crate::operations::{Classes, classes};
use crate::values::{Object, for_each, integer, push};

#[pyclass(frozen, module = "nqueens._native")]
pub struct Plan(nqueens::Plan);

#[pymethods]
impl Plan {
    /// With no version, that of the journal, or else plan 1.
    #[new]
    fn new(
        py: Python<'_>,
        n: &Object<'_>,
        version: Option<Object<'_>>,
        journal: Option<PathBuf>,
    ) -> PyResult<Self> {
        let size = integer("n", n)?;
        let version = version.map(|version| integer("version", &version)).transpose()?;
        let options = journal.into_iter().fold(Options::new(), Options::checkpoint);
        let plan = py.detach(|| match version {
            Some(version) => nqueens::Plan::with_version(size, version),
            None => nqueens::Plan::for_options(size, &options),
        });
        plan.map(Self).map_err(exception)
    }

    #[getter]
    fn n(&self) -> u32 {
        self.0.size()
    }

    #[getter]
    fn version(&self) -> u32 {
        self.0.version()
    }

    #[getter]
    fn units(&self) -> u64 {
        self.0.units()
    }

    fn count(&self, py: Python<'_>, start: &Object<'_>, stop: &Object<'_>, call: &Call) -> PyResult<u128> {
        let units = integer("the range's start", start)?..integer("the range's stop", stop)?;
        call.run(py, |options| self.0.count(units, options))
    }

    fn count_shard(&self, index: &Object<'_>, shards: &Object<'_>, call: &Call) -> PyResult<u128> {
        let shard = shard(index, shards)?;
        call.run(index.py(), |options| self.0.count_shard(shard, options))
    }

    fn shard_units(&self, index: &Object<'_>, shards: &Object<'_>, call: &Call) -> PyResult<Vec<u64>> {
        let shard = shard(index, shards)?;
        call.run(index.py(), |options| self.0.shard_units(shard, options))
    }

    fn count_to_text(&self, py: Python<'_>, units: &Object<'_>, call: &Call) -> PyResult<String> {
        let mut numbers = Vec::new();
        for_each("units", units, |unit| {
            if numbers.len() as u64 == self.0.units() {
                return Err(PyValueError::new_err(format!("the plan has only {} units", numbers.len())));
            }
            push(&mut numbers, integer("a unit", &unit)?)
        })?;
        call.run(py, |options| self.0.count_to_text(&numbers, options))
    }

    fn extend_journal(&self, py: Python<'_>, path: PathBuf, text: &str, call: &Call) -> PyResult<u64> {
        call.run(py, |options| self.0.extend_journal(path, text, options))
    }
}

fn shard(index: &Object<'_>, shards: &Object<'_>) -> PyResult<Shard> {
    Shard::new(integer("index", index)?, integer("shards", shards)?).map_err(exception)
}

/// What journals hold of the plan that has the largest share of its units.
#[pyclass(frozen, get_all, module = "nqueens._native")]
pub struct Merged {
    n: u32,
    version: u32,
    total: Option<u128>,
    classes: Option<Classes>,
    recorded: u64,
    /// The start and the stop of each range.
    missing: Vec<(u64, u64)>,
    /// Each shard's index, the number of shards, and the journal to resume.
    reruns: Vec<(u32, u32, Option<PathBuf>)>,
}

#[pyfunction]
pub fn merge(py: Python<'_>, journals: Vec<PathBuf>, fundamental: bool, call: &Call) -> PyResult<Merged> {
    let share = |ledger: &&Ledger| ledger.recorded() as f64 / ledger.plan().units().max(1) as f64;
    let ledgers = call.run_part(py, 0.0..0.1, |options| Ledger::read_by_plan(&journals, options))?;
    ledgers.iter().flat_map(Ledger::notices).for_each(|notice| call.notify(notice));
    let fullest = ledgers.iter().max_by(|x, y| share(x).total_cmp(&share(y))).unwrap_or(&ledgers[0]);
    let reruns = call.run_part(py, 0.1..0.2, |options| fullest.reruns(options))?;
    let (total, classes) = call.run_part(py, 0.2..1.0, |options| {
        if !fundamental {
            return Ok((Ledger::merge(&ledgers, options)?, None));
        }
        let counts = Ledger::merge_fundamental(&ledgers, options)?;
        Ok((counts.map(|counts| counts.total), counts.map(classes)))
    })?;
    Ok(Merged {
        n: fullest.plan().size(),
        version: fullest.plan().version(),
        total,
        classes,
        recorded: fullest.recorded(),
        missing: fullest.missing().map(|units| (units.start, units.end)).collect(),
        reruns: reruns.into_iter().map(|run| (run.shard.index(), run.shard.count(), run.journal)).collect(),
    })
}
