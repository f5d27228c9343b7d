//! Stopping a search, and watching it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use nqueens::{Board, Cancel, Cursor, Error, Listing, Method, Options, Stop, count, list};

use crate::{listed, plain, pulled};

const CANCELLED: Error = Error::Stopped(Stop::Cancelled);

fn settings() -> impl Iterator<Item = Options> {
    let methods = Method::ALL[1..].iter().map(|&method| Options::new().method(method));
    methods.chain([1, 2, 200].map(|threads| Options::new().threads(threads)))
}

/// Only a stop can end a search of this in a test's lifetime.
fn endless(n: u32) -> Board {
    let mut board = plain(n);
    board.block(0, 0).unwrap();
    board
}

/// Each way to search without end: with no solution in sight, with a flood of them, and counting.
fn assert_all_stop(options: impl Fn() -> Options, error: &Error) {
    assert_eq!(list(&plain(127), Listing::All, &options(), |_| Continue(())).as_ref(), Err(error));
    assert_eq!(list(&plain(21), Listing::All, &options(), |_| Continue(())).as_ref(), Err(error));
    let mut cursor = Cursor::new(&plain(127), Listing::All, &options()).unwrap();
    assert_eq!(cursor.fill(&mut [0; 127]).as_ref(), Err(error));
    assert_eq!(count(&endless(40), &options()).as_ref(), Err(error));
}

fn recording(options: Options) -> (Options, Arc<Mutex<Vec<f64>>>) {
    let (reports, caller) = (Arc::new(Mutex::new(Vec::new())), thread::current().id());
    let record = Arc::clone(&reports);
    let options = options.progress(move |fraction| {
        assert_eq!(thread::current().id(), caller);
        record.lock().unwrap().push(fraction);
        Continue(())
    });
    (options, reports)
}

fn assert_rise_to_one(reports: &Mutex<Vec<f64>>) {
    let reports = reports.lock().unwrap();
    let (last, earlier) = reports.split_last().unwrap();
    assert!(reports.is_sorted() && *last == 1.0 && !earlier.contains(&1.0), "{reports:?}");
    assert!(earlier.iter().any(|fraction| (0.2..0.95).contains(fraction)), "{reports:?}");
}

#[test]
fn a_time_limit_stops_every_search() {
    for options in settings() {
        let options = options.time_limit(Duration::from_millis(15));
        assert_all_stop(|| options.clone(), &Error::Stopped(Stop::TimeLimit));
    }
}

#[test]
fn a_cancel_from_another_thread_stops_every_search() {
    for options in settings() {
        let cancelled_soon = || {
            let cancel = Cancel::new();
            let options = options.clone().cancel(cancel.clone());
            thread::spawn(move || {
                thread::sleep(Duration::from_millis(15));
                cancel.trigger();
            });
            options
        };
        assert_all_stop(cancelled_soon, &CANCELLED);
    }
}

#[test]
fn the_progress_callback_stops_every_search() {
    for options in [Options::new().threads(2), Options::new().method(Method::Scan)] {
        assert_all_stop(|| options.clone().progress(|_| Break(())), &CANCELLED);
    }
}

#[test]
fn no_solution_follows_a_cancel() {
    for options in settings() {
        let (cancel, mut visits) = (Cancel::new(), 0);
        let result = list(&plain(10), Listing::All, &options.cancel(cancel.clone()), |_| {
            visits += 1;
            if visits == 100 {
                cancel.trigger();
            }
            Continue(())
        });
        assert_eq!((result, visits), (Err(CANCELLED), 100));
    }
}

#[test]
fn a_slow_visitor_does_not_delay_a_time_limit() {
    for options in settings() {
        let mut visits = 0;
        let result = list(&plain(10), Listing::All, &options.time_limit(Duration::from_millis(10)), |_| {
            visits += 1;
            thread::sleep(Duration::from_millis(10));
            Continue(())
        });
        assert!(result == Err(Error::Stopped(Stop::TimeLimit)) && visits <= 1, "{result:?} {visits}");
    }
}

