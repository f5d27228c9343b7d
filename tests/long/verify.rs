//! The second join, and the fast one against it.

use std::time::Duration;

use nqueens::{Board, Error, Options, Plan, Stop};

use crate::common::{known_total, table};
use crate::{FIXTURE, Folder, assert_fails, forged, ledger, unit_lines};

#[test]
fn every_unit_of_a_small_board_recounts() {
    let folder = Folder::new();
    for (n, version) in (0..=14).flat_map(|n| [(n, 1), (n, 2)]) {
        let name = format!("{n}-{version}");
        nqueens::count(&Board::new(n).unwrap(), &folder.options(&name).plan(version)).unwrap();
        let (ledger, mut total) = (ledger(&[folder.path(&name)]).unwrap(), 0);
        let units: Vec<_> = (0..ledger.plan().units()).collect();
        ledger.verify(&units, &Options::new(), |_, subtotal| total += subtotal).unwrap();
        assert_eq!(total, known_total(n));
    }
}

#[test]
fn an_audit_resumes_from_its_own_journal_and_from_no_other() {
    let folder = Folder::new();
    let counted = ledger(&[folder.write("j", FIXTURE)]).unwrap();
    let verify = |units: &[u64], name: &str| counted.verify(units, &folder.options(name), |_, _| ());
    verify(&[4, 2], "audit").unwrap();
    verify(&[2, 4, 6], "audit").unwrap();
    let audit = folder.read("audit");
    assert_eq!((unit_lines(&audit), audit.matches(" join=audit ").count()), (3, 3));

    // What the checkpoint holds is compared, and not computed again.
    folder.write("audit", forged(&audit, "subtotal=68 ", "subtotal=76 "));
    assert_fails(verify(&[4], "audit"), Error::Mismatch, "unit 4 recounts to 76, not 68");
    assert_fails(verify(&[4], "j"), Error::Journal, "is the journal of a count");
    assert_eq!(folder.read("j"), FIXTURE);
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
    // Off by a multiple of 8, which no arithmetic check finds.
    let ledger = ledger(&[folder.write("j", forged(FIXTURE, "subtotal=68 ", "subtotal=76 "))]).unwrap();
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

#[test]
fn a_sample_by_subtotal_favours_the_large_units() {
    let folder = Folder::new();
    let ledger = ledger(&[folder.write("j", FIXTURE)]).unwrap();
    let sample = |units, seed| ledger.sample_by_subtotal(units, seed, |_| true).unwrap();
    // From the definition in docs/journal.md, in Python's integers.
    assert_eq!(sample(10, 7), [2, 5, 0, 3, 4, 1, 7, 6, 9, 8]);
    assert_eq!(sample(3, 7), sample(10, 7)[..3]);
    let firsts = |unit| (0..1000).filter(|&seed| sample(1, seed) == [unit]).count();
    // These hold 32% and 1% of the total.
    assert!((280..420).contains(&firsts(2)) && (1..25).contains(&firsts(6)), "{} {}", firsts(2), firsts(6));
}

#[test]
fn the_seed_of_the_records_follows_from_their_subtotals_alone() {
    let folder = Folder::new();
    let seed = |text: &str| ledger(&[folder.write("j", text)]).unwrap().seed();
    // From the definition, with Python's hashlib.
    assert_eq!(seed(FIXTURE), 0x9f93_0765_0f0b_a4df);
    assert_eq!(seed(&(forged(FIXTURE, "node1", "node2") + FIXTURE)), seed(FIXTURE));
    assert_ne!(seed(&forged(FIXTURE, "subtotal=68 ", "subtotal=76 ")), seed(FIXTURE));
}
