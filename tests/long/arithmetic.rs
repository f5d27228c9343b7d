//! Wrong subtotals with good checksums, which a test of divisibility finds.

use std::ops::ControlFlow;

use nqueens::long::Ledger;
use nqueens::{Board, Error, Options, Plan, Stop};

use crate::{FIXTURE, Folder, assert_fails, forged, ledger};

#[test]
fn a_total_that_is_off_by_no_multiple_of_8_is_refused_by_every_reader() {
    let (folder, plain) = (Folder::new(), Options::new());
    let plan = Plan::new(10).unwrap();
    for error in 1..8 {
        let path = [folder.write("j", forged(FIXTURE, "subtotal=68 ", &format!("subtotal={} ", 68 + error)))];
        let cause = if error == 4 { "makes no multiple of 8" } else { "multiple of" };
        assert_fails(ledger(&path), Error::Mismatch, cause);
        assert_fails(folder.count(10, "j"), Error::Mismatch, cause);
        assert_fails(plan.count(0..10, &folder.options("j")), Error::Mismatch, cause);
        assert_fails(
            nqueens::count_fundamental(&Board::new(10).unwrap(), &folder.options("j")),
            Error::Mismatch,
            cause,
        );
        // It can still be audited.
        let ledgers = Ledger::read_by_plan(&path, &plain).unwrap();
        assert_fails(Ledger::merge_fundamental(&ledgers, &plain), Error::Mismatch, cause);
        assert_fails(ledgers[0].verify(&[4], &plain, |_, _| ()), Error::Mismatch, "unit 4 recounts to 68");
    }
}

#[test]
fn a_unit_that_its_weights_cannot_give_is_named_before_the_count_is_whole() {
    let folder = Folder::new();
    let start: String = FIXTURE.split_inclusive('\n').take(3).collect();
    let path = folder.write("j", forged(&start, "subtotal=176 ", "subtotal=177 "));
    let cause = "unit 0 must be a multiple of 2, but is 177 on line 3 of";
    assert_fails(ledger(&[path]), Error::Mismatch, cause);
    assert_fails(folder.count(10, "j"), Error::Mismatch, cause);
}

#[test]
fn no_total_of_a_large_board_is_given_unchecked() {
    let (folder, plan) = (Folder::new(), Plan::with_version(26, 2).unwrap());
    let merge = |first: u32| {
        let fields = |unit| format!("subtotal={} time=0", if unit == 0 { first } else { 0 });
        let path = folder.write("j", crate::made_up(&plan, 0..plan.units(), fields));
        let ledgers = Ledger::read_by_plan(&[path], &Options::new()).unwrap();
        // The check takes one thread many seconds, and shows its progress.
        let stop = |done| if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        Ledger::merge(&ledgers, &Options::new().threads(1).progress(stop))
    };
    assert_fails(merge(6), Error::Mismatch, "no multiple of 4");
    assert_eq!(merge(4), Err(Error::Stopped(Stop::Cancelled)));
}

#[test]
fn a_merge_gives_the_fundamental_count() {
    let (folder, options) = (Folder::new(), Options::new());
    for n in [0, 1, 2, 5, 12] {
        let ledgers = Ledger::read_by_plan(&[folder.shard(n, 0, 1)], &options).unwrap();
        let direct = nqueens::count_fundamental(&Board::new(n).unwrap(), &options).unwrap();
        assert_eq!(Ledger::merge_fundamental(&ledgers, &options), Ok(Some(direct)));
        std::fs::remove_file(folder.path("0-of-1.journal")).unwrap();
    }
}
