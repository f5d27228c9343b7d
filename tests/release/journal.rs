//! Journals that release 0.1.0 wrote, each of two shards joined with `cat`. Never write them again.

use std::fs;
use std::path::{Path, PathBuf};

use nqueens::long::{Ledger, Shard};
use nqueens::{Board, Options};

const JOURNALS: [(&str, u32, u32, u128); 2] =
    [("format-1.journal", 1, 10, 724), ("plan-2.journal", 2, 13, 73_712)];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

#[test]
fn units_and_shards_mean_what_they_did() {
    let options = Options::new();
    for (name, version, n, total) in JOURNALS {
        let ledger = Ledger::read(&[path(name)], &options).unwrap();
        let plan = ledger.plan();
        assert_eq!((plan.version(), plan.size(), ledger.total()), (version, n, Some(total)));
        for unit in 0..plan.units() {
            assert_eq!(plan.count(unit..unit + 1, &options).ok(), ledger.subtotal(unit), "{name}: {unit}");
            assert_eq!(plan.recount(unit, &options).ok(), ledger.subtotal(unit), "{name}: {unit}");
        }

        let text = fs::read_to_string(path(name)).unwrap();
        let (_, second_shard) = text.split_once(" shard=1/2 ").unwrap();
        let numbers = second_shard.split(" number=").skip(1).map(|rest| rest.split(' ').next().unwrap());
        let mut recorded: Vec<u64> = numbers.map(|number| number.parse().unwrap()).collect();
        recorded.sort();
        assert_eq!(plan.shard_units(Shard::new(1, 2).unwrap(), &options), Ok(recorded), "{name}");
    }
}

#[test]
fn an_unfinished_count_resumes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, _, n, total) in JOURNALS {
        let start: String = fs::read_to_string(path(name)).unwrap().split_inclusive('\n').take(6).collect();
        let copy = folder.path().join(name);
        fs::write(&copy, &start).unwrap();

        assert_eq!(nqueens::count(&Board::new(n).unwrap(), &Options::new().checkpoint(&copy)), Ok(total));
        assert!(fs::read_to_string(&copy).unwrap().starts_with(&start));
        assert_eq!(Ledger::read(&[copy], &Options::new()).unwrap().total(), Some(total));
    }
}
