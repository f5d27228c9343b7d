//! Counts that are killed, stopped, out of disk, or spread over processes.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use nqueens::Plan;

use crate::command::documented;
use crate::common::skip;
use crate::{Folder, ledger, unit_lines};

fn recorded(folder: &Folder) -> usize {
    std::fs::read_to_string(folder.path("j")).map_or(0, |text| unit_lines(&text))
}

/// Starts a count, and returns once its journal has `units` units or it has ended.
fn start(folder: &Folder, n: u32, units: usize) -> Child {
    let mut command = folder.nqueens(&format!("count {n} --plan 1 --checkpoint j --threads 2 --quiet"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while recorded(folder) < units && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    child
}

/// Returns how many of the kills met a running count.
fn kill_and_resume(n: u32, kills: usize) -> usize {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(n.into()));
    let units = Plan::new(n).unwrap().units() as usize;
    // Marks of progress spread the kills over the count on a machine of any speed.
    let mut marks: Vec<_> = (0..kills).map(|_| random.usize(..units * 2 / 3)).collect();
    marks.sort();
    let mut hits = 0;
    for mark in marks {
        let mut child = start(&folder, n, mark);
        sleep(Duration::from_micros(random.u64(..10_000)));
        child.kill().unwrap();
        hits += usize::from(child.wait().unwrap().signal() == Some(9));
    }
    folder.run(&format!("count {n} --checkpoint j")).assert_total(n);
    folder.run("merge j").assert_total(n);
    assert_eq!(recorded(&folder), units, "a recorded unit was counted again");
    hits
}

#[test]
fn a_killed_count_resumes() {
    assert!(kill_and_resume(18, 5) > 0);
}

#[test]
#[ignore = "n = 20 takes some seconds"]
fn twenty_kills_of_n_20() {
    assert_eq!(kill_and_resume(20, 20), 20);
}

#[test]
#[ignore = "n = 20 takes some seconds, and it needs GNU parallel"]
fn seven_shards_of_n_20_under_gnu_parallel() {
    let folder = Folder::new();
    if !folder.shell("parallel --version").out.contains("GNU") {
        return skip("GNU parallel is not installed");
    }
    let line = documented("seq 0 399 | parallel")
        .replace("399", "6")
        .replace("400", "7")
        .replace("count 30", "count 20");
    let run = folder.shell(&line);
    assert_eq!(run.out.matches("(not the total)").count(), 7, "{run:?}");
    assert_eq!(run.out.lines().last(), Some("39029188884"));
    assert_eq!(folder.shell("nqueens verify *.journal --sample 20").status, Some(0));
}

#[test]
fn sigterm_and_ctrl_c_save_and_exit_and_a_second_process_is_kept_out() {
    let folder = Folder::new();
    for (signal, status) in [(Signal::SIGTERM, 143), (Signal::SIGINT, 130)] {
        let wanted = recorded(&folder) + 1;
        let mut child = start(&folder, 22, wanted);
        let second = folder.run("count 22 --checkpoint j");
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status));
        second.assert_ends(2, "j is in use");
        assert!(!second.err.contains("resuming"), "{second:?}");
        let ledger = ledger(&[folder.path("j")]).unwrap();
        assert!(ledger.recorded() >= wanted as u64 && ledger.notices().count() == 0);
    }
}

#[test]
fn a_file_size_limit_stops_the_count_and_loses_no_record() {
    let folder = Folder::new();
    let mut before = 0;
    for blocks in [0, 2, 4] {
        let run = folder.shell(&format!("ulimit -f {blocks}; nqueens count 15 --checkpoint j"));
        run.assert_ends(2, "cannot write j");
        assert!(blocks == 0 || recorded(&folder) > before);
        before = recorded(&folder);
    }
    folder.run("count 15 --checkpoint j").assert_total(15);
}
