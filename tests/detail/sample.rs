//! Random solutions.

use std::collections::HashMap;
use std::ops::ControlFlow::Break;

use nqueens::{Board, Options, check, count, count_per_square, sample};

use crate::{
    for_each_solution, lightly_blocked, plain, sampled, settings, tight_on_the_right, varied_boards,
};

/// Fails if the chi-square statistic is over 4.5 standard deviations from its mean, by Wilson and Hilferty's
/// approximation. Too good a fit shows draws that are not independent.
fn assert_fits(seen: &[f64], shares: &[f64]) {
    let (draws, whole): (f64, f64) = (seen.iter().sum(), shares.iter().sum());
    let expected = shares.iter().map(|share| share * draws / whole);
    let statistic: f64 = seen.iter().zip(expected).map(|(seen, mean)| (seen - mean).powi(2) / mean).sum();
    let freedom = seen.len() as f64 - 1.0;
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(deviations.abs() < 4.5, "chi-square is {statistic} with {freedom} degrees of freedom");
}

/// The positions in the listing of a sample of `each` for every solution, and the number of solutions.
fn positions(board: &Board, each: usize) -> (Vec<usize>, usize) {
    let mut listing = HashMap::new();
    for_each_solution(board, |rows| _ = listing.insert(rows.to_vec(), listing.len()));
    let solutions = sampled(board, (each * listing.len()) as u64, 1, &Options::new()).unwrap();
    (solutions.iter().map(|rows| listing[rows]).collect(), listing.len())
}

fn assert_uniform(values: impl IntoIterator<Item = usize>, bound: usize) {
    let mut seen = vec![0.0; bound];
    values.into_iter().for_each(|value| seen[value] += 1.0);
    assert_fits(&seen, &vec![1.0; bound]);
}

#[test]
fn every_solution_is_equally_likely() {
    for (board, each) in [(plain(8), 200), (plain(12), 10), (plain(14), 3), (lightly_blocked(9), 100)] {
        let (positions, solutions) = positions(&board, each);
        assert_uniform(positions, solutions);
    }
}

#[test]
fn neighbouring_draws_are_independent() {
    let (positions, solutions) = positions(&plain(14), 1);
    let part = |position: usize| position * 20 / solutions;
    assert_uniform(positions.chunks(2).map(|pair| 20 * part(pair[0]) + part(pair[1])), 400);
}

#[test]
fn seeds_in_turn_give_uniform_solutions() {
    let first_row = |seed| sampled(&plain(5), 1, seed, &Options::new()).unwrap()[0][0] as usize;
    assert_uniform((0..1000).map(first_row), 5);
}

#[test]
fn large_boards_have_their_queens_where_the_counts_by_square_do() {
    for board in [plain(16), lightly_blocked(15), tight_on_the_right()] {
        let (n, counts) = (board.size(), count_per_square(&board, &Options::new()).unwrap());
        let solutions = sampled(&board, 40_000, 2, &Options::new()).unwrap();
        for column in 0..n {
            // The test needs some draws in each class, and more than one class.
            let rows = (0..n).filter(|&row| counts.get(row, column) * 1000 > counts.total());
            if rows.clone().count() < 4 {
                continue;
            }
            let seen = |row| solutions.iter().filter(|rows| rows[column as usize] == row).count() as f64;
            let (seen, shares): (Vec<_>, Vec<_>) =
                rows.map(|row| (seen(row), counts.get(row, column) as f64)).unzip();
            assert_fits(&seen, &shares);
        }
    }
}

#[test]
fn samples_are_solutions_and_a_board_without_one_gives_none() {
    for board in varied_boards() {
        let solutions = sampled(&board, 30, 3, &Options::new()).unwrap();
        assert_eq!(
            solutions.len(),
            if count(&board, &Options::new()) == Ok(0) { 0 } else { 30 },
            "{board:?}"
        );
        assert!(solutions.iter().all(|rows| check(&board, rows) == Ok(None)), "{board:?}");
    }
}

#[test]
fn a_seed_gives_the_same_samples_in_every_setting() {
    for board in
        [plain(9), plain(15), plain(16), lightly_blocked(13), lightly_blocked(15), tight_on_the_right()]
    {
        // The least memory takes them in two rounds.
        let expected = sampled(&board, 2400, 4, &Options::new()).unwrap();
        for options in settings() {
            assert!(sampled(&board, 2400, 4, &options).unwrap() == expected, "{board:?}, {options:?}");
        }
        for fewer in [0, 1, 9] {
            assert_eq!(sampled(&board, fewer as u64, 4, &Options::new()).unwrap(), expected[..fewer]);
        }
        assert_ne!(sampled(&board, 9, 5, &Options::new()).unwrap(), expected[..9]);
    }
}

#[test]
fn an_endless_sample_ends_at_a_break() {
    let mut visits = 0;
    let once = |_: &[u32]| {
        visits += 1;
        Break(())
    };
    sample(&plain(14), u64::MAX, 6, &Options::new().memory_limit(10_000_000), once).unwrap();
    assert_eq!(visits, 1);
}
