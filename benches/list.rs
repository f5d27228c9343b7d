//! Times a full listing on one and two threads, beside a plain backtracker and a peer command if one is given:
//!
//! ```text
//! cargo bench --bench list -- [--sizes 15,16] [--runs 3] [--peer 'COMMAND {n}']
//! ```
//!
//! Each figure is the best wall time of the runs, and small boards are repeated in each. `NQUEENS_KERNEL` chooses the kernel.

mod common;

use std::hint::black_box;
use std::ops::ControlFlow;

use common::{Outcome, best_seconds, run_peer};
use nqueens::{Board, Cursor, Kernel, Listing, Options};

type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// The baseline: recursion on bit masks, with no symmetry.
fn backtrack(rows: &mut [u32], column: usize, [free, rising, falling]: [u32; 3], visit: Visit<'_>) {
    if column == rows.len() {
        let _ = visit(rows);
        return;
    }
    let mut open = free & !(rising | falling);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        rows[column] = queen.trailing_zeros();
        backtrack(rows, column + 1, [free ^ queen, (rising | queen) << 1, (falling | queen) >> 1], visit);
        open ^= queen;
    }
}

fn by_baseline(board: &Board, _: &Options) -> Outcome<u128> {
    let n = board.size() as usize;
    tallied(|visit| {
        backtrack(&mut [0; 32][..n], 0, [((1u64 << n) - 1) as u32, 0, 0], visit);
        Ok(())
    })
}

fn by_callback(board: &Board, options: &Options) -> Outcome<u128> {
    tallied(|visit| nqueens::list(board, Listing::All, options, visit))
}

fn tallied(list: impl FnOnce(Visit<'_>) -> nqueens::Result<()>) -> Outcome<u128> {
    let mut total = 0;
    let mut tally = |rows: &[u32]| {
        black_box(rows);
        total += 1;
        ControlFlow::Continue(())
    };
    // Through a pointer, as a C caller's would be.
    list(black_box::<Visit<'_>>(&mut tally))?;
    Ok(total)
}

fn by_cursor(board: &Board, options: &Options) -> Outcome<u128> {
    let mut cursor = Cursor::new(board, Listing::All, options)?;
    let (mut buffer, mut total) = (vec![0; 4096 * cursor.size()], 0);
    while let count @ 1.. = cursor.fill(black_box(&mut buffer))? {
        total += count as u128;
    }
    Ok(total)
}

fn main() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (mut sizes, mut runs, mut peer) = (vec![15, 16], 3, None);
    while let Some(flag) = arguments.next() {
        match (flag.as_str(), arguments.next()) {
            ("--sizes", Some(value)) => sizes = value.split(',').map(str::parse).collect::<Result<_, _>>()?,
            ("--runs", Some(value)) => runs = value.parse()?,
            ("--peer", Some(value)) => peer = Some(value),
            _ => return Err(format!("{flag}: expected --sizes, --runs or --peer, with a value").into()),
        }
    }

    println!("kernel: {}", Kernel::chosen().name());
    println!(
        "{:>3}  {:<20} {:>14} {:>12} {:>16}",
        "n", "listing", "microseconds", "ns/solution", "baseline / this"
    );
    for n in sizes {
        let board = Board::new(n)?;
        let total = nqueens::count(&board, &Options::new())?;
        let repeats = 1 << (2 * 11u32.saturating_sub(n)).min(14);
        let time = |list: fn(&Board, &Options) -> Outcome<u128>, threads| {
            let options = Options::new().threads(threads);
            let once = |_| match list(&board, &options)? {
                listed if listed == total => Ok(()),
                listed => Err(format!("listed {listed} of {total} solutions").into()),
            };
            best_seconds(runs, || (0..repeats).try_for_each(once)).map(|seconds| seconds / f64::from(repeats))
        };
        let baseline = time(by_baseline, 1)?;
        let report = |name: &str, seconds: f64| {
            let (micros, each) = (seconds * 1e6, seconds * 1e9 / total as f64);
            println!("{n:>3}  {name:<20} {micros:>14.2} {each:>12.1} {:>16.1}", baseline / seconds);
        };
        report("baseline", baseline);
        if let Some(peer) = &peer {
            report("peer", best_seconds(runs, || run_peer(peer, n).map(drop))?);
        }
        for (threads, label) in [(1, "1 thread"), (2, "2 threads")] {
            report(&format!("callback, {label}"), time(by_callback, threads)?);
            report(&format!("cursor, {label}"), time(by_cursor, threads)?);
        }
    }
    Ok(())
}
