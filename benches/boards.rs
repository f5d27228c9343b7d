//! Times `find`, a listing's first solution and `count` on boards that trap one method or another:
//!
//! ```text
//! cargo bench --bench boards -- [DIR] [--only WORD]
//! ```
//!
//! It runs each board file in DIR, then generated boards of the same kinds, then ordinary boards to compare
//! two versions by. `--only` keeps those whose name has the word. Each call has one thread and 5 s. It fails
//! if two operations disagree, and marks a call that runs out of time with `>`.

mod common;
#[path = "../tests/common/mod.rs"]
mod testing;

use std::fs::{self, File};
use std::ops::ControlFlow::Break;
use std::time::{Duration, Instant};

use common::Outcome;
use fastrand::Rng;
use nqueens::{Board, Error, Listing, Options, check, count, find, list, text};
use testing::{boards, traps};

const LIMIT: Duration = Duration::from_secs(5);

/// A call is repeated for this long, and its best time counts.
const REPEAT_FOR: Duration = Duration::from_millis(50);

/// A board's name, the board, and whether to count it: a roomy one has too many solutions.
type Case = (String, Board, bool);

fn generated() -> Vec<Case> {
    let (rng, mut cases) = (&mut Rng::with_seed(1), Vec::new());
    for n in [20, 27, 32, 45, 64] {
        cases.extend(
            traps::hopeless(n, rng)
                .into_iter()
                .map(|(name, board)| (format!("hopeless: {name}"), board, true)),
        );
        cases.push(("tight: 3 columns in 3 rows".into(), traps::cramped_columns(n, 3, &[0, 5, 8]), false));
    }
    for n in [22, 24, 25] {
        let solution = boards::random_solution(rng, n);
        for (line, by_row) in [("row", true), ("column", false)] {
            cases.push((
                format!("one colour per {line}"),
                traps::one_colour_per_line(&solution, by_row),
                true,
            ));
        }
    }
    for (n, side) in [(20, 9), (22, 10), (23, 11), (25, 12)] {
        cases.push((format!("corner of {side} blocked"), traps::blocked_corner(n, side), true));
    }
    for n in [200, 201, 1001, 1002, 1004, 1005, 10_000] {
        for (formula, solution) in traps::textbook_solutions(n) {
            let parts = traps::parts_of(&solution).into_iter();
            cases.extend(parts.map(|(part, board)| (format!("formula: {formula}; {part}"), board, false)));
        }
    }
    for (n, squares) in [(12, 4), (14, 4), (16, 4), (17, 60), (20, 250), (24, 520), (28, 900), (40, 2900)] {
        let mut board = Board::new(n).unwrap();
        boards::block_squares(rng, &mut board, squares);
        cases.push((format!("ordinary: {} squares blocked at random", squares), board, true));
    }
    for (n, free) in [(20, 16), (32, 20), (100, 24), (1000, 24)] {
        cases.push((format!("ordinary: {free} free rows"), boards::nearly_full_board(rng, n, free), true));
    }
    cases
}

/// The call's answer unless it has none, and its time as a cell of the table.
fn timed<T>(call: impl Fn() -> nqueens::Result<T>) -> Outcome<(Option<T>, String)> {
    let (first_start, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = call();
        best = best.min(start.elapsed());
        match result {
            Ok(_) if first_start.elapsed() < REPEAT_FOR => {}
            Ok(answer) => return Ok((Some(answer), format!("{:.6}", best.as_secs_f64()))),
            Err(Error::Stopped(_)) => return Ok((None, format!("> {}", LIMIT.as_secs()))),
            Err(Error::TooLarge(_)) => return Ok((None, "too large".into())),
            Err(error) => return Err(error.into()),
        }
    }
}

fn run((name, board, is_counted): &Case) -> Outcome {
    let options = &Options::new().threads(1).time_limit(LIMIT);
    let (found, find_time) = timed(|| find(board, options))?;
    let (listed, list_time) = timed(|| {
        let mut first = None;
        let keep = |rows: &[u32]| {
            first = Some(rows.to_vec());
            Break(())
        };
        list(board, Listing::All, options, keep).map(|()| first)
    })?;
    let (total, count_time) = if *is_counted { timed(|| count(board, options))? } else { (None, "-".into()) };
    let shown = total.map_or("-".into(), |total| total.to_string());
    println!("{name:<56} {:>6} {find_time:>10} {list_time:>10} {count_time:>10} {shown:>14}", board.size());

    let mut verdicts: Vec<bool> = total.iter().map(|&total| total > 0).collect();
    for solution in [found, listed].into_iter().flatten() {
        verdicts.push(solution.is_some());
        if let Some(violation) = solution.map(|rows| check(board, &rows)).transpose()?.flatten() {
            return Err(format!("{name}: {violation}").into());
        }
    }
    verdicts.dedup();
    if verdicts.len() > 1 { Err(format!("{name}: the operations disagree").into()) } else { Ok(()) }
}

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (mut cases, mut only) = (Vec::new(), String::new());
    while let Some(argument) = arguments.next() {
        if argument == "--only" {
            only = arguments.next().ok_or("--only needs a word")?;
            continue;
        }
        for entry in fs::read_dir(&argument).map_err(|error| format!("{argument}: {error}"))? {
            let entry = entry?;
            let name = format!("file: {}", entry.file_name().display());
            cases.push((name, text::read_board(File::open(entry.path())?, None)?, true));
        }
    }
    cases.sort_by(|one, other| one.0.cmp(&other.0));
    cases.extend(generated());
    println!(
        "{:<56} {:>6} {:>10} {:>10} {:>10} {:>14}",
        "board", "n", "find, s", "list, s", "count, s", "solutions"
    );
    cases.iter().filter(|case| case.0.contains(&only)).try_for_each(run)
}
