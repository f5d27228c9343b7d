use serde_json::json;

use crate::{run, run_with, write_file};

#[test]
fn a_count_is_the_number_alone() {
    for flags in
        ["", "--threads 3 --memory-limit 0.5G --time-limit 5m", "--method Bitmask -q", "--kernel portable"]
    {
        assert_eq!(run(&format!("count 10 {flags}")).result(), "724\n");
    }
    assert_eq!(run("count 16").result(), "14772512\n");
    assert_eq!(run("--backend cpu count 0").result(), "1\n");
    assert_eq!(run("count 8 --fundamental").result(), "12\n");
}

#[test]
fn a_count_takes_the_join_that_is_asked() {
    for join in ["lists", "tables"] {
        write_file("join.journal", "");
        assert_eq!(run(&format!("count 12 --join {join} --checkpoint join.journal")).result(), "14200\n");
        let sources = &run("merge join.journal --sources --json").json()["sources"];
        assert_eq!((&sources[0]["join"], &sources[1]), (&json!(join), &json!(null)));
    }
    run("count 8 --join magic").assert_fails(2, "auto, lists, tables");
}

#[test]
fn a_range_is_a_line_for_each_size() {
    assert_eq!(run("count 12..14").result(), "12\t14200\n13\t73712\n14\t365596\n");
    assert_eq!(run("count 4..=6 --fundamental").result(), "4\t2\t1\t2\t2\n5\t10\t2\t2\t2\n6\t4\t1\t4\t0\n");
    assert_eq!(run("count 4..5 --json").json(), json!([{"n": 4, "count": "2"}, {"n": 5, "count": "10"}]));
}

#[test]
fn symmetric_counts_come_without_the_total() {
    assert_eq!(run("count 12 --symmetric").result(), "half_turn: 80\nquarter_turn: 8\n");
    assert_eq!(run("count 5..6 --symmetric").result(), "5\t2\t2\n6\t4\t0\n");
    assert_eq!(
        run("count 6 --symmetric --block 1,0 -f json").json(),
        json!({"n": 6, "blocked": [[1, 0]], "half_turn": "3", "quarter_turn": "0"})
    );
}

#[test]
fn counts_by_square_are_a_line_for_each_row() {
    // The one solution is 1 3 0 2, which differs from its transpose.
    assert_eq!(run("count 4 --per-square --queen 1,0").result(), "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n");
    assert!(run("count 8 --per-square").result().starts_with("4 8 16 18 18 16 8 4\n"));
    assert!(run("count 8 --per-square -f grid").result().starts_with(" 4  8 16 18 18 16  8  4\n"));
    assert_eq!(run("count 2 --per-square").result() + &run("count 0 --per-square").result(), "0 0\n0 0\n");
    assert_eq!(
        run("count 1 --per-square --json").json(),
        json!({"n": 1, "count": "1", "per_square": [["1"]]})
    );
    let json = run("count 8 --queen d5 --per-square --json").result();
    assert_eq!(run_with("count --board -", &json).result(), "8\n");
    assert!(run("count 8 --per-square -f svg --one-based").result().contains("<title>1,4: 18</title>"));
}

#[test]
fn puzzles_get_their_published_counts() {
    for line in include_str!("../data/puzzles.tsv").lines().filter(|line| !line.starts_with('#')) {
        let puzzle: Vec<_> = line.split('\t').collect();
        let flags = |flag, squares: &str| -> String {
            squares
                .split(' ')
                .filter(|&square| square != "-")
                .map(|square| format!(" --{flag} {square}"))
                .collect()
        };
        let arguments =
            format!("count {}{}{}", puzzle[1], flags("queen", puzzle[2]), flags("block", puzzle[3]));
        assert_eq!(run(&arguments).result().trim(), puzzle[4], "{arguments}");
    }
}

