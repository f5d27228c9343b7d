//! Counting by the colour split, through the public API.

#[path = "../common/mod.rs"]
mod common;

use std::ops::ControlFlow::Continue;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::{known_total, usable_kernels};
use nqueens::{Backend, Board, Cancel, Error, Kernel, Method, Options, Plan, Stop};

fn count(n: u32, options: &Options) -> Result<u128, Error> {
    nqueens::count(&Board::new(n).unwrap(), options)
}

#[test]
fn totals_on_every_kernel() {
    for kernel in usable_kernels() {
        for n in 0..=18 {
            for plan in [1, 2] {
                let total = count(n, &Options::new().kernel(kernel).plan(plan));
                assert_eq!(total, Ok(known_total(n)), "n = {n}, plan {plan}, {kernel:?}");
            }
        }
    }
}

#[test]
fn the_smallest_boards_have_plans_too() {
    for (n, version) in (0..=12).flat_map(|n| [(n, 1), (n, 2)]) {
        let plan = Plan::with_version(n, version).unwrap();
        let subtotals = (0..plan.units()).map(|unit| plan.count(unit..unit + 1, &Options::new()).unwrap());
        assert_eq!(subtotals.sum::<u128>(), known_total(n), "n = {n}");
    }
}

#[test]
fn the_worked_example_of_the_docs() {
    let subtotals = |version, units: std::ops::Range<u64>| {
        let plan = Plan::with_version(10, version).unwrap();
        units.map(|unit| plan.count(unit..unit + 1, &Options::new()).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(subtotals(1, 0..1), [176]);
    assert_eq!(subtotals(2, 0..5), [254, 176, 138, 50, 106]);
}

#[test]
fn any_number_of_threads() {
    for threads in [1, 2, 3, 200, usize::MAX] {
        assert_eq!(count(17, &Options::new().threads(threads)), Ok(known_total(17)), "{threads} threads");
    }
}

#[test]
fn a_low_memory_limit_gives_the_total_or_an_error() {
    for kibibytes in [2500, 4000, 20_000] {
        assert_eq!(count(17, &Options::new().threads(3).memory_limit(kibibytes << 10)), Ok(known_total(17)));
    }
    let Err(Error::OutOfMemory(message)) = count(15, &Options::new().memory_limit(1000)) else { panic!() };
    let least: u64 = message.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(count(15, &Options::new().memory_limit(least)), Ok(known_total(15)), "{message}");
    assert!(matches!(count(15, &Options::new().memory_limit(least - 1)), Err(Error::OutOfMemory(_))));
}

#[test]
fn every_size_starts_within_the_default_memory_and_stops() {
    for n in 24..=32 {
        let options = Options::new().time_limit(Duration::from_millis(200));
        assert_eq!(count(n, &options), Err(Error::Stopped(Stop::TimeLimit)), "n = {n}");
    }
}

#[test]
fn a_cancelled_count_gives_no_number() {
    let cancel = Cancel::new();
    let options = Options::new().cancel(cancel.clone()).progress(move |_| {
        cancel.trigger();
        Continue(())
    });
    assert_eq!(count(28, &options), Err(Error::Stopped(Stop::Cancelled)));
}

#[test]
fn progress_rises_to_one_on_the_calling_thread() {
    let (reports, caller) = (Arc::new(Mutex::new(Vec::new())), std::thread::current().id());
    let seen = reports.clone();
    let options = Options::new().threads(2).kernel(Kernel::Portable).progress(move |fraction| {
        assert_eq!(std::thread::current().id(), caller);
        seen.lock().unwrap().push(fraction);
        Continue(())
    });
    assert_eq!(count(18, &options), Ok(known_total(18)));
    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
    assert!(reports.iter().any(|&fraction| fraction > 0.0 && fraction < 1.0), "{reports:?}");
}

#[test]
fn what_a_count_cannot_do_is_refused() {
    for &method in Method::ALL {
        assert!(matches!(count(33, &Options::new().method(method)), Err(Error::TooLarge(_))), "{method:?}");
    }
    for kernel in Kernel::ALL.iter().filter(|kernel| !kernel.is_usable()) {
        for n in [4, 14] {
            assert!(
                matches!(count(n, &Options::new().kernel(*kernel)), Err(Error::Unsupported(_))),
                "n = {n}"
            );
        }
    }
    let mut restricted = Board::new(14).unwrap();
    restricted.block(0, 0).unwrap();
    assert!(matches!(nqueens::count(&restricted, &Options::new().plan(7)), Err(Error::InvalidArgument(_))));
    let folder = tempfile::tempdir().unwrap();
    for options in
        [Options::new().backend(Backend::Gpu), Options::new().checkpoint(folder.path().join("journal"))]
    {
        assert!(matches!(nqueens::count(&restricted, &options), Err(Error::Unsupported(_))));
        assert!(matches!(count(8, &options.method(Method::Scan)), Err(Error::Unsupported(_))));
    }
    assert!(matches!(nqueens::count_fundamental(&restricted, &Options::new()), Err(Error::Unsupported(_))));
}
