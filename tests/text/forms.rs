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
    assert_refused(
        placements_as(Some(Form::Json), &b"1 3 0 2"[..], Notation::default()),
        "expected a JSON object",
    );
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
fn a_slip_for_a_key_is_refused_and_any_other_key_gets_a_notice() {
    let read = |key: &str| {
        let mut notices = Vec::new();
        let text = format!("{{\"n\":4,\n\"{key}\":[[1,1]]}}");
        let board =
            Reader::new().notices(&mut |notice| notices.push(notice.to_owned())).board(text.as_bytes());
        board.map(|board| (board, notices))
    };
    for key in [
        "queen",
        "qeuens",
        "blocks",
        "block",
        "exclude",
        "oneBased",
        "per-row",
        "soluton",
        "init",
        "zero_based",
        "blocked_cells",
    ] {
        assert_refused(read(key), "is it meant to be");
    }
    for key in ["name", "id", "tags", "source", "solver", "m"] {
        let notice = format!("line 2: the unknown key {key:?} is ignored");
        assert_eq!(read(key), Ok((made(4, &[], &[]), vec![notice])));
    }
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
