//! Times 10,000 random solutions, and a count by square, against one count, on one thread.

use std::ops::ControlFlow::Continue;

use nqueens::{Board, Options};

use crate::common::{Outcome, seconds};
use crate::known::known_total;

const SAMPLES: u64 = 10_000;

/// Takes a board and its published total, and fails on a wrong result.
type Operation = fn(&Board, u128, &Options) -> Outcome<()>;

/// Each with the most times one count's time that it may take.
const OPERATIONS: [(&str, f64, Operation); 3] = [
    ("count", 1.0, |board, total, options| expect(nqueens::count(board, options)? == total)),
    ("10,000 samples", 3.0, |board, _, options| {
        let mut solutions = Vec::new();
        nqueens::sample(board, SAMPLES, 7, options, |rows| {
            solutions.push(rows.to_vec());
            Continue(())
        })?;
        expect(
            solutions.iter().filter(|rows| nqueens::check(board, rows) == Ok(None)).count() as u64 == SAMPLES,
        )
    }),
    ("count by square", 10.0, |board, total, options| {
        let counts = nqueens::count_per_square(board, options)?.to_vec()?;
        expect(counts.chunks(board.size() as usize).all(|row| row.iter().sum::<u128>() == total))
    }),
];

fn expect(is_right: bool) -> Outcome<()> {
    if is_right { Ok(()) } else { Err("a wrong result".into()) }
}

/// The operations take turns, and each figure is the best of the runs.
pub fn run() -> Outcome<()> {
    let options = Options::new().threads(1);
    for (n, runs) in [(18, 5), (19, 2), (20, 1)] {
        let (board, total, mut best) = (Board::new(n)?, known_total(n), [f64::INFINITY; 3]);
        for _ in 0..runs {
            for (best, (.., operation)) in best.iter_mut().zip(OPERATIONS) {
                *best = best.min(seconds(|| operation(&board, total, &options))?);
            }
        }
        for (time, (name, target, _)) in best.iter().zip(OPERATIONS) {
            let ratio = time / best[0];
            let verdict =
                if ratio > target { format!(", over the target of {target}") } else { String::new() };
            println!("n = {n}  {name:<16} {time:8.3} s  {ratio:5.2} x count{verdict}");
        }
    }
    Ok(())
}
