//! Refusals, stops and progress.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use nqueens::{Backend, Board, Cancel, Error, Method, Options, Stop, count_per_square, sample};

use crate::{lightly_blocked, plain, sampled};

const OPERATIONS: [fn(&Board, &Options) -> nqueens::Result<()>; 2] = [
    |board, options| sampled(board, 1000, 0, options).map(drop),
    |board, options| count_per_square(board, options).map(drop),
];

#[test]
fn what_cannot_be_done_is_refused() {
    let options = Options::new;
    for run in OPERATIONS {
        for options in [
            options().backend(Backend::Gpu),
            options().checkpoint("unused"),
            options().method(Method::Recursive),
        ] {
            assert!(matches!(run(&plain(8), &options), Err(Error::Unsupported(_))), "{options:?}");
        }
        for board in [plain(33), lightly_blocked(65)] {
            assert!(matches!(run(&board, &options()), Err(Error::TooLarge(_))));
        }
        assert!(matches!(run(&plain(20), &options().memory_limit(1000)), Err(Error::OutOfMemory(_))));
    }
}

#[test]
fn a_time_limit_and_the_progress_callback_stop_both() {
    for (run, board) in OPERATIONS
        .iter()
        .flat_map(|run| [plain(26), lightly_blocked(25), lightly_blocked(40)].map(|board| (run, board)))
    {
        assert_eq!(
            run(&board, &Options::new().time_limit(Duration::from_millis(30))),
            Err(Error::Stopped(Stop::TimeLimit))
        );
        assert_eq!(
            run(&board, &Options::new().progress(|_| Break(()))),
            Err(Error::Stopped(Stop::Cancelled))
        );
    }
}

#[test]
fn a_cancel_stops_a_sample_between_two_solutions() {
    let (cancel, mut visits) = (Cancel::new(), 0);
    let outcome = sample(&plain(12), 100, 0, &Options::new().cancel(cancel.clone()), |_| {
        visits += 1;
        cancel.trigger();
        Continue(())
    });
    assert_eq!((outcome, visits), (Err(Error::Stopped(Stop::Cancelled)), 1));
}

#[test]
fn progress_rises_to_one() {
    for (run, n) in OPERATIONS.into_iter().zip([18, 17]) {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let record = Arc::clone(&reports);
        let options = Options::new().threads(1).progress(move |fraction| {
            record.lock().unwrap().push(fraction);
            Continue(())
        });
        run(&plain(n), &options).unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.is_sorted() && reports.ends_with(&[1.0]), "{reports:?}");
        assert!(reports.iter().any(|fraction| (0.1..0.99).contains(fraction)), "{reports:?}");
    }
}
