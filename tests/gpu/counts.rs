//! Results and control, through the Rust API.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nqueens::{Backend, Board, Cancel, Cursor, Error, JoinKind, Listing, Method, Options, Plan, Stop};

use crate::common::{known_total, table};
use crate::on_device;

fn count(size: u32, options: &Options) -> nqueens::Result<u128> {
    nqueens::count(&Board::new(size)?, options)
}

#[track_caller]
fn assert_unit_agrees(plan: &Plan, unit: u64, gpu: &Options) -> u128 {
    let expected = plan.count(unit..unit + 1, &Options::new()).unwrap();
    assert_eq!(plan.count(unit..unit + 1, gpu), Ok(expected), "n = {}, unit {unit}", plan.size());
    expected
}

/// The smallest boards have empty quarters.
#[test]
fn totals_are_the_published_ones() {
    let Some(gpu) = on_device() else { return };
    for (size, plan) in (0..=16).flat_map(|size| [(size, 1), (size, 2)]) {
        assert_eq!(count(size, &gpu.clone().plan(plan)), Ok(known_total(size)), "n = {size}, plan {plan}");
    }
}

#[test]
fn units_are_those_of_the_cpu() {
    let Some(gpu) = on_device() else { return };
    let mut random = fastrand::Rng::with_seed(1);
    for (size, version) in (1..=20).flat_map(|size| [(size, 1), (size, 2)]) {
        let plan = Plan::with_version(size, version).unwrap();
        for _ in 0..plan.units().min(2) {
            assert_unit_agrees(&plan, random.u64(..plan.units()), &gpu);
        }
    }
}

#[test]
fn cheap_units_of_large_boards_are_those_of_the_cpu() {
    let Some(gpu) = on_device() else { return };
    for line in table("cheap_units.tsv") {
        let plan = Plan::new(line[0].parse().unwrap()).unwrap();
        assert_ne!(assert_unit_agrees(&plan, line[1].parse().unwrap(), &gpu), 0, "{line:?} tests little");
    }
}

/// On a device that shares the host's memory, these limits cut sets, labels, lanes and lists.
#[test]
fn a_low_memory_limit_changes_no_result() {
    let Some(gpu) = on_device() else { return };
    for (size, kibibytes, threads) in [(12, 300, 1), (13, 600, 3)] {
        let options = gpu.clone().memory_limit(kibibytes << 10).threads(threads);
        assert_eq!(count(size, &options), Ok(known_total(size)), "n = {size}");
    }
    for (size, units, kibibytes) in [(17, 150..152, 2000), (20, 100..101, 12_000)] {
        let plan = Plan::new(size).unwrap();
        let expected = plan.count(units.clone(), &Options::new());
        assert_eq!(plan.count(units, &gpu.clone().memory_limit(kibibytes << 10)), expected, "n = {size}");
    }
    let refusal = count(12, &gpu.memory_limit(1000));
    assert!(
        matches!(&refusal, Err(Error::OutOfMemory(cause)) if cause.contains("memory limit")),
        "{refusal:?}"
    );
}

#[test]
fn a_fundamental_count_has_its_total_from_the_device() {
    let Some(gpu) = on_device() else { return };
    let board = Board::new(12).unwrap();
    assert_eq!(nqueens::count_fundamental(&board, &gpu), nqueens::count_fundamental(&board, &Options::new()));
    assert!(matches!(nqueens::count_fundamental(&board, &gpu.device(999)), Err(Error::NoDevice(_))));
}

#[test]
fn other_operations_are_unsupported() {
    let (gpu, plain) = (Options::new().backend(Backend::Gpu), Board::new(8).unwrap());
    let mut restricted = plain.clone();
    restricted.block(0, 0).unwrap();
    let refusals = [
        nqueens::count(&restricted, &gpu).err(),
        nqueens::count(&plain, &gpu.clone().method(Method::Bitmask)).err(),
        nqueens::count_fundamental(&plain, &gpu.clone().method(Method::Recursive)).err(),
        nqueens::count(&plain, &gpu.clone().join(JoinKind::Tables)).err(),
        nqueens::find(&plain, &gpu).err(),
        nqueens::list(&plain, Listing::All, &gpu, |_| ControlFlow::Continue(())).err(),
        Cursor::new(&plain, Listing::All, &gpu).err(),
    ];
    for (index, refusal) in refusals.iter().enumerate() {
        assert!(matches!(refusal, Some(Error::Unsupported(_))), "operation {index}: {refusal:?}");
    }
}

#[test]
fn a_missing_device_is_refused_even_with_nothing_to_count() {
    for size in [0, 2, 8] {
        assert!(matches!(count(size, &Options::new().device(999)), Err(Error::NoDevice(_))), "n = {size}");
    }
}

#[test]
fn progress_rises_on_the_calling_thread() {
    let Some(gpu) = on_device() else { return };
    let (seen, caller) = (Arc::new(Mutex::new(Vec::new())), std::thread::current().id());
    let record = seen.clone();
    let options = gpu.progress(move |fraction| {
        assert_eq!(std::thread::current().id(), caller);
        record.lock().unwrap().push(fraction);
        if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(count(21, &options.plan(1)), Err(Error::Stopped(Stop::Cancelled)));
    let seen = seen.lock().unwrap();
    assert!(seen.is_sorted() && (1e-9..1.0).contains(seen.last().unwrap()), "{seen:?}");
}

/// The unit would take hours here. The time to stop is a benchmark's matter; this limit only tells it from that.
#[test]
fn a_cancel_stops_a_long_unit() {
    let Some(gpu) = on_device() else { return };
    let (plan, cancel, start) = (Plan::new(28).unwrap(), Cancel::new(), Instant::now());
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| (std::thread::sleep(Duration::from_secs(2)), cancel.trigger()));
        plan.count(30_000..30_100, &gpu.cancel(cancel.clone()))
    });
    assert_eq!(outcome, Err(Error::Stopped(Stop::Cancelled)));
    assert!(start.elapsed() < Duration::from_secs(60));
}
