//! The half-turn and quarter-turn counts alone.

use fastrand::Rng;
use nqueens::{Board, Error, Listing, Options, count_symmetric};

use crate::common::boards::{block_squares, random_board};
use crate::{listed, plain};

fn counts(board: &Board) -> [u128; 2] {
    count_symmetric(board, &Options::new()).map(|counts| [counts.half_turn, counts.quarter_turn]).unwrap()
}

#[test]
fn any_board_has_those_of_its_listing() {
    let (rng, mut seen) = (&mut Rng::with_seed(1), [0, 0]);
    for n in 0..=13 {
        let last = |rows: &[u32]| rows.len() as u32 - 1;
        let is_half = |rows: &Vec<u32>| rows.iter().zip(rows.iter().rev()).all(|(a, b)| a + b == last(rows));
        let is_quarter =
            |rows: &Vec<u32>| (0..).zip(rows).all(|(at, &row)| rows[row as usize] == last(rows) - at);
        let symmetric: Vec<_> =
            listed(&plain(n), Listing::All, &Options::new()).into_iter().filter(is_half).collect();
        let mut boards: Vec<_> = (0..40).map(|_| random_board(rng, n)).chain([plain(n)]).collect();
        for rows in symmetric.iter().filter(|_| n > 0) {
            let (mut board, column) = (plain(n), rng.u32(..n));
            board.add_queen(rows[column as usize], column).unwrap();
            block_squares(rng, &mut board, 2);
            boards.push(board);
        }
        for board in boards {
            let fits = symmetric.iter().filter(|rows| nqueens::check(&board, rows) == Ok(None));
            let expected = [fits.clone().count(), fits.filter(|rows| is_quarter(rows)).count()]
                .map(|count| count as u128);
            assert_eq!(counts(&board), expected, "{board:?}");
            seen = [0, 1].map(|turn| seen[turn] + u32::from(expected[turn] > 0 && !board.is_plain()));
        }
    }
    assert!(seen[0] > 200 && seen[1] > 30, "{seen:?}");
}

#[test]
fn they_take_no_total_and_no_board_past_32() {
    let published = &crate::common::table("counts.tsv")[21];
    assert_eq!(counts(&plain(22)).map(|count| count.to_string()), published[3..5]);
    assert!(matches!(count_symmetric(&plain(33), &Options::new()), Err(Error::TooLarge(_))));
    assert!(matches!(
        count_symmetric(&plain(8), &Options::new().checkpoint("unused")),
        Err(Error::Unsupported(_))
    ));
}
