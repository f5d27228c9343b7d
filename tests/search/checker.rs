//! Each way in which a placement can fail.

use nqueens::{Board, Checker, Diagonal, Square, Violation, check};

use crate::plain;

const SOLUTION: [u32; 4] = [1, 3, 0, 2];

fn at(row: u32, column: u32) -> Square {
    Square { row, column }
}

fn violation(board: &Board, rows: &[u32]) -> Violation {
    check(board, rows).unwrap().unwrap()
}

#[test]
fn solutions_pass() {
    assert_eq!(check(&plain(4), &SOLUTION), Ok(None));
    assert_eq!(check(&plain(1), &[0]), Ok(None));
    assert_eq!(check(&plain(0), &[]), Ok(None));
}

#[test]
fn a_placement_must_fit_the_board() {
    assert_eq!(violation(&plain(5), &SOLUTION), Violation::WrongLength(4));
    assert_eq!(violation(&plain(0), &[0]), Violation::WrongLength(1));
    assert_eq!(violation(&plain(4), &[1, 4, 0, 2]), Violation::OffBoard(at(4, 1)));
    assert_eq!(violation(&plain(1), &[u32::MAX]), Violation::OffBoard(at(u32::MAX, 0)));
}

#[test]
fn the_first_clash_is_named() {
    let clash = |rows| violation(&plain(4), rows);
    assert_eq!(clash(&[1, 3, 1, 1]), Violation::SameRow(at(1, 0), at(1, 2)));
    assert_eq!(clash(&[1, 3, 2, 0]), Violation::SameDiagonal(at(3, 1), at(2, 2), Diagonal::Sum(4)));
    assert_eq!(clash(&[3, 0, 1, 1]), Violation::SameDiagonal(at(3, 0), at(1, 2), Diagonal::Sum(3)));
    assert_eq!(clash(&[2, 0, 1, 3]), Violation::SameDiagonal(at(0, 1), at(1, 2), Diagonal::Difference(-1)));
}

#[test]
fn each_rule_of_the_board_is_named_after_any_clash() {
    let mut board = plain(4);
    board.exclude(Diagonal::Difference(-2)).unwrap();
    assert_eq!(violation(&board, &SOLUTION), Violation::Excluded(at(0, 2), Diagonal::Difference(-2)));
    board.block(3, 1).unwrap();
    assert_eq!(violation(&board, &SOLUTION), Violation::Blocked(at(3, 1)));
    board.add_queen(2, 0).unwrap();
    assert_eq!(violation(&board, &SOLUTION), Violation::MissingQueen(at(2, 0)));
    assert_eq!(violation(&board, &[1, 3, 0, 0]), Violation::SameRow(at(0, 2), at(0, 3)));

    let mut board = plain(4);
    board.exclude(Diagonal::Sum(5)).unwrap();
    assert_eq!(violation(&board, &SOLUTION), Violation::Excluded(at(2, 3), Diagonal::Sum(5)));
}

#[test]
fn a_checker_names_the_same_violation() {
    let (mut rng, mut blocked) = (fastrand::Rng::with_seed(6), 0);
    for _ in 0..2000 {
        let mut board = plain(rng.u32(6..8));
        (0..rng.u8(..20)).for_each(|_| board.block(rng.u32(..6), rng.u32(..6)).unwrap());
        (0..rng.u8(..5) / 4).for_each(|_| board.add_queen(rng.u32(..6), 0).unwrap());
        (0..rng.u8(..2)).for_each(|_| board.exclude(Diagonal::Sum(rng.i64(0..11))).unwrap());
        let checker = Checker::new(board.clone()).unwrap();
        for rows in [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3], [(); 6].map(|()| rng.u32(..7))] {
            assert_eq!(checker.check(&rows), check(&board, &rows), "{board:?} {rows:?}");
            blocked += u32::from(matches!(checker.check(&rows), Ok(Some(Violation::Blocked(_)))));
        }
    }
    assert!(blocked > 500);
}
