//! Whatever memory is left, a call gives its result or an error. A failed allocation would abort this program.
#![allow(unsafe_code, reason = "an allocator that can be made to fail")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

use nqueens::{Board, Error, Method, Options, Plan, Result};

thread_local! {
    static BYTES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Rationed;

// SAFETY: every block comes from the system's allocator and goes back to it.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = BYTES_LEFT.get().checked_sub(layout.size()) else { return std::ptr::null_mut() };
        BYTES_LEFT.set(left);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES_LEFT.set(BYTES_LEFT.get().saturating_add(layout.size()));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

/// Runs `call` with ever more memory, until it has enough.
fn assert_survives<T: PartialEq + Debug>(call: impl Fn(&Options) -> Result<T>) {
    let options = Options::new().threads(1);
    let expected = call(&options);
    for bytes in std::iter::successors(Some(64 << 10), |bytes| Some(bytes + bytes / 100)) {
        BYTES_LEFT.set(bytes);
        let result = call(&options);
        BYTES_LEFT.set(usize::MAX);
        if !matches!(result, Err(Error::OutOfMemory(_))) {
            return assert_eq!(result, expected);
        }
    }
}

fn restricted(n: u32) -> Board {
    let mut board = Board::new(n).unwrap();
    board.block(0, 0).unwrap();
    board.add_queen(1, 3).unwrap();
    board
}

#[test]
fn counts() {
    for board in [Board::new(9), Board::new(14), Board::new(15)].map(Result::unwrap) {
        assert_survives(|options| nqueens::count_fundamental(&board, options));
    }
    let (small, large) = (restricted(9), restricted(15));
    assert_survives(|options| nqueens::count(&large, options));
    assert_survives(|options| nqueens::count(&small, &options.clone().method(Method::Candidates)));
}

#[test]
fn units_of_large_boards() {
    assert_survives(|_| Plan::new(28).map(|plan| plan.units()));
    let plan = Plan::new(20).unwrap();
    assert_survives(|options| plan.count(0..3, options));
    assert_survives(|options| plan.recount(100, options));
    let board = Board::new(24).unwrap();
    assert_survives(|options| {
        nqueens::count(&board, &options.clone().memory_limit(8 << 20).time_limit(Duration::from_millis(100)))
    });
}

#[test]
fn samples_and_counts_by_square() {
    for board in [Board::new(14).unwrap(), restricted(10)] {
        assert_survives(|options| nqueens::count_per_square(&board, options));
        assert_survives(|options| nqueens::sample(&board, 10, 7, options, |_| Continue(())));
    }
}

#[test]
fn a_count_keeps_to_its_memory_limit() {
    for (n, mebibytes) in [(18, 2), (18, 8), (20, 4), (20, 128), (22, 16), (22, 128), (25, 32), (28, 64)] {
        let (plan, limit) = (Plan::new(n).unwrap(), mebibytes << 20);
        let options = Options::new().threads(1).memory_limit(limit).time_limit(Duration::from_millis(150));
        for first in (0..6).map(|sixth| plan.units() * sixth / 6) {
            BYTES_LEFT.set(limit as usize);
            let result = plan.count(first..first + 8, &options);
            BYTES_LEFT.set(usize::MAX);
            assert!(
                matches!(result, Ok(_) | Err(Error::Stopped(_))),
                "n = {n}, unit {first}, {limit}: {result:?}"
            );
        }
    }
}

#[test]
fn searches() {
    for board in [Board::new(12).unwrap(), restricted(13)] {
        assert_survives(|options| {
            let mut solutions = 0;
            let tally = |_: &[u32]| {
                solutions += 1;
                Continue(())
            };
            nqueens::list(&board, nqueens::Listing::All, options, tally).map(|_| solutions)
        });
    }
    for board in [restricted(30), restricted(5000)] {
        assert_survives(|options| nqueens::find(&board, options));
    }
}
