//! The checkpoint option.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use nqueens::long::Shard;
use nqueens::{Board, Error, Kernel, Options, Plan, Stop};

use crate::common::known_total;
use crate::{FIXTURE, Folder, assert_fails, forged, ledger, unit_lines};

#[test]
fn the_fixture_of_format_1_reads_and_resumes() {
    let folder = Folder::new();
    let ledger = ledger(&[folder.write("j", FIXTURE)]).unwrap();
    assert_eq!((ledger.plan().size(), ledger.total()), (10, Some(724)));
    let [(source, 10)] = ledger.sources()[..] else { panic!("{:?}", ledger.sources()) };
    assert_eq!((source.host.as_str(), source.device.as_str()), ("node1", "cpu_portable"));
    assert!(source.build.starts_with("0.1.0+") && source.target == "x86_64-unknown-linux-gnu");

    assert_eq!(folder.count(10, "j"), Ok(724));
    assert_eq!(folder.read("j"), FIXTURE);
    // Its units still mean what they did.
    for unit in 0..10 {
        assert_eq!(ledger.plan().count(unit..unit + 1, &Options::new()).ok(), ledger.subtotal(unit));
    }
}

#[test]
fn every_small_count_is_journalled_and_read_back() {
    let folder = Folder::new();
    for n in 0..=14 {
        let name = n.to_string();
        assert_eq!(folder.count(n, &name), Ok(known_total(n)));
        let ledger = ledger(&[folder.path(&name)]).unwrap();
        assert_eq!(unit_lines(&folder.read(&name)) as u64, ledger.plan().units());
        assert_eq!(ledger.total(), Some(known_total(n)));
    }
}

#[test]
fn recorded_units_are_not_counted_again() {
    let folder = Folder::new();
    let first = FIXTURE.lines().find(|line| line.contains(" number=0 ")).unwrap();
    let subtotal: u128 = first.split("subtotal=").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let wrong = format!("number=0 subtotal={} ", subtotal + (182 << 32));
    folder.write("j", forged(FIXTURE, &format!("number=0 subtotal={subtotal} "), &wrong));
    assert_eq!(folder.count(10, "j"), Ok(724 + (182 << 32)));
}

#[test]
fn ranges_shards_and_the_fundamental_count_share_a_journal() {
    let (folder, plan) = (Folder::new(), Plan::new(12).unwrap());
    let (options, plain) = (folder.options("j"), Options::new());
    assert_eq!(plan.count(3..9, &options), plan.count(3..9, &plain));
    assert_eq!(plan.inspect_journal(folder.path("j"), &plain).unwrap().recorded, 6);
    assert_eq!(plan.count(5..11, &options), plan.count(5..11, &plain));
    let shard = Shard::new(1, 2).unwrap();
    assert_eq!(plan.count_shard(shard, &options), plan.count_shard(shard, &plain));
    assert_eq!(nqueens::count_fundamental(&Board::new(12).unwrap(), &options).unwrap().fundamental, 1787);
    assert_eq!(unit_lines(&folder.read("j")) as u64, plan.units());
}

#[test]
fn records_name_their_kernel_and_build() {
    let folder = Folder::new();
    nqueens::count(&Board::new(9).unwrap(), &folder.options("j").kernel(Kernel::Portable)).unwrap();
    let ledger = ledger(&[folder.path("j")]).unwrap();
    let source = ledger.sources()[0].0;
    assert_eq!(source.device, "cpu_portable");
    assert_eq!(source.build, format!("{}+{}", nqueens::VERSION, env!("NQUEENS_SOURCE_HASH")));
    assert_eq!(source.host, hostname::get().unwrap().to_str().unwrap().replace(' ', "_"));
}

