//! A sample, a count by square and a skip, each in units of one count of the same board.

use std::fs::File;
use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use nqueens::{Board, Listing, Options, check, text};

use crate::common::Outcome;
use crate::least_seconds;
use crate::testing::{boards, traps};

/// An operation may take this many seconds beyond its counts.
const SPARE: f64 = 0.01;

const NAMES: [&str; 3] = ["sample", "by square", "skip"];

fn generated() -> Outcome<Vec<(String, Board)>> {
    let (rng, mut cases) = (&mut Rng::with_seed(1), Vec::new());
    let shapes = [(16, 10, 2), (18, 12, 2), (20, 10, 4), (20, 12, 2), (24, 10, 4), (24, 12, 2), (28, 8, 5)];
    for (n, loose, spare) in shapes.into_iter().chain([(28, 12, 3), (32, 12, 3), (40, 10, 4), (64, 12, 2)]) {
        let solution = boards::random_solution(rng, n);
        for (side, board) in traps::lopsided(rng, &solution, loose, spare) {
            cases.push((format!("tight at the {side}, {loose} lines open"), board));
        }
    }
    for (n, squares) in [(12, 4), (14, 4), (15, 30), (16, 4), (17, 120), (20, 330), (24, 650), (32, 1650)] {
        let mut board = Board::new(n)?;
        boards::block_squares(rng, &mut board, squares);
        let is_open = |row, column| !board.blocked().iter().any(|at| (at.row, at.column) == (row, column));
        let mirrored = traps::with_open(n, |row, column| is_open(row, n - 1 - column));
        cases.push((format!("{squares} squares blocked"), board));
        cases.push((format!("{squares} squares blocked, mirrored"), mirrored));
    }
    for (n, free) in [(16, 15), (18, 16), (20, 17), (24, 18), (32, 20), (100, 24), (1000, 28)] {
        cases.push((format!("{free} free rows"), boards::nearly_full_board(rng, n, free)));
    }
    let solution = boards::random_solution(rng, 22);
    for (line, by_row) in [("row", true), ("column", false)] {
        cases.push((format!("one colour per {line}"), traps::one_colour_per_line(&solution, by_row)));
    }
    cases.push(("3 columns in 3 rows".into(), traps::cramped_columns(17, 3, &[0, 5, 8])));
    cases.push(("the same upside down".into(), traps::cramped_columns(17, 3, &[2, 8, 14])));
    cases.push(("corner of 9 blocked".into(), traps::blocked_corner(20, 9)));
    Ok(cases)
}

/// The seconds of a count and of each operation: of the slowest among some seeds, and among some positions.
fn time(board: &Board) -> Outcome<(u128, f64, [f64; 3])> {
    let (options, mut total) = (&Options::new().threads(1), 0);
    let count = least_seconds(2, || Ok(nqueens::count(board, options).map(|count| total = count)?))?;
    let runs = if count < 0.02 { 2 } else { 1 };
    let expect = |is_right: bool| if is_right { Ok(()) } else { Err("a wrong result".into()) };
    let is_solution = |rows: &[u32]| check(board, rows) == Ok(None);

    let sample = |seed| {
        least_seconds(runs, || {
            let mut drawn = Vec::new();
            nqueens::sample(board, 1, seed, options, |rows| {
                drawn = rows.to_vec();
                Continue(())
            })?;
            expect(total == 0 || is_solution(&drawn))
        })
    };
    let by_square =
        least_seconds(runs, || expect(nqueens::count_per_square(board, options)?.total() == total))?;
    let skip = |position| {
        least_seconds(runs, || {
            let mut first = Vec::new();
            nqueens::list_from(board, Listing::All, position, options, |rows| {
                first = rows.to_vec();
                Break(())
            })?;
            expect(if position < total { is_solution(&first) } else { first.is_empty() })
        })
    };
    let positions = [1, 1500, total / 3, total.saturating_sub(1)].map(|position| position.max(1));
    let skip =
        positions.into_iter().try_fold(0.0, |most, position| skip(position).map(|time| time.max(most)))?;
    Ok((total, count, [sample(1)?.max(sample(2)?), by_square, skip]))
}

pub fn run(files: &[&str]) -> Outcome {
    let mut cases = Vec::new();
    for &file in files {
        let source = File::open(file).map_err(|error| format!("{file}: {error}"))?;
        cases.push((file.to_owned(), text::read_board(source, None)?));
    }
    cases.extend(generated()?);
    let [sample, by_square, skip] = NAMES;
    println!(
        "{:<40} {:>4} {:>10} {:>9} {sample:>9} {by_square:>9} {skip:>9}",
        "board", "n", "solutions", "count, s"
    );
    let (mut worst, mut misses) = ([0.0f64; 3], 0);
    for (name, board) in &cases {
        let (total, count, times) = time(board)?;
        print!("{name:<40} {:>4} {total:>10} {count:>9.4}", board.size());
        let targets = [5.0, 15.0, 2.0 * f64::from(board.size())];
        for ((time, target), worst) in times.into_iter().zip(targets).zip(&mut worst) {
            let counts = (time - SPARE) / count;
            print!(" {:>8.1}{}", time / count, if counts > target { '!' } else { ' ' });
            (*worst, misses) = (worst.max(counts), misses + usize::from(counts > target));
        }
        println!();
    }
    for (name, worst) in NAMES.iter().zip(worst) {
        println!("{name}: at most {worst:.1} counts and {SPARE} s");
    }
    println!("{misses} times on {} boards, marked with !, are over the targets of 5, 15 and 2n", cases.len());
    Ok(())
}
