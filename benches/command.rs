//! What the command adds to the library: `cargo bench --bench command [N]`.
//!
//! | Part | Target |
//! |---|---|
//! | `list` | at most 1.5 times the library's own listing at n = 15 |
//! | `check --board` | ten times the placements and the blocked squares take about ten times as long |
//! | `count --each` | no slower than a Python loop over `nqueens.count` |
//!
//! The loop runs in `$PYTHON`, or `python3`, which must have the package installed.

use std::fs;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::time::Instant;

use nqueens::{Board, Listing, Options};
use serde_json::json;

const ROUNDS: usize = 5;
const BOARDS: usize = 100_000;

/// Prints the seconds of the loop alone, without reading or printing, and then the counts.
const PYTHON_LOOP: &str = "
import json, sys, time, nqueens
boards = [json.loads(line) for line in open(sys.argv[1])]
start = time.perf_counter()
counts = [nqueens.count(it['n'], queens=it['queens'], blocked=it['blocked']) for it in boards]
print(time.perf_counter() - start, *counts, sep='\\n')
";

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn run(arguments: &[&str], out: impl Into<Stdio>) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    seconds(|| assert!(command.args(arguments).arg("--quiet").stdout(out).status().unwrap().success()))
}

fn best(arguments: &[&str]) -> f64 {
    (0..ROUNDS).map(|_| run(arguments, Stdio::null())).fold(f64::MAX, f64::min)
}

fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn main() {
    listing(std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(15));
    large_placement();
    blocked_squares();
    many_boards();
}

fn listing(size: u32) {
    let board = Board::new(size).unwrap();
    for threads in [1, 2] {
        let (options, mut library, mut command) = (Options::new().threads(threads), f64::MAX, f64::MAX);
        let visit = |rows: &[u32]| {
            black_box(rows);
            ControlFlow::Continue(())
        };
        for _ in 0..ROUNDS {
            library = library.min(seconds(|| nqueens::list(&board, Listing::All, &options, visit).unwrap()));
            command = command
                .min(run(&["list", &size.to_string(), "--threads", &threads.to_string()], Stdio::null()));
        }
        let ratio = command / library;
        println!(
            "list {size}, threads {threads}: library {library:.3} s, command {command:.3} s, ratio {ratio:.2}"
        );
    }
}

fn large_placement() {
    let path = scratch("ten-million.txt");
    println!("find 10000000: {:.3} s", run(&["find", "10000000"], fs::File::create(&path).unwrap()));
    println!("check of it: {:.3} s", run(&["check", &path], Stdio::null()));
    fs::remove_file(path).unwrap();
}

fn blocked_squares() {
    let (board, placements) = (scratch("blocked.json"), scratch("placements.txt"));
    let rows = nqueens::find(&Board::new(1000).unwrap(), &Options::new()).unwrap().unwrap();
    let line = format!("{rows:?}\n");
    let [small, large] = [1, 10].map(|scale| {
        let squares = (0..1000).flat_map(|row| (0..1000).map(move |column| (row, column)));
        let blocked: Vec<_> =
            squares.filter(|&(row, column)| rows[column] != row).take(50_000 * scale).collect();
        fs::write(&board, json!({"n": 1000, "blocked": blocked}).to_string()).unwrap();
        fs::write(&placements, line.repeat(1000 * scale)).unwrap();
        best(&["check", &placements, "--board", &board])
    });
    let ratio = large / small;
    println!("check of 1,000 placements of n = 1000, 50,000 blocked squares: {small:.3} s");
    println!("ten times both: {large:.3} s, ratio {ratio:.1}");
    [board, placements].map(fs::remove_file).into_iter().for_each(Result::unwrap);
}

/// Puzzles of n = 8 to 10, each with up to two given queens and up to five blocked squares.
fn many_boards() {
    let (mut rng, path, counts) =
        (fastrand::Rng::with_seed(1), scratch("boards.jsonl"), scratch("counts.txt"));
    let board = |_| {
        let (n, queens, blocked) = (rng.u32(8..=10), rng.usize(..=2), rng.usize(..=5));
        let mut squares = |count| (0..count).map(|_| [rng.u32(..n), rng.u32(..n)]).collect::<Vec<_>>();
        format!("{}\n", json!({"n": n, "queens": squares(queens), "blocked": squares(blocked)}))
    };
    fs::write(&path, (0..BOARDS).map(board).collect::<String>()).unwrap();
    let each = |threads| best(&["count", "--each", "--board", &path, "--threads", threads]);
    let (one, all) = (each("1"), each("0"));
    println!("count --each, {BOARDS} boards: {one:.3} s on one thread, {all:.3} s on all");

    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let output = Command::new(&python).args(["-c", PYTHON_LOOP, &path]).output();
    let printed = output.ok().filter(|output| output.status.success()).map(|output| output.stdout);
    match String::from_utf8(printed.unwrap_or_default()).unwrap().split_once('\n') {
        Some((seconds, theirs)) => {
            run(&["count", "--each", "--board", &path], fs::File::create(&counts).unwrap());
            assert!(fs::read_to_string(&counts).unwrap().lines().eq(theirs.lines()), "the counts differ");
            let seconds: f64 = seconds.parse().unwrap();
            println!("the Python loop: {seconds:.3} s, ratio {:.2}", all / seconds);
            fs::remove_file(counts).unwrap();
        }
        None => println!("the Python loop is skipped: {python} cannot import nqueens"),
    }
    fs::remove_file(path).unwrap();
}
