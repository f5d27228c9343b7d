use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use nqueens::{Backend, Board, Cancel, Error, Options, Stop, find};

use crate::{boards, is_solvable};

/// Queens only on a solution's own diagonals: solvable, and far beyond the search.
fn hard_board(n: u32) -> Board {
    boards::planted(n, 0.0, 1.0, &mut Rng::with_seed(1))
}

fn with_corner_queen(n: u32) -> Board {
    let mut board = Board::new(n).unwrap();
    board.add_queen(0, 0).unwrap();
    board
}

#[test]
fn running_out_of_time_is_no_proof() {
    let options = Options::new().time_limit(Duration::from_millis(20));
    let largest = Board::MAX_SIZE;
    for board in [hard_board(90), hard_board(1000), Board::new(largest).unwrap(), with_corner_queen(largest)]
    {
        assert_eq!(find(&board, &options).map(|rows| rows.is_some()), Err(Error::Stopped(Stop::TimeLimit)));
    }
}

#[test]
fn another_thread_can_cancel() {
    let (board, cancel) = (hard_board(90), Cancel::new());
    let options = Options::new().cancel(cancel.clone());
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(50));
            cancel.trigger();
        });
        assert_eq!(find(&board, &options), Err(Error::Stopped(Stop::Cancelled)));
    });
    assert_eq!(find(&Board::new(8).unwrap(), &options), Err(Error::Stopped(Stop::Cancelled)));
    cancel.reset();
    assert!(is_solvable(&Board::new(8).unwrap(), &options));
}

#[test]
fn progress_comes_on_the_calling_thread_and_can_cancel() {
    let (caller, reports) = (thread::current().id(), Arc::new(Mutex::new(Vec::new())));
    let seen = Arc::clone(&reports);
    let options = Options::new().progress(move |fraction| {
        assert_eq!(thread::current().id(), caller);
        let mut seen = seen.lock().unwrap();
        seen.push(fraction);
        if seen.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(find(&hard_board(90), &options), Err(Error::Stopped(Stop::Cancelled)));
    let fractions = std::mem::take(&mut *reports.lock().unwrap());
    assert!(fractions.len() == 3 && fractions.is_sorted() && fractions[2] < 1.0, "{fractions:?}");

    assert!(!is_solvable(&Board::new(3).unwrap(), &options));
    assert_eq!(reports.lock().unwrap().last(), Some(&1.0));
}

#[test]
fn too_little_memory_is_an_error_and_never_a_wrong_answer() {
    let rng = &mut Rng::with_seed(2);
    let mut unsolvable = Board::new(60).unwrap();
    (0..60).for_each(|column| unsolvable.block(7, column).unwrap());
    for (board, expected) in
        [(boards::planted(24, 0.8, 0.0, rng), true), (with_corner_queen(5000), true), (unsolvable, false)]
    {
        let mut refusals = 0;
        for bytes in (4..=24).map(|power| 1 << power) {
            match find(&board, &Options::new().memory_limit(bytes)) {
                Ok(rows) => assert_eq!(rows.is_some(), expected),
                Err(Error::OutOfMemory(cause)) => {
                    assert!(cause.ends_with(&format!("the memory limit is {bytes}")), "{cause}");
                    refusals += 1;
                }
                Err(other) => panic!("{other}"),
            }
        }
        assert!((1..20).contains(&refusals), "{refusals}");
    }
}

#[test]
fn settings_for_counts_are_refused() {
    for options in [Options::new().backend(Backend::Gpu), Options::new().checkpoint("unused")] {
        assert!(matches!(find(&Board::new(8).unwrap(), &options), Err(Error::Unsupported(_))));
    }
}
