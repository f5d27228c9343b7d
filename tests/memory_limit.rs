//! Every operation stays within a tenth of its memory limit, or refuses and says which limit it needs.
//! The command's resident size is the measure, since the engine takes some memory past the allocator.
//! A child's size starts from its parent's, so this program holds no other test.
#![cfg(all(target_os = "linux", feature = "cli"))]
#![allow(unsafe_code, reason = "only the system call gives one child's resident size")]

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

const MEBIBYTE: u64 = 1 << 20;

/// Each with a limit in mebibytes. A journal that one row writes serves the later ones.
const OPERATIONS: &[(&str, u64)] = &[
    ("count 18 --checkpoint started.journal", 8),
    ("count 22", 8),
    ("count 28", 16),
    ("count 32", 8),
    ("count 32 --plan 1", 64),
    ("count 32 --checkpoint large.journal", 64),
    ("count 32 --shard 3/400 --checkpoint shard.journal", 64),
    ("count 28 --fundamental", 16),
    ("count 28 --block 1,2", 16),
    ("count 32 --block 1,2", 64),
    ("count 60 --block 1,2", 8),
    ("count 30 --method candidates", 8),
    ("count 20 --per-square", 8),
    ("count 28 --per-square", 16),
    ("count 27 --per-square --block 1,2", 16),
    ("count 60 --per-square --block 1,2", 8),
    ("sample 14 --count 10000000", 8),
    ("sample 28", 16),
    ("sample 28 --block 1,2", 16),
    ("sample 32 --block 1,2", 64),
    ("sample 60 --block 1,2", 8),
    ("list 16", 16),
    ("list 20 --fundamental", 8),
    ("list 100 --block 1,2", 8),
    ("list 22 --skip 2000000000000", 16),
    ("find 100000 --block 1,2 --seed 7", 8),
    ("estimate 32", 64),
    ("status large.journal", 16),
    ("merge whole.journal", 8),
    ("verify whole.journal", 8),
];

/// Runs the command for a moment. Returns the most bytes that it had resident, its status and its messages.
#[expect(clippy::zombie_processes, reason = "`wait4` reaps it")]
fn run(arguments: &str, limit: u64, folder: &Path) -> (u64, i32, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_nqueens"))
        .args(arguments.split(' '))
        .args(["--threads", "2", "--time-limit", "400ms", "--memory-limit", &limit.to_string()])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut messages, mut status) = (String::new(), 0);
    child.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    // SAFETY: the struct holds only integers.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values, and the child is this test's own.
    assert!(unsafe { libc::wait4(child.id() as i32, &mut status, 0, &mut usage) } > 0);
    assert!(libc::WIFEXITED(status), "{arguments}: {messages}");
    (usage.ru_maxrss as u64 * 1024, libc::WEXITSTATUS(status), messages)
}

/// The limit that a refusal asks for.
fn needed_limit(messages: &str) -> Option<u64> {
    let mut words = messages.split_once("needs a memory limit of ")?.1.split_whitespace();
    let number: u64 = words.next()?.parse().ok()?;
    Some(if words.next()?.starts_with("MiB") { number * MEBIBYTE } else { number })
}

#[test]
fn every_operation_keeps_to_the_limit_or_says_what_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    let whole = Command::new(env!("CARGO_BIN_EXE_nqueens"))
        .args(["count", "15", "--checkpoint", "whole.journal"])
        .current_dir(&folder)
        .output();
    assert!(whole.unwrap().status.success());
    // The program's own code and stack are no working memory.
    let (idle, ..) = run("count 4", MEBIBYTE, folder.path());
    assert!(idle < 12 * MEBIBYTE, "{idle} bytes at rest would hide what the operations take");
    let mut faults = Vec::new();
    for &(arguments, mebibytes) in OPERATIONS {
        // A refusal is followed up, under the limit that it asks for.
        let mut next = Some(mebibytes * MEBIBYTE);
        for is_first in [true, false] {
            let Some(limit) = next else { break };
            let (resident, status, messages) = run(arguments, limit, folder.path());
            let used = resident.saturating_sub(idle);
            next = needed_limit(&messages);
            let is_at_work = status == 0 || messages.contains("time limit");
            let report =
                format!("{arguments}: {used} bytes under {limit}, status {status}. {}", messages.trim());
            println!("{report}");
            let is_kept = if is_at_work { used <= limit + limit / 10 } else { is_first && next.is_some() };
            if !is_kept {
                faults.push(report);
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
