//! Times the count. `docs/performance.md` has the figures and the commands that gave them.
//!
//! ```text
//! cargo bench --bench count -- [MODE] [--sizes 16,17] [--runs 3] [--plan 2] [--kernel NAME]... [--peer 'COMMAND {n}']...
//! ```
//!
//! | mode | compares |
//! |---|---|
//! | `plain` (the default) | each kernel on one thread with each peer |
//! | `blocked` | the same, with four squares of our board blocked |
//! | `recursive` | the default method with `recursive` |
//! | `fundamental` | the fundamental count with the total |
//! | `threads` | two threads with one, and with two processes |
//! | `detail` | random solutions and counts by square with one count, at n = 18 to 20 |
//! | `sample` | estimates the whole count under 8 GiB, from 20 seconds for each of `--runs` |
//! | `stop` | how long a call outlasts its time limit, which stops it as a cancel does |
//! | `memory` | that estimate under the default memory limit and under 8 GiB |
//!
//! The contenders take turns, and each figure is the median wall time of the runs.

#[path = "../common/mod.rs"]
mod common;
mod detail;
#[path = "../../tests/common/mod.rs"]
mod known;
mod sampled;

use std::process::Command;

use common::{Outcome, run_peer, seconds};
use nqueens::{Board, Kernel, Method, Options, Plan};

struct Settings {
    runs: u32,
    plan: Option<u32>,
    kernels: Vec<Kernel>,
    peers: Vec<String>,
}

type Contender<'a> = (String, Box<dyn Fn() -> Outcome<()> + 'a>);

/// A count that fails unless it gives the published total, where there is one.
fn counting<'a>(name: &str, board: &'a Board, options: Options) -> Contender<'a> {
    let expected = (board.is_plain() && board.size() <= 27).then(|| known::known_total(board.size()));
    let count = move || match nqueens::count(board, &options)? {
        total if expected.is_some_and(|expected| expected != total) => {
            Err(format!("wrong count {total}").into())
        }
        _ => Ok(()),
    };
    (name.into(), Box::new(count))
}

/// A core's speed swings, so the best time would reward a lucky turn.
fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Prints each contender's time, and for those from `first_rival` on, how many times longer they take
/// than each before that.
fn race(n: u32, runs: u32, contenders: &[Contender<'_>], first_rival: usize) -> Outcome<()> {
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..runs {
        for (times, (_, work)) in times.iter_mut().zip(contenders) {
            // Short work is repeated for a tenth of a second, to time it warm.
            let mut spent = 0.0;
            while spent < 0.1 {
                let time = seconds(work)?;
                times.push(time);
                spent += time.max(1e-5);
            }
        }
    }
    let medians: Vec<f64> = times.into_iter().map(median).collect();
    for (index, (name, _)) in contenders.iter().enumerate() {
        print!("n = {n:2}  {name:<32} {:>12.4} ms", medians[index] * 1e3);
        for ((ours, _), time) in
            contenders.iter().zip(&medians).take(if index < first_rival { 0 } else { first_rival })
        {
            print!("  {:8.2} x {ours}", medians[index] / time);
        }
        println!();
    }
    Ok(())
}

fn two_processes(n: u32) -> Outcome<()> {
    let start = || Command::new(std::env::current_exe()?).args(["once", "--sizes", &n.to_string()]).spawn();
    for mut child in [start()?, start()?] {
        child.wait()?.success().then_some(()).ok_or("a process failed")?;
    }
    Ok(())
}

fn run(mode: &str, n: u32, settings: &Settings) -> Outcome<()> {
    let mut board = Board::new(n)?;
    if mode == "blocked" {
        (1..=4).try_for_each(|step| board.block(step * n / 5, step * step % n))?;
    }
    let (board, plan) = (&board, settings.plan.unwrap_or(Plan::fastest_version(n)));
    let one_thread = || settings.plan.into_iter().fold(Options::new().threads(1), Options::plan);
    let mut contenders = vec![counting("1 thread", board, one_thread())];
    let mut first_rival = 1;
    match mode {
        "plain" | "blocked" => {
            contenders = settings
                .kernels
                .iter()
                .map(|&kernel| counting(kernel.name(), board, one_thread().kernel(kernel)))
                .collect();
            first_rival = contenders.len();
            for peer in &settings.peers {
                contenders.push((peer.clone(), Box::new(move || run_peer(peer, n).map(drop))));
            }
        }
        "recursive" => {
            contenders.push(counting("recursive", board, Options::new().method(Method::Recursive)))
        }
        "fundamental" => {
            let count = move || Ok(nqueens::count_fundamental(board, &one_thread()).map(drop)?);
            contenders.push(("fundamental".into(), Box::new(count)));
        }
        "threads" => {
            contenders.insert(0, counting("2 threads", board, Options::new().threads(2)));
            contenders.push(("2 processes, a count each".into(), Box::new(move || two_processes(n))));
        }
        "once" => return contenders[0].1(),
        "sample" => return sampled::whole(n, plan, 20 * settings.runs),
        "stop" => return sampled::stop(n, plan),
        "memory" => return sampled::memory(n, plan, 20 * settings.runs),
        _ => return Err(format!("unknown mode {mode}").into()),
    }
    race(n, settings.runs, &contenders, first_rival)
}

fn main() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench").peekable();
    let mode = arguments.next_if(|argument| !argument.starts_with("--")).unwrap_or("plain".into());
    if mode == "detail" {
        return detail::run();
    }
    let mut sizes: Vec<u32> = match mode.as_str() {
        "recursive" => (1..=15).collect(),
        "blocked" => vec![16],
        "fundamental" => vec![18],
        "threads" => vec![18, 19, 20],
        "sample" => (24..=30).collect(),
        "stop" => vec![28],
        "memory" => vec![24, 26, 28],
        _ => (16..=20).collect(),
    };
    let mut settings = Settings { runs: 3, plan: None, kernels: Vec::new(), peers: Vec::new() };
    while let Some(flag) = arguments.next() {
        match (flag.as_str(), arguments.next()) {
            ("--sizes", Some(value)) => sizes = value.split(',').map(str::parse).collect::<Result<_, _>>()?,
            ("--runs", Some(value)) => settings.runs = value.parse()?,
            ("--plan", Some(value)) => settings.plan = Some(value.parse()?),
            ("--kernel", Some(value)) => settings.kernels.push(value.parse()?),
            ("--peer", Some(value)) => settings.peers.push(value),
            _ => {
                return Err(format!(
                    "{flag}: expected --sizes, --runs, --plan, --kernel or --peer, with a value"
                )
                .into());
            }
        }
    }
    if settings.kernels.is_empty() {
        settings.kernels.push(Kernel::chosen());
    }
    sizes.into_iter().try_for_each(|n| run(&mode, n, &settings))
}
