//! The second join, and the fast one against it.

use std::time::Duration;

use nqueens::{Error, Options, Plan, Stop};

use crate::common::{known_total, table};
use crate::{FIXTURE, Folder, assert_fails, forged, ledger};

#[test]
fn every_unit_of_a_small_board_recounts() {
    let folder = Folder::new();
    for n in 0..=16 {
        folder.count(n, &n.to_string()).unwrap();
        let (ledger, mut total) = (ledger(&[folder.path(&n.to_string())]).unwrap(), 0);
        let units: Vec<_> = (0..ledger.plan().units()).collect();
        ledger.verify(&units, &Options::new(), |_, subtotal| total += subtotal).unwrap();
        assert_eq!(total, known_total(n));
    }
}

#[test]
fn units_of_large_boards_keep_their_numbers_and_subtotals() {
    for rows in table("units.tsv").chunk_by(|x, y| x[0] == y[0]) {
        let plan = Plan::new(rows[0][0].parse().unwrap()).unwrap();
        for row in rows {
            let (unit, subtotal): (u64, _) = (row[1].parse().unwrap(), Ok(row[2].parse().unwrap()));
            assert_eq!(plan.count(unit..unit + 1, &Options::new()), subtotal, "{row:?}");
            assert_eq!(plan.recount(unit, &Options::new()), subtotal, "{row:?}");
        }
    }
}

#[test]
fn a_wrong_subtotal_with_a_good_checksum_is_found() {
    let folder = Folder::new();
    let ledger =
        ledger(&[folder.write("j", forged(FIXTURE, "number=4 subtotal=", "number=4 subtotal=1"))]).unwrap();
    let mut confirmed = Vec::new();
    let outcome = ledger.verify(&[2, 4, 6], &Options::new(), |unit, _| confirmed.push(unit));
    assert_fails(outcome, Error::Mismatch, "unit 4 recounts to");
    assert_eq!(confirmed, [2]);
    assert_fails(
        ledger.verify(&[10], &Options::new(), |_, _| ()),
        Error::InvalidArgument,
        "no journal has unit 10",
    );
}

#[test]
fn a_seed_fixes_the_sample() {
    let folder = Folder::new();
    let second = forged(FIXTURE, "node1", "node2").split_inclusive('\n').take(4).collect::<String>();
    let ledger = ledger(&[folder.write("1", FIXTURE), folder.write("2", second)]).unwrap();
    assert_eq!(ledger.sample(4, 7, |_| true).unwrap(), [9, 5, 4, 2]);
    assert_ne!(ledger.sample(4, 8, |_| true).unwrap(), [9, 5, 4, 2]);
    assert_eq!(ledger.sample(99, 7, |_| true).unwrap().len(), 10);
    assert_eq!(ledger.sample(99, 7, |source| source.host == "node2").unwrap().len(), 2);
}

#[test]
fn a_recount_heeds_its_limits() {
    let (plan, options) = (Plan::new(28).unwrap(), Options::new());
    let brief = options.clone().time_limit(Duration::from_millis(200));
    assert_eq!(plan.recount(0, &brief), Err(Error::Stopped(Stop::TimeLimit)));
    assert_fails(plan.recount(0, &options.clone().memory_limit(1 << 20)), Error::OutOfMemory, "memory limit");
    assert_fails(plan.recount(plan.units(), &options), Error::InvalidArgument, "no unit");
}