#[test]
fn squares_have_numbers_and_chess_names() {
    let expected = json!({"n": 8, "queens": [[3, 3], [4, 1]], "blocked": [[7, 7]], "count": "2"});
    assert_eq!(run("count 8 --queen 3,3 --queen b4 --block H1 --json").json(), expected);
    assert_eq!(run("count 8 --one-based --queen 4,4 --queen b4").result(), "2\n");
    assert_eq!(run("list 28 --limit 0 --block ab28 --json").json()["blocked"], json!([[0, 27]]));
}

#[test]
fn a_board_comes_from_a_file_or_standard_input() {
    assert_eq!(run_with("count --board -", "4\r\n.*..\r\n....\r\n....\r\n....").result(), "1\n");
    write_file("diagonals.param", "n = 4\nnumdiags = 2\ndiags = [[3, 1], [1, 0]]\n");
    assert_eq!(run("count 4 --board diagonals.param --diagonals 1").result(), "2\n");
    assert_eq!(run("count --board diagonals.param").result(), "0\n");
    let json = run("count --board diagonals.param --block 1,1 --one-based --json").result();
    assert_eq!(run_with("count --board - --one-based --json", &json).result(), json);
    for format in ["grid", "json"] {
        assert_eq!(
            run_with("count --board -", &run(&format!("find 8 -f {format}")).result()).result(),
            "1\n"
        );
    }
}

#[test]
fn bad_usage_and_input_name_their_cause() {
    for (arguments, cause) in [
        ("", "Usage"),
        ("count", "give the board's size"),
        ("count -1", "n is a whole number"),
        ("count 99999999999", "the largest board"),
        ("count 9..4", "smaller end"),
        ("count 4..", "both ends"),
        ("count 4..5 --board -", "cannot go with a range"),
        ("count 8 --queen 8,0", "square 8,0 is off the 8 x 8 board"),
        ("count 8 --queen -1,0", "square -1,0 is off"),
        ("count 8 --block 0,1 --one-based", "count from 1"),
        ("count 8 --queen a9", "square a9 is off"),
        ("count 8 --queen 33", "a square is row,column"),
        ("count 8 --queen 0,0 --fundamental", "plain"),
        ("count 8 --diagonals 1", "--board"),
        ("count 8 --time-limit soon", "a time is"),
        ("count 8 --memory-limit -1", "a size is"),
        ("count 8 --method magic", "recursive"),
        ("count 8 --backend cpu --device 0", "cannot go with --backend cpu"),
        ("count 8 --symmetric --fundamental", "cannot be used with '--fundamental'"),
        ("count 8 --symmetric --per-square", "cannot be used with '--per-square'"),
        ("count 8 --symmetric --shard 0/2", "cannot be used with '--shard"),
        ("count 4..33 --symmetric --block 0,0", "up to n = 32"),
        ("count 8 --per-square --checkpoint unused.journal", "cannot be used with '--checkpoint"),
        ("count 4..8 --per-square", "not a range"),
        ("count 8 --per-square --method scan", "scan"),
        ("count 65 --per-square -f svg", "the largest heat map"),
        ("count 1001 --per-square", "the largest table"),
        ("count 8 -f svg", "only with --per-square"),
        ("sample 8 --count -1", "a whole number"),
        ("sample 8 --seed 18446744073709551616", "2^64 - 1"),
        ("sample 26 --count 100000 -f svg", "a picture holds at most"),
        ("sample 8 --backend gpu --json", "GPU"),
        ("sample 33", "32"),
        ("find 8 --seed 7 --method scan", "takes no seed"),
        ("list 8 --skip 1e3", "a whole number"),
        ("count --board missing.txt", "cannot open missing.txt"),
        ("list 8 --device 0 --device 1 --json", "GPU"),
        ("list 8 --json --format grid", "--json cannot go with"),
        ("find 5000 --format grid", "the largest grid"),
        ("check --board -", "cannot both"),
    ] {
        run(arguments).assert_fails(2, cause);
    }
    run_with("count --board -", "..\n.\n").assert_fails(2, "standard input: line 2: this row has 1 cells");
    run_with("count 3 --board -", "..\n..\n").assert_fails(2, "the board file has n = 2");
}
