//! No search goes on for ever on a board, or in a branch, that `find` refutes.

use std::time::Duration;

use fastrand::Rng;
use nqueens::{Board, Listing, Method, Options, count, find};

use crate::common::traps;
use crate::{first_listed, listed, pulled};

/// The limit only turns a search without end into a failure.
fn patient(threads: usize) -> Options {
    Options::new().threads(threads).time_limit(Duration::from_secs(200))
}

#[test]
fn every_operation_refutes_a_hopeless_board() {
    let rng = &mut Rng::with_seed(1);
    for (n, threads) in [(20, 1), (22, 2), (32, 1), (40, 3)] {
        for (name, board) in traps::hopeless(n, rng) {
            assert_eq!(find(&board, &patient(threads)), Ok(None), "{name}, n = {n}");
            assert_eq!(count(&board, &patient(threads)), Ok(0), "{name}, n = {n}");
            assert!(listed(&board, Listing::All, &patient(threads)).is_empty(), "{name}, n = {n}");
            assert_eq!(
                pulled(&board, Listing::All, &patient(threads), 1),
                (Vec::new(), 0),
                "{name}, n = {n}"
            );
        }
    }
}

/// The least solution, by asking `find` about one column after another.
fn least_solution(mut board: Board) -> Vec<u32> {
    let n = board.size();
    let mut rows = Vec::new();
    for column in 0..n {
        let with = |row| {
            let mut branch = board.clone();
            branch.add_queen(row, column).unwrap();
            find(&branch, &patient(1)).unwrap().map(|_| (row, branch))
        };
        let row;
        (row, board) = (0..n).find_map(with).unwrap();
        rows.push(row);
    }
    rows
}

#[test]
fn a_listing_leaves_hopeless_branches() {
    for (n, threads) in [(20, 1), (23, 2), (27, 1)] {
        let board = traps::cramped_columns(n, 3, &[0, 5, 8]);
        assert_eq!(
            first_listed(&board, Listing::All, &patient(threads), 1),
            [least_solution(board)],
            "n = {n}"
        );
    }
}

#[test]
fn leaving_branches_loses_and_repeats_no_solution() {
    // With the cramped columns first, plain backtracking lists the mirror image quickly.
    for (n, columns, rows) in [(17, 7, &[0, 2, 3, 7, 9, 12, 16][..]), (18, 8, &[0, 1, 4, 6, 9, 11, 14, 17])] {
        let board = traps::cramped_columns(n, columns, rows);
        let mirrored = traps::with_open(n, |row, column| column >= columns || rows.contains(&row));
        let mut expected = listed(&mirrored, Listing::All, &Options::new().method(Method::Recursive));
        expected.iter_mut().for_each(|rows| rows.reverse());
        expected.sort();
        assert!(!expected.is_empty());
        for threads in [1, 3] {
            assert!(listed(&board, Listing::All, &patient(threads)) == expected, "n = {n}");
            let hurried = Options::new().threads(threads).time_limit(Duration::from_millis(1));
            assert!(pulled(&board, Listing::All, &hurried, 50).0 == expected, "n = {n}");
        }
    }
}
