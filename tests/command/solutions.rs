use serde_json::json;

use crate::{run, run_with};

#[test]
fn a_listing_is_a_solution_on_each_line() {
    assert_eq!(run("list 8 --limit 3").result(), "0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4\n0 6 3 5 7 1 4 2\n");
    assert_eq!(run("list 8 --limit 1 --one-based").result(), "1 5 8 6 3 7 2 4\n");
    assert_eq!(run("list 8 --limit 1 --per-row").result(), "0 6 4 7 1 3 5 2\n");
    assert_eq!(run("list 8 --fundamental").result().lines().count(), 12);
    assert_eq!(run("list 8 --limit 0").result() + &run("list 3").result(), "");
}

#[test]
fn a_long_listing_is_the_librarys() {
    let (board, mut expected) = (nqueens::Board::new(12).unwrap(), String::new());
    nqueens::list(&board, nqueens::Listing::All, &nqueens::Options::new(), |rows| {
        expected += &(rows.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n");
        std::ops::ControlFlow::Continue(())
    })
    .unwrap();
    assert!(run("list 12").result() == expected);
}

#[test]
fn grids_and_json_are_as_documented() {
    assert_eq!(run("find 4 --block 0,1 --format grid").result(), ". * Q .\nQ . . .\n. . . Q\n. Q . .\n");
    assert_eq!(
        run("find 4 --queen 1,0 --json").json(),
        json!({"n": 4, "queens": [[1, 0]], "solution": [1, 3, 0, 2]})
    );
    assert_eq!(
        run("list 4 -f json").json(),
        json!({"n": 4, "solutions": [[1, 3, 0, 2], [2, 0, 3, 1]], "complete": true})
    );
    assert_eq!(run("list 4 --json --limit 1").json()["complete"], false);
    assert_eq!(run("list 3 --json").json()["solutions"], json!([]));
}

#[test]
fn no_solution_is_status_1() {
    run("find 3").assert_fails(1, "no solution");
    run("find 8 --queen 0,0 --queen 1,1 --format svg").assert_fails(1, "no solution");
    run("find 3 --seed 7").assert_fails(1, "no solution");
    run("sample 3 --format svg").assert_fails(1, "no solution");
    let none = run("sample 2 --seed 7 --json");
    assert_eq!(
        (none.status, none.json()),
        (1, json!({"n": 2, "solutions": [], "complete": true, "seed": "7"}))
    );
    let json = run("find 2 --json --quiet");
    assert_eq!((json.status, json.json(), json.err), (1, json!({"n": 2, "solution": null}), String::new()));
}

#[test]
fn check_reads_back_whatever_is_written() {
    for format in ["lines", "grid", "svg", "json"] {
        for notation in ["", "--one-based", "--per-row", "--one-based --per-row"] {
            for (command, board, verdict) in [
                ("list 8", "--queen d5 --queen b4 --block a1", "valid: 2 placements\n"),
                ("find 11", "--queen c1", "valid: 1 placement\n"),
                ("find 11 --seed 7", "--queen c1", "valid: 1 placement\n"),
                ("list 8 --skip 1", "--queen a8", "valid: 3 placements\n"),
                ("sample 8 --count 5 --seed 7", "--queen d5 --block a1", "valid: 5 placements\n"),
                ("find 1", "", "valid: 1 placement\n"),
                ("find 0", "", "valid: 1 placement\n"),
            ] {
                let text = run(&format!("{command} {board} --format {format} {notation}")).result();
                let size = if command == "find 0" { "--size 0" } else { "" };
                assert_eq!(
                    run_with(&format!("check {size} {board} {notation}"), &text).result(),
                    verdict,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_listing_starts_anywhere() {
    for board in ["12", "12 --block 0,3", "12 --fundamental"] {
        let all = run(&format!("list {board}")).result();
        let skip = all.lines().count() - 5;
        let page = run(&format!("list {board} --skip {skip} --limit 3")).result();
        assert!(page.lines().eq(all.lines().skip(skip).take(3)), "{board}");
    }
    assert_eq!(
        run("list 4 --skip 1 --json").json(),
        json!({"n": 4, "solutions": [[2, 0, 3, 1]], "complete": false, "skip": "1"})
    );
    run("list 8 --skip 92").assert_fails(0, "leaves no solution");
    run("list 8 --skip 100_000_000_000_000_000_000").assert_fails(0, "leaves no solution");
}

#[test]
fn a_sample_is_the_librarys() {
    let (board, mut expected) = (nqueens::Board::new(10).unwrap(), Vec::new());
    nqueens::sample(&board, 50, 7, &nqueens::Options::new(), |rows| {
        expected.push(rows.to_vec());
        std::ops::ControlFlow::Continue(())
    })
    .unwrap();
    assert_eq!(
        run("sample 10 --count 50 --seed 7 --json").json(),
        json!({"n": 10, "solutions": expected, "complete": false, "seed": "7"})
    );
    assert_eq!(run("sample 10 --seed 7").result().lines().count(), 1);
    assert_eq!(run("sample 10 --count 0").result(), "");
}

#[test]
fn a_sample_tells_the_seed_that_it_picked() {
    let picked = run("sample 10 --count 20");
    let flag = picked.err.strip_prefix("nqueens: sampling with ").unwrap();
    assert_eq!(run(&format!("sample 10 --count 20 {flag}")).result(), picked.out);
    assert_ne!(run("sample 10 --count 20 --quiet").result(), picked.out);
}

#[test]
fn a_seed_varies_what_is_found() {
    let [first, again, other] = [7, 7, 8].map(|seed| run(&format!("find 1000 --seed {seed}")).result());
    assert!(first == again && first != other);
    assert_eq!(run("find 3 --seed 7 --json").json(), json!({"n": 3, "solution": null, "seed": "7"}));
}
