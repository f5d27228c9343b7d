//! Listing from a position, a solution's position, and the iterator.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use fastrand::Rng;
use nqueens::{Board, Cancel, Cursor, Error, Listing, Method, Options, Stop, list_from, position, solutions};

use crate::common::boards::{block_squares, nearly_full_board, random_board};
use crate::common::{known_total, traps};
use crate::{first_listed, listed, plain};

fn listed_from(
    board: &Board,
    listing: Listing,
    start: usize,
    options: &Options,
    limit: usize,
) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    list_from(board, listing, start as u128, options, |rows| {
        all.push(rows.to_vec());
        if all.len() < limit { Continue(()) } else { Break(()) }
    })
    .unwrap();
    all
}

fn assert_positions(board: &Board, options: &Options, samples: usize, rng: &mut Rng) -> usize {
    let all = listed(board, Listing::All, &Options::new());
    let edges = [0, all.len() / 2, all.len().saturating_sub(1), all.len(), all.len() + 5000];
    for start in edges.into_iter().chain((0..samples).map(|_| rng.usize(..=all.len()))) {
        let expected = &all[start.min(all.len())..all.len().min(start + 300)];
        assert!(listed_from(board, Listing::All, start, options, 300) == expected, "{board:?} {start}");
        if let Some(rows) = all.get(start) {
            assert_eq!(position(board, rows, options), Ok(start as u128), "{board:?}");
        }
    }
    all.len()
}

#[test]
fn every_method_agrees_with_the_listing_on_small_boards() {
    let rng = &mut Rng::with_seed(1);
    for (n, &method) in (0..=9).flat_map(|n| Method::ALL.iter().map(move |method| (n, method))) {
        for board in [plain(n), random_board(rng, n), random_board(rng, n)] {
            assert_positions(&board, &Options::new().method(method), 2, rng);
        }
    }
}

#[test]
fn counting_reaches_any_position() {
    let rng = &mut Rng::with_seed(2);
    let mut boards =
        vec![plain(11), plain(12), plain(13), plain(14), traps::cramped_columns(15, 3, &[0, 5, 8])];
    boards.extend([(14, 10), (16, 90)].map(|(n, squares)| {
        let mut board = plain(n);
        block_squares(rng, &mut board, squares);
        board
    }));
    boards.extend([(17, 15), (36, 18), (130, 25)].map(|(n, free)| nearly_full_board(rng, n, free)));
    for (board, threads) in boards.iter().zip([1, 2].into_iter().cycle()) {
        let solutions = assert_positions(board, &Options::new().threads(threads), 3, rng);
        assert!(solutions > 2500, "n = {}: {solutions} solutions are reached without a count", board.size());
    }
}

#[test]
fn a_lopsided_board_is_skipped_through_by_counts_alone() {
    let text = include_bytes!("../data/tight_on_the_right_28.txt");
    let (board, options) = (nqueens::text::read_board(&text[..], None).unwrap(), Options::new());
    for start in [1, 1999, 2001, 40_000, 73_022] {
        let rows = listed_from(&board, Listing::All, start, &options, 1).concat();
        assert_eq!(position(&board, &rows, &options), Ok(start as u128));
    }
    assert!(listed_from(&board, Listing::All, 73_023, &options, 1).is_empty());
}

#[test]
fn a_listing_from_a_position_runs_to_the_end() {
    let (board, options) = (plain(13), Options::new());
    let all = listed(&board, Listing::All, &options);
    let rest = Cursor::starting_at(&board, Listing::All, 30_001, &options).unwrap().into_iter();
    assert!(rest.map(Result::unwrap).eq(all[30_001..].iter().cloned()));
    let least = listed(&board, Listing::Fundamental, &options);
    assert!(listed_from(&board, Listing::Fundamental, 5000, &options, usize::MAX) == least[5000..]);
}

#[test]
fn a_mirror_image_is_as_far_from_the_end() {
    let (board, options) = (plain(16), Options::new());
    let rows = listed_from(&board, Listing::All, 5_000_000, &options, 1).concat();
    let mirrored: Vec<_> = rows.iter().map(|row| 15 - row).collect();
    assert_eq!(position(&board, &mirrored, &options), Ok(known_total(16) - 1 - 5_000_000));
}

#[test]
fn an_early_position_of_an_endless_listing_needs_no_total() {
    let (board, options) = (plain(24), Options::new().time_limit(Duration::from_secs(100)));
    let expected = first_listed(&board, Listing::All, &options, 5001).split_off(5000);
    assert_eq!(listed_from(&board, Listing::All, 5000, &options, 1), expected);
    assert_eq!(position(&board, &expected[0], &options), Ok(5000));
}

#[test]
fn a_far_position_can_be_stopped() {
    let options = Options::new().time_limit(Duration::from_millis(30));
    let stop = Error::Stopped(Stop::TimeLimit);
    assert_eq!(Cursor::starting_at(&plain(26), Listing::All, u128::MAX, &options).unwrap_err(), stop);
    let late = nqueens::find(&plain(26), &options).unwrap().unwrap();
    assert_eq!(position(&plain(26), &late, &options), Err(stop));
}

#[test]
fn only_a_solution_has_a_position() {
    let refusal = position(&plain(4), &[1, 3, 1, 2], &Options::new());
    assert!(matches!(refusal, Err(Error::InvalidArgument(cause)) if cause.ends_with("share a row")));
}

#[test]
fn the_iterator_gives_the_listing_and_ends_with_an_error() {
    for (n, listing) in (0..=12).flat_map(|n| [(n, Listing::All), (n, Listing::Fundamental)]) {
        let all: Result<Vec<_>, _> = solutions(&plain(n), listing, &Options::new()).unwrap().collect();
        assert!(all.unwrap() == listed(&plain(n), listing, &Options::new()), "{n} {listing:?}");
    }
    let cancel = Cancel::new();
    let mut stopped = solutions(&plain(8), Listing::All, &Options::new().cancel(cancel.clone())).unwrap();
    assert_eq!(stopped.next(), Some(Ok(vec![0, 4, 7, 5, 2, 6, 1, 3])));
    cancel.trigger();
    assert_eq!(stopped.collect::<Vec<_>>(), [Err(Error::Stopped(Stop::Cancelled))]);
}
