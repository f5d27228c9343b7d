use std::collections::HashSet;

use nqueens::{Board, Error, Method, Options, check, find_seeded};

use crate::{boards, is_solvable};

#[test]
fn a_seed_changes_no_verdict_and_always_gives_the_same_solution() {
    for (seed, board) in (0..).zip(boards::mixed(400)) {
        let found = find_seeded(&board, seed, &Options::new()).unwrap();
        assert_eq!(found.is_some(), is_solvable(&board, &Options::new()), "{board:?}");
        assert!(found.iter().all(|rows| check(&board, rows) == Ok(None)), "{board:?}");
        assert_eq!(find_seeded(&board, seed, &Options::new().threads(3)), Ok(found));
    }
}

#[test]
fn seeds_reach_many_solutions_at_every_size() {
    let distinct = |n, seeds: u64| {
        let board = Board::new(n).unwrap();
        let found = (0..seeds).map(|seed| find_seeded(&board, seed, &Options::new()).unwrap().unwrap());
        found.inspect(|rows| assert_eq!(check(&board, rows), Ok(None))).collect::<HashSet<_>>().len()
    };
    assert_eq!([0, 1, 4, 5, 6, 7, 8].map(|n| distinct(n, 2000)), [1, 1, 2, 10, 4, 40, 92]);
    assert_eq!([20, 100, 1000, 100_000].map(|n| distinct(n, 20)), [20; 4]);
}

#[test]
fn a_classic_method_takes_no_seed() {
    let refusal = find_seeded(&Board::new(8).unwrap(), 1, &Options::new().method(Method::Scan));
    assert!(matches!(refusal, Err(Error::Unsupported(_))));
}
