use std::time::Duration;

use fastrand::Rng;
use nqueens::{Board, Diagonal, Method, Options, find};

use crate::{boards, is_solvable, traps};

/// The limit only turns a search without end into a failure.
fn patient() -> Options {
    Options::new().time_limit(Duration::from_secs(300))
}

/// Blocks all of `row` but these columns, or the other way round.
fn confine(board: &mut Board, line: u32, is_row: bool, open: &[u32]) {
    for other in (0..board.size()).filter(|other| !open.contains(other)) {
        if is_row { board.block(line, other) } else { board.block(other, line) }.unwrap();
    }
}

#[test]
fn every_plain_board_but_two_has_a_solution() {
    for n in (0..600).chain(1_000_000..1_000_006).chain([10_000_000]) {
        assert_eq!(is_solvable(&Board::new(n).unwrap(), &patient()), n != 2 && n != 3, "n = {n}");
    }
}

#[test]
fn every_method_and_thread_count_agrees_with_the_reference() {
    for board in boards::mixed(400) {
        let least = find(&board, &Options::new().method(Method::Scan)).unwrap();
        assert_eq!(is_solvable(&board, &patient()), least.is_some(), "{board:?}");
        let first = find(&board, &patient()).unwrap();
        for threads in [1, 2, 3, 200] {
            for &method in Method::ALL {
                let expected = if method == Method::Auto { &first } else { &least };
                assert_eq!(&find(&board, &patient().method(method).threads(threads)).unwrap(), expected);
            }
        }
    }
}

#[test]
fn a_classic_method_gives_the_least_solution() {
    let rows = find(&Board::new(8).unwrap(), &Options::new().method(Method::Recursive)).unwrap();
    assert_eq!(rows, Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
}

#[test]
fn published_puzzles_are_solved() {
    for line in include_str!("../data/puzzles.tsv").lines().filter(|line| !line.starts_with('#')) {
        let puzzle: Vec<_> = line.split('\t').collect();
        let mut board = Board::new(puzzle[1].parse().unwrap()).unwrap();
        for (field, add) in [(2, Board::add_queen as fn(&mut _, _, _) -> _), (3, Board::block)] {
            for (row, column) in puzzle[field].split(' ').filter_map(|square| square.split_once(',')) {
                add(&mut board, row.parse().unwrap(), column.parse().unwrap()).unwrap();
            }
        }
        assert!(is_solvable(&board, &patient()), "{}", puzzle[0]);
    }
}

#[test]
fn given_queens_are_completed_at_every_size() {
    let rng = &mut Rng::with_seed(1);
    let cases =
        [(30, 8), (200, 100), (200, 160), (2000, 1000), (2000, 1850), (100_000, 90_000), (10_000_000, 1000)];
    for (n, given) in cases {
        let mut board = Board::new(n).unwrap();
        boards::give_queens(&mut board, given, rng);
        assert!(is_solvable(&board, &patient()), "n = {n}");
    }
}

#[test]
fn large_boards_with_many_rules_are_solved() {
    let rng = &mut Rng::with_seed(2);
    for (n, blocked, excluded) in [(150, 0.85, 0.0), (1000, 0.9, 0.0), (500, 0.5, 0.2), (3000, 0.0, 0.3)] {
        assert!(is_solvable(&boards::planted(n, blocked, excluded, rng), &patient()), "n = {n}");
    }
}

#[test]
fn a_repeated_queen_counts_once() {
    let mut board = Board::new(50).unwrap();
    for _ in 0..3 {
        board.add_queen(4, 9).unwrap();
    }
    assert!(is_solvable(&board, &patient()));
    board.add_queen(5, 9).unwrap();
    board.add_queen(4, 9).unwrap();
    assert!(!is_solvable(&board, &patient()));
}

#[test]
fn a_few_cramped_lines_settle_a_board_of_any_size() {
    for n in [90, 300, 20_000] {
        let with = |lines: &[(u32, bool, &[u32])]| {
            let mut board = Board::new(n).unwrap();
            lines.iter().for_each(|&(line, is_row, open)| confine(&mut board, line, is_row, open));
            is_solvable(&board, &patient())
        };
        assert!(!with(&[(17, true, &[])]));
        assert!(!with(&[(17, false, &[])]));
        assert!(!with(&[(3, true, &[10]), (15, false, &[8])]), "the two queens share a diagonal");
        assert!(with(&[(3, true, &[10]), (15, false, &[9])]));

        let holes: Vec<_> = (0..15).collect();
        let pigeons: Vec<_> = (0..16).map(|row| (row, true, &holes[..])).collect();
        assert!(!with(&pigeons));
        assert!(with(&pigeons[..15]));

        // These rows must hold a solution for a small plain board.
        for (side, expected) in [(3, false), (6, true)] {
            let corner: Vec<_> = (0..side).collect();
            assert_eq!(
                with(&corner.iter().map(|&row| (row, true, &corner[..])).collect::<Vec<_>>()),
                expected
            );
        }
    }
}

#[test]
fn too_few_central_diagonals_are_a_proof_at_any_size() {
    for n in [30, 1000, 300_000] {
        let mut board = Board::new(n).unwrap();
        for offset in -i64::from(n) / 6..=i64::from(n) / 6 {
            board.exclude(Diagonal::Difference(offset)).unwrap();
            board.exclude(Diagonal::Sum(i64::from(n) - 1 + offset)).unwrap();
        }
        assert!(!is_solvable(&board, &patient()), "n = {n}");
    }
}

#[test]
fn a_part_of_a_textbook_solution_is_completed() {
    for n in [200, 201, 202, 205] {
        for (formula, solution) in traps::textbook_solutions(n) {
            for (part, board) in traps::parts_of(&solution) {
                assert!(is_solvable(&board, &patient()), "n = {n}: {formula}; {part}");
            }
        }
    }
    let (_, left_half) = traps::parts_of(&traps::textbook_solutions(1000)[0].1).swap_remove(0);
    assert!(is_solvable(&left_half, &patient()));
}

#[test]
fn a_board_that_counting_refutes_first_has_no_solution() {
    assert!(!is_solvable(&traps::blocked_corner(22, 10), &patient()));
    assert!(is_solvable(&traps::blocked_corner(22, 9), &patient()));
}
