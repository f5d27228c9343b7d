//! The targets of long counts: `cargo bench --bench long -- [journal] [estimate] [balance]`.
//!
//! Journalling costs under 2%. An estimate is within 25% at n = 22 and 24. Each of 100 shards of n = 24 is
//! within 10% of their mean.

use std::time::Instant;

use nqueens::long::Shard;
use nqueens::{Board, Options, Plan};

const PARTS: [(&str, fn()); 3] = [("journal", journal), ("estimate", estimate), ("balance", balance)];

fn timed<T>(work: impl FnOnce() -> nqueens::Result<T>) -> (f64, T) {
    let start = Instant::now();
    let result = work().unwrap();
    (start.elapsed().as_secs_f64(), result)
}

fn count(size: u32, options: &Options) -> f64 {
    timed(|| nqueens::count(&Board::new(size)?, options)).0
}

fn journal() {
    let (folder, options) =
        (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), Options::new().plan(2));
    let (mut without, mut with) = (f64::MAX, f64::MAX);
    for round in 0..5 {
        without = without.min(count(20, &options));
        with = with.min(count(20, &options.clone().checkpoint(folder.path().join(round.to_string()))));
    }
    let cost = 100.0 * (with / without - 1.0);
    println!("n = 20, best of 5: {without:.3} s, with a journal {with:.3} s ({cost:+.1}%)");
}

fn estimate() {
    for size in [22, 24] {
        for threads in [1, nqueens::default_threads()] {
            let options = Options::new().threads(threads).plan(2);
            let (took, estimate) = timed(|| Plan::with_version(size, 2)?.estimate(&options));
            let (estimated, real) = (estimate.time.as_secs_f64(), count(size, &options));
            let error = 100.0 * (estimated / real - 1.0);
            println!(
                "n = {size}, threads {threads}: estimated {estimated:.2} s in {took:.1} s, real {real:.2} s ({error:+.0}%)"
            );
        }
    }
}

/// Times six of the hundred shards.
fn balance() {
    let plan = Plan::with_version(24, 2).unwrap();
    let times = [0, 1, 33, 50, 67, 99].map(|index| {
        let (seconds, _) = timed(|| plan.count_shard(Shard::new(index, 100)?, &Options::new().threads(1)));
        println!("n = 24, shard {index}/100: {seconds:.1} s");
        seconds
    });
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let [least, most] = [f64::min, f64::max].map(|pick| times.into_iter().fold(mean, pick) / mean);
    println!("{least:.3} to {most:.3} of their mean");
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in PARTS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}
