//! Journals, shards, merging, verifying and estimates. The tests at n = 20 run with `--ignored`.

#[path = "../common/mod.rs"]
mod common;

mod arithmetic;
#[cfg(feature = "cli")]
mod command;
mod damage;
mod disturbed;
mod estimate;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod failing;
#[cfg(all(feature = "cli", unix))]
mod killing;
mod merge;
mod plans;
mod resume;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod slurm;
#[cfg(feature = "cli")]
mod status;
mod verify;

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;

use nqueens::long::{Ledger, Shard};
use nqueens::{Board, Options, Plan, Result};

/// Written by release 0.1.0: n = 10, in two shards. Never regenerate it.
const FIXTURE: &str = include_str!("../data/format-1.journal");

/// A folder for one test's journals.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn options(&self, name: &str) -> Options {
        Options::new().checkpoint(self.path(name))
    }

    fn count(&self, n: u32, name: &str) -> Result<u128> {
        nqueens::count(&Board::new(n)?, &self.options(name))
    }

    fn shard(&self, n: u32, index: u32, count: u32) -> PathBuf {
        let name = format!("{index}-of-{count}.journal");
        Plan::new(n).unwrap().count_shard(Shard::new(index, count).unwrap(), &self.options(&name)).unwrap();
        self.path(&name)
    }
}

fn ledger(paths: &[PathBuf]) -> Result<Ledger> {
    Ledger::read(paths, &Options::new())
}

/// A record's line, with a good checksum.
fn record(text: &str) -> String {
    format!("{text} crc={:08x}\n", crc32fast::hash(text.as_bytes()))
}

/// `journal` as a faulty machine would have written it: with a change to some records, and good checksums.
fn forged(journal: &str, from: &str, to: &str) -> String {
    assert!(journal.contains(from), "{from}");
    journal.lines().map(|line| record(&line.rsplit_once(" crc=").unwrap().0.replace(from, to))).collect()
}

/// A journal of units that nothing counted. `fields` gives each its subtotal, time and the like.
fn made_up(plan: &Plan, units: impl IntoIterator<Item = u64>, fields: impl Fn(u64) -> String) -> String {
    let (n, version) = (plan.size(), plan.version());
    let source = "host=a device=cpu_b build=c target=d";
    let unit = |unit| record(&format!("unit n={n} number={unit} {source} plan={version} {}", fields(unit)));
    let header = record(&format!("nqueens-journal format=1 n={n} plan={version} units={}", plan.units()));
    header + &units.into_iter().map(unit).collect::<String>()
}

fn unit_lines(journal: &str) -> usize {
    journal.lines().filter(|line| line.starts_with("unit ")).count()
}

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T>, kind: fn(String) -> nqueens::Error, cause: &str) {
    let error = result.unwrap_err();
    assert!(error == kind(error.to_string()) && error.to_string().contains(cause), "{cause}: {error:?}");
}
