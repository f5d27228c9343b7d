//! On random boards, every operation agrees with every other, under every setting.

use std::sync::LazyLock;

use fastrand::Rng;
use nqueens::{Board, Kernel, Listing, Method, Options, check, count, find};

use crate::common::boards::{WORD_EDGES, block_squares, nearly_full_board, random_board, random_diagonal};
use crate::common::usable_kernels;
use crate::{first_listed, listed, plain, pulled};

static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(usable_kernels);

fn tuned_settings() -> Vec<Options> {
    let threads = [1, 2, 3, 200].map(|threads| Options::new().threads(threads));
    KERNELS
        .clone()
        .into_iter()
        .map(|kernel| Options::new().threads(1).kernel(kernel))
        .chain(threads)
        .collect()
}

fn all_settings() -> Vec<Options> {
    Method::ALL[1..].iter().map(|&method| Options::new().method(method)).chain(tuned_settings()).collect()
}

fn recursive() -> Options {
    Options::new().method(Method::Recursive)
}

/// Returns the solutions.
fn assert_agreement(rng: &mut Rng, board: &Board, settings: &[Options]) -> Vec<Vec<u32>> {
    let expected = listed(board, Listing::All, &recursive());
    assert!(expected.is_sorted_by(|earlier, later| earlier < later), "{board:?}");
    assert!(expected.iter().all(|rows| check(board, rows) == Ok(None)), "{board:?}");
    for options in settings {
        assert_eq!(count(board, options), Ok(expected.len() as u128), "{board:?} {options:?}");
        assert!(listed(board, Listing::All, options) == expected, "{board:?} {options:?}");
        let batch = [1, 2, 7, 5000][rng.usize(0..4)];
        assert!(pulled(board, Listing::All, options, batch).0 == expected, "{board:?} {options:?} {batch}");
        match find(board, options).unwrap() {
            Some(rows) => assert!(expected.binary_search(&rows).is_ok(), "{board:?} {options:?}"),
            None => assert!(expected.is_empty(), "{board:?} {options:?}"),
        }
    }
    expected
}

#[test]
fn small_boards_have_the_plain_solutions_that_pass_the_check() {
    let (mut rng, settings, mut solvable) = (Rng::with_seed(1), all_settings(), 0);
    for n in 0..=9 {
        let unrestricted = assert_agreement(&mut rng, &plain(n), &settings);
        for _ in 0..60 {
            let board = random_board(&mut rng, n);
            let expected: Vec<_> =
                unrestricted.iter().filter(|rows| check(&board, rows) == Ok(None)).cloned().collect();
            assert_eq!(assert_agreement(&mut rng, &board, &settings), expected, "{board:?}");
            solvable += usize::from(!expected.is_empty());
        }
    }
    assert!(solvable > 150);
}

#[test]
fn boards_that_start_threads() {
    let (mut rng, settings) = (Rng::with_seed(2), tuned_settings());
    assert_eq!(assert_agreement(&mut rng, &plain(13), &settings).len(), 73712);
    for n in [10, 11, 12, 12, 13] {
        let board = random_board(&mut rng, n);
        assert_agreement(&mut rng, &board, &settings);
    }
}

#[test]
fn nearly_full_boards_where_shifts_overflow() {
    let (mut rng, settings) = (Rng::with_seed(3), all_settings());
    for n in [15, 16, 17].into_iter().chain(WORD_EDGES).chain([1000]) {
        let mut most = 0;
        for free in [0, 1, 2, 5, 9, 12, 14] {
            let mut board = nearly_full_board(&mut rng, n, free.min(n - 4));
            let found = assert_agreement(&mut rng, &board, &settings).len();
            assert!(found > 0);
            most = most.max(found);
            block_squares(&mut rng, &mut board, n * n.min(129) / 20);
            board.exclude(random_diagonal(&mut rng, n)).unwrap();
            assert_agreement(&mut rng, &board, &settings);
        }
        assert!(most > 1 || n > 17, "n = {n}");
    }
}

#[test]
fn boards_with_many_free_rows_in_every_word_size() {
    let (mut rng, settings) = (Rng::with_seed(4), tuned_settings());
    for (n, free) in [(17, 13), (24, 16), (32, 17), (33, 17), (64, 19), (65, 18), (128, 18), (129, 18)] {
        let board = nearly_full_board(&mut rng, n, free);
        assert!(!assert_agreement(&mut rng, &board, &settings).is_empty());
    }
}

#[test]
fn heavily_blocked_boards() {
    let (mut rng, settings, mut solutions) = (Rng::with_seed(5), tuned_settings(), 0);
    for n in [14, 16, 17, 18, 20, 22] {
        let mut board = plain(n);
        block_squares(&mut rng, &mut board, n * n * n / 22);
        solutions += assert_agreement(&mut rng, &board, &settings).len();
    }
    assert!(solutions > 100);
}

#[test]
fn mirrored_restrictions() {
    let (mut rng, settings) = (Rng::with_seed(6), tuned_settings());
    for n in (1..=11).flat_map(|n| [n; 4]) {
        let mut board = plain(n);
        for _ in 0..n / 2 + 1 {
            let (row, column) = (rng.u32(0..n), rng.u32(0..n));
            board.block(row, column).unwrap();
            board.block(n - 1 - row, column).unwrap();
        }
        if n % 2 == 1 && rng.bool() {
            board.add_queen(n / 2, rng.u32(0..n)).unwrap();
        }
        assert_agreement(&mut rng, &board, &settings);
    }
}

#[test]
fn long_listings_start_as_the_reference_does() {
    for n in [15, 16, 17, 19] {
        let expected = first_listed(&plain(n), Listing::All, &recursive(), 20_000);
        for options in tuned_settings() {
            assert!(first_listed(&plain(n), Listing::All, &options, 20_000) == expected, "{n} {options:?}");
        }
    }
}

#[test]
fn a_fundamental_listing_holds_the_least_of_each_class() {
    let turned = |rows: &Vec<u32>| {
        let column_of = |row| rows.iter().position(|&other| other == row).unwrap() as u32;
        Some((0..rows.len() as u32).rev().map(column_of).collect::<Vec<_>>())
    };
    for n in 0..=13 {
        let mut expected = listed(&plain(n), Listing::All, &recursive());
        expected.retain(|rows| {
            let mut turns = std::iter::successors(Some(rows.clone()), turned).take(4);
            turns.all(|image| *rows <= image && rows.iter().le(image.iter().rev()))
        });
        for options in if n <= 9 { all_settings() } else { tuned_settings() } {
            assert!(listed(&plain(n), Listing::Fundamental, &options) == expected, "{n} {options:?}");
            assert!(pulled(&plain(n), Listing::Fundamental, &options, 3).0 == expected, "{n} {options:?}");
        }
    }
}

#[test]
fn a_listing_by_symmetry_is_the_one_by_search() {
    for n in [14, 16] {
        let digest = |options: &Options| {
            let (mut digest, mut previous) = (0u64, Vec::new());
            nqueens::list(&plain(n), Listing::All, options, |rows| {
                assert!(previous[..] < *rows);
                rows.clone_into(&mut previous);
                digest = rows
                    .iter()
                    .fold(digest.rotate_left(7), |digest, &row| digest.wrapping_mul(31) ^ u64::from(row));
                std::ops::ControlFlow::Continue(())
            })
            .map(|()| digest)
        };
        // Five threads search for every solution.
        assert_eq!(
            digest(&Options::new().threads(1 + n as usize % 3)),
            digest(&Options::new().threads(5)),
            "n = {n}"
        );
    }
}
