//! Times boards with given queens or blocked squares, on one thread:
//!
//! ```text
//! cargo bench --bench restricted -- operations [FILE...]
//! cargo bench --bench restricted -- against OTHER
//! ```
//!
//! `operations` times a sample, a count by square and a skip in units of one count, on lopsided and random boards and
//! on the board files. `against` times `nqueens count` on random boards beside OTHER, another build of the command.
//! Both go by processor time, so other work on the machine disturbs them little.

#[cfg(unix)]
mod against;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod operations;
#[path = "../../tests/common/mod.rs"]
mod testing;

use common::Outcome;

/// The least processor time, of this process and its children, that `work` takes in some runs.
#[cfg(unix)]
fn least_seconds(runs: u32, mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let now = || -> Outcome<f64> {
        let usages = [getrusage(UsageWho::RUSAGE_SELF)?, getrusage(UsageWho::RUSAGE_CHILDREN)?];
        let micros = usages.map(|usage| (usage.user_time() + usage.system_time()).num_microseconds());
        Ok((micros[0] + micros[1]) as f64 / 1e6)
    };
    (0..runs).try_fold(f64::INFINITY, |least, _| {
        let start = now()?;
        work()?;
        Ok(least.min(now()? - start))
    })
}

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        #[cfg(unix)]
        [] => operations::run(&[]),
        #[cfg(unix)]
        ["operations", ref files @ ..] => operations::run(files),
        #[cfg(unix)]
        ["against", other] => against::run(other),
        _ => Err("it takes `operations [FILE...]` or `against OTHER`, on a Unix system".into()),
    }
}
