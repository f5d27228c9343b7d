//! Single states of large boards, whose counts outgrow a byte and a digit, against plain backtracking.

use std::sync::Mutex;

use super::squares::count_squares;
use super::tickets::Tickets;
use crate::plan::grid::{Grid, bits};
use crate::plan::{Strip, Window};
use crate::runtime::Watch;
use crate::split::Outline;
use crate::{Options, testing};

/// Every way to put queens of a colour on these rows and columns, each as its (row, column)s.
fn placements(rows: u32, columns: u32, colour: u32, queens: &mut Vec<(u32, u32)>) -> Vec<Vec<(u32, u32)>> {
    let Some(row) = bits(rows).next() else { return vec![queens.clone()] };
    let mut all = Vec::new();
    for column in bits(columns).filter(|column| (row + column) % 2 == colour) {
        if queens.iter().all(|queen| queen.0.abs_diff(row) != queen.1.abs_diff(column)) {
            queens.push((row, column));
            all.extend(placements(rows ^ 1 << row, columns ^ 1 << column, colour, queens));
            queens.pop();
        }
    }
    all
}

#[test]
fn large_states_have_the_right_squares_and_tickets() {
    let mut most_pairs = 0;
    for fields in testing::table("large_states.tsv") {
        let n: u32 = fields[0].parse().unwrap();
        let [rows, columns] = [1, 2].map(|field| u32::from_str_radix(&fields[field][2..], 16).unwrap());
        let black = placements(rows, columns, 0, &mut Vec::new());
        // Only two of white's queens, on lines of their own: the engine does not ask that a state fill the board.
        let few = |lines: u32, skipped: usize| {
            let free = |parity: u32| (parity..n).step_by(2).filter(move |line| lines >> line & 1 == 0);
            let (even, odd) = (free(0).skip(skipped % 3), free(1).skip(skipped / 3));
            even.take(1).chain(odd.take(1)).map(|line| 1 << line).sum::<u32>()
        };
        let white_on = |&(rows, columns): &(u32, u32)| placements(rows, columns, 1, &mut Vec::new());
        let choices = (0..81).map(|choice| (few(rows, choice % 9), few(columns, choice / 9)));
        let lines = choices.max_by_key(|lines| white_on(lines).len()).unwrap();
        let (white, rows, columns) = (white_on(&lines), [rows, lines.0], [columns, lines.1]);
        assert!(!white.is_empty());
        let words = |lines: [u32; 2], parity: u32| {
            lines.map(|lines| {
                bits(lines).filter(|line| line % 2 == parity).map(|line| 1u32 << (line / 2)).sum::<u32>()
            })
        };
        let grid = Grid::plain(n);
        let strip = Strip {
            grid: &grid,
            queens: [0, 1].map(|colour| [0, 1].map(|parity| words(rows, parity)[colour].count_ones())),
            columns: [0, 1].map(|parity| vec![words(columns, parity)]),
            windows: vec![Window {
                odd_rows: words(rows, 1),
                even_rows: vec![(words(rows, 0), 2)],
                factors: [vec![[2, 2]], vec![[1, 1]]],
            }],
        };
        let outlines = [Outline { queens: strip.queens, extent: [1; 3], windows: 1, nanos: 1e6 }];
        let (options, weight) = (Options::new(), 8);
        let watch = Watch::new(&options);

        for (colour, own, other) in [(0, &black, &white), (1, &white, &black)] {
            let mut expected = [[0; 16]; 16];
            for &(row, column) in own.iter().flatten().filter(|queen| queen.0 % 2 == 0) {
                expected[row as usize / 2][column as usize / 2] += weight * other.len() as u128;
            }
            let credits =
                count_squares((&grid, &outlines), |_| Ok(strip.clone()), colour, &options, watch.caller());
            assert_eq!(credits.unwrap().0, expected, "n = {n}, colour {colour}");
        }
        most_pairs = most_pairs.max(black.len());

        // The last tickets are those of the last white pair, with each black pair in turn.
        let all = weight * (black.len() * white.len()) as u128;
        let (numbers, solutions): (Vec<_>, _) =
            ((all.saturating_sub(3)..all).collect(), Mutex::new(Vec::new()));
        let tickets =
            Tickets { numbers: &numbers, found: &|_, rows| solutions.lock().unwrap().push(rows.to_vec()) };
        tickets
            .redeem((&grid, &outlines), |_| Ok((strip.clone(), vec![0..all; 1])), &options, watch.caller())
            .unwrap();
        let solutions = solutions.into_inner().unwrap();
        let holds = |rows: &[u32], queens: &[(u32, u32)]| {
            queens.iter().all(|queen| rows[queen.1 as usize] == queen.0)
        };
        assert!(solutions.len() == numbers.len() && solutions.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            solutions
                .iter()
                .all(|rows| [&black, &white].iter().all(|all| all.iter().any(|queens| holds(rows, queens))))
        );
    }
    assert!(most_pairs > 4096);
}
