//! `nqueens count` on random boards, beside another build of the command.

use std::process::Command;

use fastrand::Rng;

use crate::common::Outcome;
use crate::least_seconds;
use crate::testing::boards::random_solution;

/// The builds take turns on each board, and each one's least time counts.
const TURNS: u32 = 3;

/// Each board's size, given queens and blocked squares.
#[rustfmt::skip]
const KINDS: [(u32, usize, usize); 24] = [
    (14, 0, 4), (15, 0, 4), (15, 0, 30), (16, 0, 4), (16, 0, 40), (17, 0, 8), (17, 0, 60), (17, 0, 110),
    (18, 0, 90), (19, 0, 150), (20, 0, 200), (22, 0, 290),
    (16, 1, 0), (17, 1, 0), (18, 1, 0), (18, 2, 0), (19, 2, 0), (20, 3, 0), (21, 4, 0), (22, 4, 0),
    (23, 5, 0), (24, 6, 0), (26, 7, 0), (28, 9, 0),
];

/// The command's arguments for a random board of this kind.
fn arguments(rng: &mut Rng, (n, queens, blocked): (u32, usize, usize)) -> Vec<String> {
    let mut arguments = vec!["count".to_owned(), n.to_string(), "--threads=1".to_owned()];
    let solution = random_solution(rng, n);
    let columns = rng.choose_multiple(0..n as usize, queens);
    arguments.extend(columns.iter().map(|&column| format!("--queen={},{column}", solution[column])));
    let squares = rng.choose_multiple(0..n * n, blocked);
    arguments.extend(squares.iter().map(|square| format!("--block={},{}", square / n, square % n)));
    arguments
}

/// What the program prints, and its time.
fn timed(program: &str, arguments: &[String]) -> Outcome<(String, f64)> {
    let mut printed = String::new();
    let seconds = least_seconds(1, || {
        let output =
            Command::new(program).args(arguments).output().map_err(|error| format!("{program}: {error}"))?;
        if !output.status.success() {
            return Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        printed = String::from_utf8(output.stdout)?;
        Ok(())
    })?;
    Ok((printed, seconds))
}

pub fn run(other: &str) -> Outcome {
    let (rng, mut ratios) = (&mut Rng::with_seed(1), Vec::new());
    println!(
        "{:>3} {:>6} {:>7} {:>12} {:>9} {:>9} {:>6}",
        "n", "queens", "blocked", "solutions", "this, s", "other, s", "ratio"
    );
    for kind @ (n, queens, blocked) in KINDS.into_iter().flat_map(|kind| [kind; 2]) {
        let (arguments, mut least, mut total) = (arguments(rng, kind), [f64::INFINITY; 2], String::new());
        for _ in 0..TURNS {
            let (own, theirs) =
                (timed(env!("CARGO_BIN_EXE_nqueens"), &arguments)?, timed(other, &arguments)?);
            if own.0 != theirs.0 {
                return Err(format!("the builds disagree on {}", arguments.join(" ")).into());
            }
            (least, total) = ([least[0].min(own.1), least[1].min(theirs.1)], own.0);
        }
        let [own, theirs] = least;
        println!(
            "{n:>3} {queens:>6} {blocked:>7} {:>12} {own:>9.4} {theirs:>9.4} {:>6.2}",
            total.trim(),
            own / theirs
        );
        ratios.push(own / theirs);
    }
    ratios.sort_by(f64::total_cmp);
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let (least, most) = (ratios[0], ratios[ratios.len() - 1]);
    println!(
        "this build takes {mean:.2} times as long by the geometric mean, and from {least:.2} to {most:.2} times"
    );
    Ok(())
}
