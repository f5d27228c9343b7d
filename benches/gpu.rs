//! Checks and times the GPU back end: `cargo bench --bench gpu -- [N]... [--device INDEX]... [--peer 'COMMAND {n}']`.
//!
//! It compares totals with the published ones and units with the CPU's, measures how soon a cancel takes
//! effect (the target is half a second), and times a whole count of each N, by default 20 to 22.
//! COMMAND runs beside each count, and must print the same total.

mod common;
#[path = "../tests/common/mod.rs"]
mod known;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use common::{Outcome, run_peer};
use known::known_total;
use nqueens::{Backend, Board, Options, Plan, Stop};

fn require_equal(what: &str, found: u128, expected: u128) -> Outcome {
    if found == expected { Ok(()) } else { Err(format!("{what} gave {found} in place of {expected}").into()) }
}

fn check_total(size: u32, gpu: &Options) -> Outcome<f64> {
    let start = Instant::now();
    require_equal(&format!("n = {size}"), nqueens::count(&Board::new(size)?, gpu)?, known_total(size))?;
    Ok(start.elapsed().as_secs_f64())
}

fn check(gpu: &Options) -> Outcome {
    (0..=17).try_for_each(|size| check_total(size, gpu).map(drop))?;
    println!("totals up to n = 17: right");
    for line in known::table("cheap_units.tsv") {
        let (plan, unit): (_, u64) = (Plan::new(line[0].parse()?)?, line[1].parse()?);
        let [found, expected] = [gpu, &Options::new()].map(|options| plan.count(unit..unit + 1, options));
        require_equal(&format!("n = {}, unit {unit}", plan.size()), found?, expected?)?;
    }
    println!("units at n = 23 to 28: as on the CPU");

    let mut longest = Duration::ZERO;
    for (size, seconds) in [(24, 3), (26, 4), (28, 6)] {
        let (plan, limit, start) = (Plan::new(size)?, Duration::from_secs(seconds), Instant::now());
        match plan.count(0..plan.units(), &gpu.clone().time_limit(limit)) {
            Err(nqueens::Error::Stopped(Stop::TimeLimit)) => longest = longest.max(start.elapsed() - limit),
            other => drop(other?),
        }
    }
    println!("longest time to stop: {:.3} s", longest.as_secs_f64());
    Ok(())
}

fn time_peer(command: &str, size: u32) -> Outcome<f64> {
    let start = Instant::now();
    let printed = run_peer(command, size)?;
    let (seconds, total) = (start.elapsed().as_secs_f64(), known_total(size).to_string());
    if printed.split(|letter: char| !letter.is_ascii_digit()).any(|word| word == total) {
        Ok(seconds)
    } else {
        Err(format!("the peer did not print {total}").into())
    }
}

fn run() -> Outcome {
    let (mut gpu, mut sizes, mut peer) = (Options::new().backend(Backend::Gpu), Vec::new(), None);
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--device" => gpu = gpu.device(arguments.next().ok_or("--device needs an index")?.parse()?),
            "--peer" => peer = Some(arguments.next().ok_or("--peer needs a command")?),
            size => sizes.push(size.parse()?),
        }
    }
    for device in nqueens::devices()? {
        println!(
            "device {}: {} ({}, driver {})",
            device.index,
            device.name,
            device.kind.name(),
            device.driver
        );
    }
    if sizes.iter().any(|&size| size > 27) {
        return Err("N is at most 27".into());
    }
    check(&gpu)?;
    for size in if sizes.is_empty() { vec![20, 21, 22] } else { sizes } {
        let own = check_total(size, &gpu)?;
        match peer.as_ref().map(|command| time_peer(command, size)).transpose()? {
            Some(peer) => println!("n = {size}: {own:.2} s, peer {peer:.2} s, peer / this {:.2}", peer / own),
            None => println!("n = {size}: {own:.2} s"),
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("FAILED: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