#[test]
fn a_cursor_loses_nothing_to_a_cancel() {
    let expected = listed(&plain(8), Listing::All, &Options::new()).concat();
    for options in settings() {
        let cancel = Cancel::new();
        let mut cursor = Cursor::new(&plain(8), Listing::All, &options.cancel(cancel.clone())).unwrap();
        let (mut all, mut buffer) = (Vec::new(), [0; 5 * 8]);
        while all.len() < expected.len() {
            cancel.trigger();
            assert_eq!(cursor.fill(&mut buffer), Err(CANCELLED));
            cancel.reset();
            let count =
                thread::scope(|scope| scope.spawn(|| cursor.fill(&mut buffer)).join().unwrap().unwrap());
            assert!(count > 0);
            all.extend_from_slice(&buffer[..count * 8]);
        }
        assert_eq!((all, cursor.fill(&mut buffer)), (expected.clone(), Ok(0)));
    }
}

#[test]
fn a_cursor_goes_on_from_where_time_ran_out() {
    // With the last columns this narrow, solutions are far apart.
    let mut board = plain(13);
    for (row, column) in
        (0..13).flat_map(|row| [(row, 11), (row, 12)]).filter(|(row, column)| row + column != 13)
    {
        if (row, column) != (6, 11) {
            board.block(row, column).unwrap();
        }
    }
    let expected = listed(&board, Listing::All, &Options::new());
    for &method in &Method::ALL[1..] {
        let options = Options::new().method(method).time_limit(Duration::from_micros(20));
        let (all, stops) = pulled(&board, Listing::All, &options, 1);
        assert!(all == expected && stops > 0, "{method:?} {stops}");
    }

    let expected = crate::first_listed(&plain(30), Listing::All, &Options::new(), 1).concat();
    for threads in [1, 3] {
        let options = Options::new().threads(threads).time_limit(Duration::from_micros(100));
        let (mut cursor, mut buffer) = (Cursor::new(&plain(30), Listing::All, &options).unwrap(), [0; 30]);
        let stops = std::iter::repeat_with(|| cursor.fill(&mut buffer)).take_while(Result::is_err).count();
        assert!(stops > 0 && buffer[..] == expected);
    }
}

#[test]
fn progress_rises_through_a_listing() {
    for (n, options) in [
        (14, Options::new().threads(1)),
        (14, Options::new().threads(3)),
        (11, Options::new().method(Method::Bitmask)),
    ] {
        let (options, reports) = recording(options);
        let (half, mut visits) = (crate::common::known_total(n) / 2, 0);
        let pause_halfway = |_: &[u32]| {
            visits += 1;
            if visits == half {
                thread::sleep(Duration::from_millis(110));
            }
            Continue(())
        };
        list(&plain(n), Listing::All, &options, pause_halfway).unwrap();
        assert_rise_to_one(&reports);
    }
}

#[test]
fn progress_rises_across_the_calls_of_a_cursor() {
    for (n, method) in [(13, Method::Auto), (9, Method::Candidates)] {
        let (options, reports) = recording(Options::new().method(method));
        let (mut cursor, mut buffer) =
            (Cursor::new(&plain(n), Listing::All, &options).unwrap(), vec![0; n as usize]);
        for _ in 0..crate::common::known_total(n) / 2 {
            assert_eq!(cursor.fill(&mut buffer), Ok(1));
        }
        thread::sleep(Duration::from_millis(110));
        while cursor.fill(&mut buffer).unwrap() > 0 {}
        assert_rise_to_one(&reports);
    }
}

#[test]
fn a_panic_in_the_visitor_ends_the_other_threads() {
    let outcome = std::panic::catch_unwind(|| {
        let mut visits = 0;
        list(&plain(20), Listing::All, &Options::new().threads(3), |_| -> ControlFlow<()> {
            visits += 1;
            assert!(visits < 100_000, "a deliberate panic");
            Continue(())
        })
    });
    assert!(outcome.is_err());
}