#[test]
fn progress_after_a_resume_starts_from_what_is_done() {
    let (folder, plan) = (Folder::new(), Plan::new(24).unwrap());
    // Everything but the costly first units, with made-up subtotals.
    folder.write("j", crate::made_up(&plan, 200..plan.units(), |_| "subtotal=0 time=0".into()));

    let last = Arc::new(Mutex::new(0.0));
    let seen = Arc::clone(&last);
    let options = folder.options("j").threads(1).progress(move |fraction| {
        *seen.lock().unwrap() = fraction;
        if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(plan.count(0..plan.units(), &options), Err(Error::Stopped(Stop::Cancelled)));
    assert!((0.9..1.0).contains(&*last.lock().unwrap()), "{last:?}");
}

#[test]
fn a_second_writer_is_refused_until_the_first_has_stopped() {
    let folder = Arc::new(Folder::new());
    let inside = Arc::clone(&folder);
    let options = folder.options("j").threads(1).progress(move |_| {
        if inside.read("j").is_empty() {
            return ControlFlow::Continue(());
        }
        assert_fails(inside.count(22, "j"), Error::Journal, "in use");
        assert_eq!(ledger(&[inside.path("j")]).unwrap().total(), None);
        ControlFlow::Break(())
    });
    let board = Board::new(22).unwrap();
    assert_eq!(nqueens::count(&board, &options), Err(Error::Stopped(Stop::Cancelled)));
    let brief = folder.options("j").time_limit(Duration::from_millis(100));
    assert_eq!(nqueens::count(&board, &brief), Err(Error::Stopped(Stop::TimeLimit)));
}

#[test]
fn a_checkpoint_that_cannot_serve_is_refused() {
    let folder = Folder::new();
    assert_fails(folder.count(8, "no/such/folder"), Error::Io, "cannot open");
    assert_fails(folder.count(8, ""), Error::Journal, "no plain file");

    let mut board = Board::new(8).unwrap();
    let classic = folder.options("j").method(nqueens::Method::Scan);
    assert_fails(nqueens::count(&board, &classic), Error::Unsupported, "checkpoint");
    board.add_queen(0, 0).unwrap();
    assert_fails(nqueens::count(&board, &folder.options("j")), Error::Unsupported, "checkpoint");
    assert!(!folder.path("j").exists());
}

#[test]
fn records_from_elsewhere_join_a_journal() {
    let (folder, plan, options) = (Folder::new(), Plan::new(10).unwrap(), Options::new());
    let path = folder.path("j");
    let extend = |text: &str| plan.extend_journal(&path, text, &options);
    assert_eq!(extend(&plan.count_to_text(&[1, 4, 9], &options).unwrap()), Ok(3));
    let before = folder.read("j");
    assert_fails(extend(&forged(FIXTURE, "subtotal=68 ", "subtotal=76 ")), Error::Mismatch, "unit 4 has two");
    assert_fails(
        extend(&Plan::new(9).unwrap().count_to_text(&[0], &options).unwrap()),
        Error::Journal,
        "n = 9",
    );
    assert_eq!(folder.read("j"), before);
    assert_eq!((extend(FIXTURE), extend(FIXTURE)), (Ok(7), Ok(0)));
    assert_eq!(ledger(&[path]).unwrap().total(), Some(724));
    for units in [&[2, 2][..], &[3, 1], &[10]] {
        assert_fails(plan.count_to_text(units, &options), Error::InvalidArgument, "must rise");
    }
}

#[test]
fn choosing_the_cpu_forgets_the_devices() {
    let options = Options::new().device(7).backend(nqueens::Backend::Cpu).backend(nqueens::Backend::Gpu);
    assert_eq!(format!("{options:?}"), format!("{:?}", Options::new().backend(nqueens::Backend::Gpu)));
}

#[test]
fn a_journal_whose_records_would_pass_the_memory_limit_is_refused_at_once() {
    let folder = Folder::new();
    let count = nqueens::count(&Board::new(32).unwrap(), &folder.options("j").memory_limit(64 << 20));
    assert_fails(count, Error::OutOfMemory, "this count needs a memory limit of");
    assert!(!folder.path("j").exists());
}
