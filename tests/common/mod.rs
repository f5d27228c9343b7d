//! What the integration tests share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod boards;
pub mod traps;

use std::io::Write;
use std::sync::Once;

/// The fields of each line of a file in `tests/data`.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The published number of solutions.
pub fn known_total(n: u32) -> u128 {
    if n == 0 { 1 } else { table("counts.tsv")[n as usize - 1][1].parse().unwrap() }
}

/// Says that a test lacks a tool or file. CI provides them all, so there it fails.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("NQUEENS_TEST_NO_SKIP").is_none(), "a test may not skip here: {reason}");
    say(&format!("SKIPPED in {}: {reason}", std::thread::current().name().unwrap_or("a test")));
}

/// The kernels that this processor can run. Says which ones it skips.
pub fn usable_kernels() -> Vec<nqueens::Kernel> {
    let (usable, others): (Vec<nqueens::Kernel>, Vec<_>) =
        nqueens::Kernel::ALL.iter().partition(|kernel| kernel.is_usable());
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        for kernel in others {
            say(&format!("SKIPPED in every test of this program: this processor has no {}", kernel.name()));
        }
    });
    usable
}

/// Not `eprintln!`: the test harness would hide it.
fn say(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}
