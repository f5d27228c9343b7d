use std::io::{self, Read};

use nqueens::text::{MAX_BYTES, MAX_GRID_SIZE, Notation, read_board, read_solutions, svg};

use crate::{assert_refused, board, made, placements};

#[test]
fn endless_input_is_refused() {
    for (start, filler, message) in [
        ("", b'\n', "past the limit of 64 MiB"),
        ("", b'.', "past the limit of 128 KiB"),
        ("{\"n\":4,\"count\":", b'[', "at most 64 deep"),
        ("", 0, "a NUL byte"),
        ("{\"count\":", b'7', "past the limit of 64 MiB"),
        ("{\"n\":4,\"note\":\"", b'a', "past the limit of 64 MiB"),
    ] {
        let endless = || start.as_bytes().chain(io::repeat(filler));
        assert_refused(read_board(endless(), None), message);
        assert_refused(placements(endless(), Notation::default()), message);
    }
}

#[test]
fn a_solution_file_may_be_longer_than_the_limit() {
    let line = format!("1 3 0 2{}\n", " ".repeat(1 << 20));
    let (lines, mut count) = (2 + (MAX_BYTES >> 20) as usize, 0);
    read_solutions(line.repeat(lines).as_bytes(), Notation::default(), |_| {
        count += 1;
        Ok(())
    })
    .unwrap();
    assert_eq!(count, lines);
}

#[test]
fn a_key_that_would_change_solutions_already_handed_over_is_refused() {
    let text = format!(r#"{{"n":4,"solutions":[{}],"one_based":true}}"#, "[1,3,0,2],".repeat(300_000));
    assert_refused(placements(text.as_bytes(), Notation::default()), "\"one_based\" must come before");
}

#[test]
fn grids_and_pictures_have_limits() {
    assert_refused(board(".".repeat(MAX_GRID_SIZE as usize + 1)), "at most 4096 columns");
    assert_refused(svg(&made(1_000_001, &[], &[]), &[[0; 0]; 0]), "at most 1000000 queens");
}
