//! Published answers.

use std::ops::ControlFlow::Continue;

use nqueens::{Kernel, Listing, Method, Options, count, count_fundamental, list};

use crate::common::{known_total, table, usable_kernels};
use crate::{first_listed, listed, plain};

#[test]
fn puzzles() {
    let squares = |field: &str| -> Vec<(u32, u32)> {
        let pairs = field.split(' ').filter_map(|square| square.split_once(','));
        pairs.map(|(row, column)| (row.parse().unwrap(), column.parse().unwrap())).collect()
    };
    for line in table("puzzles.tsv") {
        let mut board = plain(line[1].parse().unwrap());
        squares(&line[2]).into_iter().for_each(|(row, column)| board.add_queen(row, column).unwrap());
        squares(&line[3]).into_iter().for_each(|(row, column)| board.block(row, column).unwrap());
        for &method in Method::ALL {
            let options = Options::new().method(method);
            assert_eq!(count(&board, &options).unwrap().to_string(), line[4], "{} {method:?}", line[0]);
            assert_eq!(listed(&board, Listing::All, &options).len().to_string(), line[4]);
        }
    }
}

#[test]
fn first_solutions() {
    let kernels = usable_kernels()
        .into_iter()
        .map(|kernel| (if kernel == Kernel::chosen() { 32 } else { 29 }, Options::new().kernel(kernel)));
    let methods = Method::ALL[1..].iter().map(|&method| (19, Options::new().method(method)));
    for (largest, options) in kernels.chain(methods) {
        for (n, line) in (1..=largest).zip(table("first_solutions.tsv")) {
            let first = first_listed(&plain(n), Listing::All, &options, 1).pop();
            let text = first.map(|rows| rows.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
            assert_eq!(text.as_deref().unwrap_or("none"), line[1], "{n} {options:?}");
        }
    }
}

#[test]
fn classic_totals() {
    for &method in &Method::ALL[1..] {
        for n in 0..=11 {
            assert_eq!(
                count(&plain(n), &Options::new().method(method)),
                Ok(known_total(n)),
                "{n} {method:?}"
            );
        }
    }
}

#[test]
fn fundamental_counts_and_the_lengths_of_listings() {
    let length = |n, listing| {
        let mut length = 0;
        let tally = |_: &[u32]| {
            length += 1;
            Continue(())
        };
        list(&plain(n), listing, &Options::new(), tally).unwrap();
        length
    };
    for (n, line) in (1..=15).zip(table("counts.tsv")) {
        let expected: Vec<u128> = line[1..].iter().map(|field| field.parse().unwrap()).collect();
        let counts = count_fundamental(&plain(n), &Options::new()).unwrap();
        assert_eq!(
            expected,
            [counts.total, counts.fundamental, counts.half_turn, counts.quarter_turn],
            "{n}"
        );
        assert_eq!(expected[..2], [length(n, Listing::All), length(n, Listing::Fundamental)], "{n}");
    }
    let empty = count_fundamental(&plain(0), &Options::new()).unwrap();
    assert_eq!([empty.total, empty.fundamental, empty.half_turn, empty.quarter_turn], [1; 4]);
}
