use serde_json::json;

use crate::{Run, run, run_with, write_file};

#[test]
fn an_invalid_placement_is_named_with_its_line_and_clash() {
    for (flags, input, fault) in [
        ("", "1 3 0 2\n\n1 3 1 2", "line 3: the queens at 1,0 and 1,2 share a row"),
        ("--one-based", "2 1", "line 1: the queens at 2,1 and 1,2 share the diagonal row + column = 3"),
        ("--per-row", "0 0", "line 1: the queens at 0,0 and 1,0 share a column"),
        ("", "A grid\nQQ\n..", "line 2: the queens at 0,0 and 0,1 share a row"),
        ("--size 5", "1 3 0 2", "line 1: the placement has 4 queens, but n = 5"),
        ("-n 6", "1 3 5 0 2 4\n2 5 1", "line 2: the placement has 3 queens, but n = 6"),
        ("", "0 0 0 0 0 0 0 0", "line 1: the queens at 0,0 and 0,1 share a row"),
        ("", "4\n1 3 0 2\n0", "line 3: the placement has 1 queens, but n = 4"),
        ("--queen a1", "1 3 0 2", "line 1: the given queen at 3,0 is missing"),
        (
            "",
            r#"{"n":4,"blocked":[[1,0]],"solution":[1,3,0,2]}"#,
            "line 1: the queen at 1,0 is on a blocked square",
        ),
    ] {
        let run = run_with(&format!("check {flags}"), input);
        assert_eq!((run.status, run.out.lines().next()), (1, Some(fault)), "{run:?}");
    }
}

#[test]
fn a_file_is_checked_against_a_board_file() {
    write_file("puzzle.txt", ".*..\n....\n....\n....\n");
    write_file("answers.txt", "1 3 0 2\n2 0 3 1\n");
    assert_eq!(run("check answers.txt").result(), "valid: 2 placements\n");
    let faults = json!([{"line": 2, "cause": "the queen at 0,1 is on a blocked square"}]);
    assert_eq!(
        run("check answers.txt --board puzzle.txt --json").json(),
        json!({"valid": false, "placements": "2", "invalid": "1", "faults": faults})
    );
}

#[test]
fn only_the_first_hundred_faults_are_named() {
    let out = run_with("check", &"0 0\n".repeat(150)).out;
    assert_eq!(out.lines().nth(100), Some("invalid: 150 of 150 placements; the first 100 are above"));
}

#[test]
fn mixed_sizes_get_a_notice() {
    let run = run_with("check", "1 3 0 2\n0");
    assert!(run.status == 0 && run.err.contains("from n = 1 to 4"), "{run:?}");
}

#[test]
fn unreadable_input_is_no_verdict() {
    run("check").assert_fails(2, "no placement");
    run_with("check -", "1 3 0 2\n1 3 o 2").assert_fails(2, "line 2: \"o\" is not a whole number");
    run("check .").assert_fails(2, ".: ");
}

/// Runs the command, whose last word is a file of `tests/text/cases`.
fn run_case(arguments: &str) -> Run {
    let (command, file) = arguments.rsplit_once(' ').unwrap();
    let path = format!("{}/tests/text/cases/{file}", env!("CARGO_MANIFEST_DIR"));
    run_with(&format!("{command} -"), &std::fs::read_to_string(path).unwrap())
}

#[test]
fn files_as_people_publish_them_get_the_right_answer() {
    for (arguments, status, answer) in [
        ("count -b blank_cells.csv", 0, "8"),
        ("count -b boxed_blank_board.txt", 0, "2"),
        ("count -b underscore_board.txt", 0, "1"),
        ("count -b position.fen", 0, "1"),
        ("count --board-form pairs -b size_then_squares.txt", 0, "1"),
        ("check boxed_blank_invalid.txt", 1, "invalid: 1 of 1 placement"),
        ("check boxed_blank_valid.txt", 0, "valid: 1 placement"),
        ("check zero_one_matrix.txt", 0, "valid: 1 placement"),
        ("check --form lines zero_one_matrix.txt", 1, "invalid: 5 of 5 placements"),
        ("check coordinate_pairs.txt", 0, "valid: 2 placements"),
        ("check pandas_index.csv", 0, "valid: 2 placements"),
        ("check --one-based count_on_last_line.txt", 0, "valid: 2 placements"),
        ("check sentence_on_last_line.txt", 0, "valid: 1 placement"),
        ("check --one-based minizinc_output.txt", 0, "valid: 2 placements"),
        ("check position.fen", 0, "valid: 1 placement"),
        ("check --one-based matlab_rows.txt", 0, "valid: 2 placements"),
        ("check zero_one_flat.txt", 0, "valid: 1 placement"),
        ("check --form marks star_is_queen.txt", 0, "valid: 1 placement"),
        ("check size_then_squares.txt", 0, "valid: 1 placement"),
        ("check chess_names.txt", 0, "valid: 1 placement"),
        ("check comment_rule.txt", 0, "valid: 1 placement"),
        ("check grids_then_heading.txt", 0, "valid: 4 placements"),
        ("check --one-based prolog_toplevel.txt", 0, "valid: 4 placements"),
        ("check --one-based --form table padded_with_zero.txt", 0, "valid: 4 placements"),
        ("count --board-form marks -b x_for_queens.txt", 0, "1"),
        ("count --board-form grid -b x_for_queens.txt", 0, "3"),
    ] {
        let run = run_case(arguments);
        assert_eq!((run.status, run.out.lines().last()), (status, Some(answer)), "{arguments}: {run:?}");
    }
}

