//! Times a full listing on one and two threads, beside a peer command if one is given:
//!
//! ```text
//! cargo bench --bench list -- [--sizes 15,16] [--runs 3] [--peer 'COMMAND {n}']
//! ```
//!
//! Each figure is the best wall time of the runs. `NQUEENS_KERNEL` chooses the kernel.

mod common;

use std::hint::black_box;
use std::ops::ControlFlow;

use common::{Outcome, best_seconds, run_peer};
use nqueens::{Board, Cursor, Kernel, Listing, Options};

fn by_callback(board: &Board, options: &Options) -> Outcome<u128> {
    let mut total = 0;
    let mut tally = |rows: &[u32]| {
        black_box(rows);
        total += 1;
        ControlFlow::Continue(())
    };
    // Through a pointer, as a C caller's would be.
    let visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()> = &mut tally;
    nqueens::list(board, Listing::All, options, black_box(visit))?;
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
    println!("{:>3}  {:<20} {:>9} {:>12} {:>12}", "n", "listing", "seconds", "ns/solution", "peer / this");
    for n in sizes {
        let board = Board::new(n)?;
        let total = nqueens::count(&board, &Options::new())?;
        let peer_seconds =
            peer.as_ref().map(|peer| best_seconds(runs, || run_peer(peer, n).map(drop))).transpose()?;
        let report = |name: &str, seconds: f64| {
            let ratio = peer_seconds.map_or("-".into(), |peer| format!("{:.1}", peer / seconds));
            println!("{n:>3}  {name:<20} {seconds:>9.4} {:>12.1} {ratio:>12}", seconds * 1e9 / total as f64);
        };
        peer_seconds.into_iter().for_each(|seconds| report("peer", seconds));
        for (name, is_cursor) in [("callback", false), ("cursor", true)] {
            for threads in [1, 2] {
                let options = Options::new().threads(threads);
                let seconds = best_seconds(runs, || {
                    match if is_cursor { by_cursor(&board, &options) } else { by_callback(&board, &options) }?
                    {
                        listed if listed == total => Ok(()),
                        listed => Err(format!("listed {listed} of {total} solutions").into()),
                    }
                })?;
                report(&format!("{name}, {threads} thread{}", if threads == 1 { "" } else { "s" }), seconds);
            }
        }
    }
    Ok(())
}
