//! Files that have two readings, and what a reader tells its user.

use nqueens::text::{Form, Notation, Reader, read_rows};

use crate::{assert_refused, board, made, placements, placements_as};

#[test]
fn a_file_with_two_readings_needs_its_form() {
    for (text, readings) in [
        ("0,1,2,3\n1,3,0,2", [(Form::Table, 1), (Form::Lines, 2)]),
        ("0 1 3 0 2\n1 2 0 3 1", [(Form::Table, 2), (Form::Lines, 2)]),
        ("0 0\n1 2\n2 1", [(Form::Pairs, 1), (Form::Lines, 3)]),
        ("0 1\n1 0", [(Form::Matrix, 1), (Form::Lines, 2)]),
        ("1 1 0 0 0 0 0 0 0", [(Form::Flat, 1), (Form::Lines, 1)]),
        (".*\n*.", [(Form::Marks, 1), (Form::Grid, 1)]),
    ] {
        let read = |form| placements_as(form, text.as_bytes(), Notation::default());
        let [(first, _), (second, _)] = readings;
        assert_refused(read(None), &format!("set the form to {first} or {second}"));
        assert_ne!(read(Some(first)), read(Some(second)), "{text}");
        for (form, count) in readings {
            assert_eq!(read(Some(form)).map(|all| all.len()), Ok(count), "{text} as {form}");
        }
    }
}

#[test]
fn a_file_has_one_form() {
    for text in ["1 3 0 2\n..Q.\nQ...\n...Q\n.Q..", "2Q1/Q3/3Q/1Q2\n1 3 0 2", "a3 b1 c4 d2\n1 3 0 2"] {
        assert_refused(placements(text.as_bytes(), Notation::default()), "line 2: expected");
    }
    assert_refused(placements_as(Some(Form::Json), &b"1 3 0 2"[..], Notation::default()), "expected JSON");
}

#[test]
fn an_empty_board_reads_in_every_kind_of_grid() {
    for text in [
        ",,\n,,\n,,",
        "\t\t\n\t\t\n\t\t\n",
        "| | | |\n| | | |\n| | | |",
        "___\n___\n___",
        "0 0 0\n0 0 0\n0 0 0",
        "3/3/3",
        ",0,1,2\n0,,,\n1,,,\n2,,,",
    ] {
        assert_eq!(board(text), Ok(made(3, &[], &[])), "{text}");
    }
    assert_eq!(board("\t\t\n\t\t\n\t\tQ"), Ok(made(3, &[(2, 2)], &[])));
}

#[test]
fn an_unknown_key_is_refused_whatever_its_value_unless_it_is_named() {
    for key in ["puzzle", "queen", "one-based", "Blocked_Cells", "größe", &"long".repeat(30)] {
        for value in ["true", "null", "0", "\"Q...\"", "[[1,1]]", "{\"a\": [1e3, {}]}"] {
            let text = format!("{{\"n\":4,\n\"{key}\":{value},\"solution\":[1,3,0,2]}}");
            let refusal = format!("line 2: unknown key {:?}", key.to_lowercase());
            assert_refused(Reader::new().notices(&mut |_| {}).board(text.as_bytes()), &refusal);
            assert_refused(placements(text.as_bytes(), Notation::default()), &refusal);
            let read = Reader::new().ignore_keys([key]).board(text.as_bytes());
            assert_eq!(read, Ok(made(4, &[(1, 0), (3, 1), (0, 2), (2, 3)], &[])));
        }
    }
}

#[test]
fn descriptive_keys_and_those_that_are_named_are_passed_over() {
    let text = r#"{"id":7,"name":"a \"b\" “c”","comment":null,"tags":["x",{"y":-1.5}],"n":4,"count":"2"}"#;
    assert_eq!(board(text), Ok(made(4, &[], &[])));
    let text = r#"{"n":4,"solution":[1,3,0,2],"gr\u00f6\u00dfe":4}"#;
    assert_eq!(
        Reader::new().ignore_keys(["solution", "größe"]).board(text.as_bytes()),
        Ok(made(4, &[], &[]))
    );
}

#[test]
fn a_board_whose_marks_may_not_be_blocked_squares_needs_its_form() {
    for (text, doubt, blocked) in [
        (".x..\n...x\nx...\n..x.", "set the form to marks or grid", 4),
        ("xQxx\nxxxx\nxxxx\nxxxx", "no free square", 15),
        ("##\n##", "no free square", 4),
    ] {
        assert_refused(board(text), doubt);
        let stated = Reader::new().form(Some(Form::Grid)).board(text.as_bytes());
        assert_eq!(stated.map(|board| board.blocked().len()), Ok(blocked));
    }
    // One mark in each row and column, but no solution.
    assert_eq!(board("x...\n.x..\n..x.\n...x"), Ok(made(4, &[], &[(0, 0), (1, 1), (2, 2), (3, 3)])));
}

