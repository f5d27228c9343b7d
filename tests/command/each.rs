//! `count --each` and `find --each`.

use std::io::{BufRead, BufReader, Write};

use nqueens::{Board, Options};
use serde_json::json;

use crate::{nqueens, run, run_with};

const THREE_BOARDS: &str = include_str!("../text/cases/three_boards.jsonl");

#[test]
fn each_board_gets_a_line() {
    assert_eq!(run_with("count --each -b -", THREE_BOARDS).result(), "2\n3\n0\n");
    assert_eq!(
        run_with("count --each -b - --block 0,1", "....\n....\n....\n....\n\n..\n..").result(),
        "1\n0\n"
    );
    assert_eq!(run_with("count --each -b -", "First\nQ\n\nSummary\n  boards: 1").result(), "1\n");
    assert_eq!(run_with("count --each -b - --symmetric", "{n:4} {n:6}").result(), "2\t2\n4\t0\n");
    assert_eq!(run_with("count --each -b - --fundamental", "{n:4} {n:8}").result(), "1\n12\n");
    let run = run_with("find --each -b - --one-based", "{n:3}\n{n:4,queens:[[1,0]]}");
    assert_eq!((run.status, run.out.as_str()), (1, "none\n2 4 1 3\n"));
}

#[test]
fn each_json_line_is_that_of_the_board_alone() {
    for command in ["count --json", "find --json", "find --seed 7 --json"] {
        let alone: String =
            THREE_BOARDS.lines().map(|board| run_with(&format!("{command} -b -"), board).out).collect();
        assert_eq!(alone.lines().count(), 3);
        assert_eq!(run_with(&format!("{command} --each -b -"), THREE_BOARDS).out, alone);
    }
}

#[test]
fn answers_keep_their_order_on_many_threads() {
    let (mut rng, mut input, mut expected) = (fastrand::Rng::with_seed(1), String::new(), String::new());
    for _ in 0..6000 {
        let n = rng.u32(4..10);
        let (mut board, row, column) = (Board::new(n).unwrap(), rng.u32(..n), rng.u32(..n));
        board.block(row, column).unwrap();
        input += &format!("{}\n", json!({"n": n, "blocked": [[row, column]]}));
        expected += &format!("{}\n", nqueens::count(&board, &Options::new()).unwrap());
    }
    assert_eq!(run_with("count --each -b - -j 5", &input).result(), expected);
}

#[test]
fn a_bad_board_stops_it_and_the_results_before_it_stand() {
    for (flags, bad, cause) in [
        ("", "{n:4,queens:[[4,0]]}", "standard input: line 2: square 4,0 is off"),
        ("", "{n:100}", "standard input: line 2: "),
        ("4", "{n:5}", "line 2: n = 4 is given"),
    ] {
        let run = run_with(&format!("count --each -b - {flags}"), &format!("{{n:4}}\n{bad}\n{{n:4}}\n"));
        assert!(run.status == 2 && run.out == "2\n" && run.err.contains(cause), "{run:?}");
    }
    let run = run_with("count --each -b - --time-limit 1s --method scan", "{n:4}\n{n:30}\n{n:4}\n");
    assert_eq!((run.status, run.out.as_str()), (3, "2\n"));
}

#[test]
fn json_lines_are_answered_while_the_pipe_stays_open() {
    // The time limit only ends a test that would hang.
    let mut child = nqueens("count --each -b - --time-limit 1m").spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (n, count) in [(8, "92"), (6, "4")] {
        writeln!(questions, "{{\"n\":{n}}}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), count);
    }
    writeln!(questions, "{{\"n\":100}}").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn what_has_no_line_for_each_board_is_refused() {
    run("count 8 --each").assert_fails(2, "--board");
    run("count --each -b -").assert_fails(2, "no board");
    run("count 4..8 --each -b -").assert_fails(2, "not a range");
    run("count --each -b - --per-square").assert_fails(2, "--per-square");
    run("find --each -b - --format grid").assert_fails(2, "lines or json");
    run_with("count --each -b - --board-form pairs", "n = 4\n0,1\n\n1,3")
        .assert_fails(2, "where its board ends");
}
