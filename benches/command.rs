//! What the command adds to the library: `cargo bench --bench command [N]`.
//!
//! The target is at most 1.5 times the library's own listing at n = 15.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::time::Instant;

use nqueens::{Board, Listing, Options};

const ROUNDS: usize = 5;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn run(arguments: &[&str], out: impl Into<Stdio>) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    seconds(|| assert!(command.args(arguments).arg("--quiet").stdout(out).status().unwrap().success()))
}

fn main() {
    let size = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(15);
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

    let path = format!("{}/ten-million.txt", env!("CARGO_TARGET_TMPDIR"));
    println!("find 10000000: {:.3} s", run(&["find", "10000000"], std::fs::File::create(&path).unwrap()));
    println!("check of it: {:.3} s", run(&["check", &path], Stdio::null()));
    std::fs::remove_file(path).unwrap();
}
