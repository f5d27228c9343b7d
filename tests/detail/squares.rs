//! Counts by square.

use nqueens::{Board, Options, count, count_per_square};

use crate::common::known_total;
use crate::{for_each_solution, lightly_blocked, plain, settings, varied_boards};

#[test]
fn they_agree_with_listings() {
    for board in varied_boards().into_iter().chain([plain(14), plain(15), lightly_blocked(15)]) {
        let n = board.size() as usize;
        let (mut total, mut expected) = (0, vec![0; n * n]);
        for_each_solution(&board, |rows| {
            total += 1;
            (0..n).for_each(|column| expected[rows[column] as usize * n + column] += 1);
        });
        let counts = count_per_square(&board, &Options::new()).unwrap();
        assert_eq!(
            (counts.size(), counts.total(), counts.to_vec()),
            (n as u32, total, Ok(expected)),
            "{board:?}"
        );
    }
}

#[test]
fn first_columns_are_the_published_ones() {
    for line in include_str!("first_column.tsv").lines().skip(1) {
        let numbers: Vec<u128> = line.split('\t').map(|field| field.parse().unwrap()).collect();
        let counts = count_per_square(&plain(numbers[0] as u32), &Options::new()).unwrap();
        assert_eq!(
            (0..numbers.len() as u32 - 1).map(|row| counts.get(row, 0)).collect::<Vec<_>>(),
            numbers[1..]
        );
    }
}

#[test]
fn on_large_boards_lines_add_up_and_squares_agree_with_given_queens() {
    for n in [16, 17] {
        let counts = count_per_square(&plain(n), &Options::new()).unwrap();
        for line in 0..n {
            assert_eq!((0..n).map(|other| counts.get(line, other)).sum::<u128>(), known_total(n));
            assert_eq!((0..n).map(|other| counts.get(other, line)).sum::<u128>(), known_total(n));
        }
        for (row, column) in [(0, 0), (7, 3), (2, 9)] {
            let mut board = plain(n);
            board.add_queen(row, column).unwrap();
            assert_eq!(count(&board, &Options::new()), Ok(counts.get(row, column)));
        }
    }
}

#[test]
fn every_setting_gives_the_same_counts() {
    for board in [plain(15), plain(16), lightly_blocked(14)] {
        let expected = count_per_square(&board, &Options::new());
        settings()
            .for_each(|options| assert_eq!(count_per_square(&board, &options), expected, "{options:?}"));
    }
}

#[test]
fn a_huge_board_takes_no_table_of_all_squares() {
    // Odd rows and then even ones solve a board whose size is 4 more than a multiple of 6.
    let n = 100_000;
    let mut board = Board::new(n).unwrap();
    for column in 2..n {
        board.add_queen((2 * column + 1) % (n + 1), column).unwrap();
    }
    board.add_queen(5, 2).unwrap();
    let counts = count_per_square(&board, &Options::new()).unwrap();
    let squares = [(1, 0), (3, 0), (5, 2), (5, 3), (n, 0)];
    assert_eq!((counts.total(), squares.map(|(row, column)| counts.get(row, column))), (1, [1, 0, 1, 0, 0]));
}
