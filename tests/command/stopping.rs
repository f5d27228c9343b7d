//! Signals, the time limit, and pipes and disks that fail.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{nqueens, run};

/// It waits without reading the command's output, and ends a command that hangs.
pub fn status(child: &mut Child) -> Option<i32> {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > Duration::from_secs(30) {
            child.kill().unwrap();
        }
        sleep(Duration::from_millis(10));
    }
    child.wait().unwrap().code()
}

pub fn signal(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// Waits for a line of output, which shows that the command is at work.
fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

fn errors(child: &mut Child) -> String {
    std::io::read_to_string(child.stderr.take().unwrap()).unwrap()
}

/// It gives more than a pipe holds at once, and never ends.
const ENDLESS: &str = "list 18 --method recursive --format grid";

#[test]
fn signals_stop_work_a_full_pipe_and_a_wait_for_input() {
    for (kind, expected) in [(Signal::SIGINT, 130), (Signal::SIGTERM, 143)] {
        let mut children =
            ["count 1..28", ENDLESS, "check"].map(|arguments| nqueens(arguments).spawn().unwrap());
        // More than the 128 KiB that settle the form.
        children[2].stdin.as_mut().unwrap().write_all(&b"0 1 2 3\n".repeat(20_000)).unwrap();
        children.iter_mut().for_each(|child| drop(first_line(child)));
        sleep(Duration::from_millis(300));
        children.iter().for_each(|child| signal(child, kind));
        for child in &mut children {
            assert_eq!(status(child), Some(expected));
        }
    }
}

#[test]
fn the_time_limit_is_status_3_and_never_a_count() {
    for arguments in [
        "count 26",
        "count 26 --per-square",
        "count 32 --symmetric",
        "sample 26",
        "list 26 --skip 9999999999999999",
    ] {
        run(&format!("{arguments} --time-limit 100ms")).assert_fails(3, "time limit");
    }
    run("find 60 --method scan --time-limit 0.1 --json").assert_fails(3, "time limit");
    run("selftest --up-to 25 --time-limit 0.1").assert_fails(3, "time limit");
    for arguments in ["count --board -", "merge /dev/stdin", "verify /dev/stdin", ENDLESS] {
        assert_eq!(status(&mut nqueens(&format!("{arguments} --time-limit 0.2")).spawn().unwrap()), Some(3));
    }
}

#[test]
fn a_stop_leaves_whole_json() {
    let table = run("count 1..28 --json --time-limit 1");
    assert_eq!((table.status, &table.json()[0]["count"]), (3, &"1".into()));
    let empty = run("count 27..28 --json --time-limit 0.1");
    assert_eq!((empty.status, empty.json().as_array().map(Vec::len)), (3, Some(0)));
    let listing = run("list 24 --method scan --json --time-limit 0.2");
    assert_eq!((listing.status, &listing.json()["complete"]), (3, &false.into()));
}

#[test]
fn a_solution_does_not_wait_for_its_successors() {
    // This search takes many seconds to fill a buffer, so short reads show that it was flushed.
    let mut child = nqueens("list 22 --method scan").spawn().unwrap();
    let mut chunk = vec![0; 1 << 16];
    let mut lines = 0;
    while lines < 2 {
        let length = child.stdout.as_mut().unwrap().read(&mut chunk).unwrap();
        assert!((1..chunk.len() / 2).contains(&length) && chunk[length - 1] == b'\n', "{length} bytes");
        lines += chunk[..length].iter().filter(|&&byte| byte == b'\n').count();
    }
    signal(&child, Signal::SIGTERM);
    assert_eq!(status(&mut child), Some(143));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = nqueens("list 20").spawn().unwrap();
    assert!(first_line(&mut child).starts_with("0 2 4 1 3 "));
    drop(child.stdout.take());
    assert_eq!((status(&mut child), errors(&mut child)), (Some(0), String::new()));
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let mut child = nqueens("check").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"0 0\n").unwrap();
    assert_eq!((status(&mut child), errors(&mut child)), (Some(1), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in [
        "count 8",
        "count 4..6",
        "list 8",
        "list 8 -f svg",
        "find 8",
        "sample 8",
        "count 8 --per-square",
        "info",
        "man",
        "completions zsh",
        "--help",
    ] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let mut child = nqueens(arguments).stdout(full).spawn().unwrap();
        assert_eq!(status(&mut child), Some(2), "{arguments}");
        assert!(errors(&mut child).contains("cannot write to standard output"), "{arguments}");
    }
}
