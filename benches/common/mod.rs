//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The processor time so far, which other programs on the machine hardly change.
#[cfg(unix)]
pub fn processor_time() -> Duration {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_SELF).unwrap();
    Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64)
}

#[cfg(not(unix))]
pub fn processor_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap()
}

/// The wall time of one run.
pub fn seconds(work: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

pub fn best_seconds(runs: u32, mut work: impl FnMut() -> Outcome<()>) -> Outcome<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| Ok(best.min(seconds(&mut work)?)))
}

/// Runs a command with `{n}` replaced, and returns what it printed.
pub fn run_peer(peer: &str, n: u32) -> Outcome<String> {
    let words: Vec<String> =
        peer.split_whitespace().map(|word| word.replace("{n}", &n.to_string())).collect();
    let program = words.first().ok_or("a peer's command is empty")?;
    let output = Command::new(program)
        .args(&words[1..])
        .output()
        .map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{} failed: {}", words.join(" "), output.status).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
