//! What is refused, and the largest inputs that are not.

use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use nqueens::{Board, Cursor, Error, Listing, Method, Options, check, count, list};

use crate::common::boards::{nearly_full_board, random_solution};
use crate::{listed, plain, pulled};

fn refusal(board: &Board, listing: Listing, options: &Options) -> Error {
    let error = list(board, listing, options, |_| Continue(())).unwrap_err();
    assert_eq!(Cursor::new(board, listing, options).unwrap_err(), error);
    error
}

#[test]
fn too_many_free_rows_are_refused() {
    let board = nearly_full_board(&mut Rng::with_seed(1), 129, 65);
    let is_too_large = |error: Error| matches!(error, Error::TooLarge(cause) if cause.contains("free rows"));
    assert!(is_too_large(count(&board, &Options::new()).unwrap_err()));
    assert!(is_too_large(refusal(&board, Listing::All, &Options::new())));
    for &method in Method::ALL {
        for n in [129, Board::MAX_SIZE] {
            assert!(is_too_large(refusal(&plain(n), Listing::All, &Options::new().method(method))));
        }
    }
}

#[test]
fn a_board_that_plainly_has_no_solution_is_never_too_large() {
    let mut boards = [(); 5].map(|()| plain(500));
    for (board, (row, column)) in boards.iter_mut().zip([(3, 9), (9, 3), (7, 7)]) {
        board.add_queen(3, 3).unwrap();
        board.add_queen(row, column).unwrap();
    }
    boards[3].add_queen(1, 2).unwrap();
    boards[3].block(1, 2).unwrap();
    (0..500).for_each(|column| boards[4].block(499, column).unwrap());
    for (board, &method) in
        boards.iter().flat_map(|board| Method::ALL.iter().map(move |method| (board, method)))
    {
        assert_eq!(count(board, &Options::new().method(method)), Ok(0));
        assert!(listed(board, Listing::All, &Options::new().method(method)).is_empty());
    }
}

#[test]
fn a_nearly_full_board_of_a_million_rows() {
    // Twice the column is a solution when n is prime to 6.
    let n = 1_000_001;
    let mut board = plain(n);
    for column in (0..n).filter(|column| column % 100_000 != 7) {
        board.add_queen(2 * column % n, column).unwrap();
    }
    board.add_queen(0, 0).unwrap();
    let expected = listed(&board, Listing::All, &Options::new().method(Method::Scan));
    assert!(!expected.is_empty() && expected.iter().all(|rows| check(&board, rows) == Ok(None)));
    assert!(listed(&board, Listing::All, &Options::new()) == expected);
    assert_eq!(count(&board, &Options::new()), Ok(expected.len() as u128));
}

#[test]
fn the_deepest_searches_fit_a_small_stack() {
    for n in [64, 128] {
        let solution = random_solution(&mut Rng::with_seed(2), n);
        let mut board = plain(n);
        for (column, &queen) in (0..).zip(&solution) {
            (0..n).filter(|&row| row != queen).for_each(|row| board.block(row, column).unwrap());
        }
        let search = move || {
            for &method in Method::ALL {
                assert_eq!(listed(&board, Listing::All, &Options::new().method(method)), [&solution[..]]);
            }
            assert_eq!(count(&board, &Options::new()).ok(), (n == 64).then_some(1));
        };
        std::thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap().join().unwrap();
    }
}

#[test]
fn a_listing_keeps_to_the_memory_limit_or_says_that_it_cannot() {
    let limited = |bytes| Options::new().threads(8).memory_limit(bytes);
    assert!(matches!(refusal(&plain(13), Listing::All, &limited(1000)), Error::OutOfMemory(_)));
    let expected = listed(&plain(13), Listing::All, &Options::new());
    for megabytes in [4, 8] {
        assert!(pulled(&plain(13), Listing::All, &limited(megabytes << 20), 100).0 == expected);
    }
}

#[test]
fn settings_that_a_listing_cannot_honour() {
    let mut board = plain(8);
    assert!(matches!(
        refusal(&board, Listing::All, &Options::new().checkpoint("unused")),
        Error::Unsupported(_)
    ));
    board.block(0, 0).unwrap();
    assert!(matches!(refusal(&board, Listing::Fundamental, &Options::new()), Error::Unsupported(_)));
}

#[test]
fn a_short_buffer_costs_no_solution() {
    let (mut cursor, mut buffer) = (Cursor::new(&plain(4), Listing::All, &Options::new()).unwrap(), [0; 4]);
    assert!(matches!(cursor.fill(&mut buffer[..3]), Err(Error::InvalidArgument(_))));
    assert_eq!((cursor.fill(&mut buffer), buffer), (Ok(1), [1, 3, 0, 2]));
}