#[test]
fn a_doubtful_or_broken_file_gets_its_cause() {
    for (arguments, cause) in [
        ("check star_is_queen.txt", "set --form to marks or grid"),
        ("check cut_off_list.json", "a bracket is not closed"),
        ("count -b size_then_squares.txt", "set --board-form to pairs"),
        ("count -b mismatched_brackets.json", "line 1: expected a comma or a closing bracket"),
        ("count -b misspelt_key.json", r#"unknown key "one-based": the keys are n, queens"#),
        ("count -b misspelt_rule.json", r#"unknown key "queen": the keys"#),
        ("count -q -b puzzle_under_other_key.jsonl", r#"unknown key "puzzle""#),
        ("check -q solution_breaks_puzzle.jsonl", r#"unknown key "puzzle""#),
        ("count -q -b another_rule.json", r#"unknown key "toroidal""#),
        ("count -b x_for_queens.txt", "set --board-form to marks or grid"),
        ("check --one-based flat_pairs.txt", "line 1: \"1 2 2 4 3 6 4 1 5 3 6 5 \" looks like no"),
        ("check sat_model.txt", "set --form to lines"),
        ("check -n 20 wrapped_in_tens.txt", "it has 10 numbers, but n = 20"),
        ("check --one-based padded_with_zero.txt", "its 0 may be padding"),
        ("check --one-based answer_sets.txt", "line 2: \"queen\" is not a whole number, in \"queen(1,2) "),
        ("check emoji_grid.txt", "line 1: '⬛' is no cell"),
        ("count -b asp_blocked.lp", "line 1: \"num(1). num(2)."),
        ("check grids_side_by_side.txt", "side by side"),
        ("check --one-based angle_tuples.txt", "line 1: \"<<2\" is not a whole number"),
        ("check table_with_remarks.csv", "line 2: \"ok\" is not a whole number"),
        ("check table_nan_in_first_row.csv", "line 2: \"NaN\" is not a whole number"),
        ("count --per-row -b minus_one_for_free.txt", "line 1: expected n or a board, but found \"-1\""),
    ] {
        run_case(arguments).assert_fails(2, cause);
    }
}

#[test]
fn the_refusal_of_a_key_names_the_flag_that_ignores_it() {
    let text = r#"{"n":4,"level":"easy","seen":3,"solution":[1,3,0,2]}"#;
    for (command, answer) in [("count -b -", "1\n"), ("check", "valid: 1 placement\n")] {
        run_with(&format!("{command} --ignore-key level"), text).assert_fails(2, "\"seen\"");
        run_with(command, text).assert_fails(2, "--ignore-key");
        assert_eq!(
            run_with(&format!("{command} --ignore-key level --ignore-key seen"), text).result(),
            answer
        );
    }
}

#[test]
fn each_placement_meets_the_board_of_its_own_object() {
    let text = r#"{"n":4,"blocked":[[1,0]],"solutions":[[2,0,3,1],
                  [1,3,0,2]]} {"n":4,"blocked":[[2,0]],"solutions":[[9,9,9,9],
                  [1,3,0,2],
                  [2,0,3,1]]}"#;
    let out = "line 2: the queen at 1,0 is on a blocked square\n\
               line 2: the queen at 9,0 is off the 4 x 4 board\n\
               line 4: the queen at 2,0 is on a blocked square\n\
               invalid: 3 of 5 placements\n";
    assert_eq!(run_with("check", text).out, out);
}

#[test]
fn a_million_queens_are_checked_to_the_last() {
    let mut rows: Vec<_> =
        (1..1_000_000).step_by(2).chain((0..1_000_000).step_by(2)).map(|row| row.to_string()).collect();
    assert_eq!(run_with("check", &rows.join(" ")).result(), "valid: 1 placement\n");
    rows[999_999] = "1".into();
    let out = run_with("check", &rows.join(" ")).out;
    assert!(out.starts_with("line 1: the queens at 1,0 and 1,999999 share a row\n"), "{out}");
}