#[test]
fn a_placement_is_a_board_in_the_form_that_the_refusal_names() {
    for (text, form) in [
        ("1 3 0 2", Form::Lines),
        (",0,1,2,3\n0,1,3,0,2", Form::Table),
        ("q1,q2,q3,q4\n1,3,0,2", Form::Table),
        ("run,first,second,third,fourth\n1,1,3,0,2", Form::Table),
        ("row,column\n1,0\n3,1\n0,2\n2,3", Form::Pairs),
        ("a3 b1 c4 d2", Form::Chess),
    ] {
        assert_refused(board(text), &format!("set the form to {form} "));
        let stated = Reader::new().form(Some(form)).board(text.as_bytes());
        assert_eq!(stated, Ok(made(4, &[(1, 0), (3, 1), (0, 2), (2, 3)], &[])), "{text}");
    }
}

#[test]
fn numbers_that_are_no_rows_get_no_verdict_unless_the_form_is_stated() {
    let long_model: Vec<_> = (1..40_000).map(|literal| (-literal).to_string()).collect();
    for (text, cause) in [
        ("0 1 1 3 2 0 3 2", "line 1: \"0 1 1 3 2 0 3 2\" looks like no placement"),
        ("1 7 8 14", "3 of its 4 numbers are off the board"),
        ("1 3 5 7 9 11 13 15 2 0\n6 8 10 12 14 4", "3 of its 10 numbers are off the board"),
        (&long_model.join(" "), "line 1: \"-1 -2 -3"),
        ("1 2 1 1 1 1 1 2 2 1 1 1 1 1 2 1", "keep to half of the board"),
        ("1 2 1 1\n1 1 1 2\n2 1 1 1\n1 1 2 1", "line 1: 2 is neither 0"),
        ("-1 1 -1 -1\n-1 -1 -1 1\n1 -1 -1 -1\n-1 -1 1 -1", "line 1: -1 is neither 0"),
        ("1 0 1 1\n1 1 1 0\n0 1 1 1\n1 1 0 1", "may be no queens"),
    ] {
        let read = |form| placements_as(form, text.as_bytes(), Notation::default());
        assert_refused(read(None), cause);
        assert_refused(read(None), "set the form");
        assert!(read(Some(Form::Lines)).is_ok(), "{text}");
    }
}

#[test]
fn random_rows_are_placements_however_they_clash() {
    for seed in 0..2000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let n = rng.u32(6..30);
        let rows: Vec<_> = (0..n).map(|_| rng.u32(..n)).collect();
        let read = placements(format!("{rows:?}").as_bytes(), Notation::default());
        assert_eq!(read, Ok(vec![(1, Ok(rows))]), "seed {seed}");
    }
}

#[test]
fn many_boards_come_in_order_up_to_the_first_bad_one() {
    let expected = [made(2, &[(0, 0)], &[]), made(3, &[], &[(1, 1)])];
    for (text, lines, cause) in [
        ("Q.\n..\n\nSecond\n...\n.*.\n...\n\n.?.", [1, 5], "line 9: '?' is no cell"),
        ("Q.\n..\n\n...\n.*.\n...\n\nooo\nooo\nooo\n\n..\n..", [1, 4], "line 8: 'o' is no cell"),
        (
            "{n:2,queens:[[0,0]]}\n{n:3,blocked:[[1,1]]}\nOut of memory",
            [1, 2],
            "line 3: \"Out of memory\" is no",
        ),
        ("Q1/2\n3/1*1/3\n2/3", [1, 2], "line 3: this row has 3 cells"),
        (
            "{n:2,queens:[[0,0]]}\n{n:3,blocked:[[1,1]]}\nKilled\n{n:4}",
            [1, 2],
            "line 3: \"Killed\" is no board",
        ),
        (
            "[\n{n:2,queens:[[0,0]]},\n{n:3,\nblocked:[[1,1]]},\n{}]",
            [2, 3],
            "line 5: the board does not give n",
        ),
        ("{n:2,queens:[[0,0]]}{n:3,blocked:[[1,1]]}\n\0", [1, 1], "line 2: a NUL byte"),
    ] {
        let mut read = Vec::new();
        let end = Reader::new().boards(text.as_bytes(), |line, board| {
            read.push((line, board));
            Ok(())
        });
        assert_refused(end, cause);
        assert_eq!(read, lines.into_iter().zip(expected.clone()).collect::<Vec<_>>(), "{text}");
    }
    assert_refused(Reader::new().boards(&b"n\":4}\n{\"n\":4}"[..], |_, _| Ok(())), "line 1: expected");
}

#[test]
fn a_total_that_differs_gets_a_notice() {
    for (text, expected) in [("1 3 0 2\n2", 1), ("1 3 0 2\n2 0 3 1\n2", 0)] {
        let mut notices = 0;
        Reader::new().notices(&mut |_| notices += 1).placements(text.as_bytes(), |_| Ok(())).unwrap();
        assert_eq!(notices, expected, "{text}");
    }
}

#[test]
fn strings_are_the_rows_of_a_grid() {
    assert_eq!(read_rows(&[".Q", "*."]), Ok(made(2, &[(0, 1)], &[(1, 0)])));
    assert_eq!(read_rows(&[""; 0]), Ok(made(0, &[], &[])));
    assert_refused(read_rows(&["hello", "Q"]), "the 2 strings make 1 rows");
    assert_refused(read_rows(&["..", "."]), "line 2: this row has 1 cells");
}
