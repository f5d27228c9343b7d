use std::io::{self, Read};

use fastrand::Rng;
use nqueens::text::{Form, Format, Notation, Reader, Writer, json_object, read_board};
use nqueens::{Board, Diagonal, Square};

use crate::spellings::{self, Spelling};
use crate::{board, made, placements, placements_as};

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.usize(1..8).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// The text as some editor saves it.
fn saved(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = if rng.bool() { text.trim_end() } else { text };
    let text = text.replace('\n', pick(rng, &["\n", "\r\n", "\r", "\n\n", " \t\n"]));
    let text = pick(rng, &["", "\n", "Mon problème 👑\n"]).to_owned() + &text;
    let marked = format!("\u{feff}{text}");
    match rng.u8(..4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

fn notation(rng: &mut Rng) -> Notation {
    Notation::default().one_based(rng.bool()).per_row(rng.bool())
}

/// A random board, with its text as a grid, a CSPLib file or JSON.
fn board_file(rng: &mut Rng) -> (Board, String) {
    let n = rng.u32(1..14);
    let cells: Vec<_> =
        (0..n * n).map(|_| pick(rng, &[".", ".", ".", ".", ".", "Q", "q", "*", "#", "x", "X"])).collect();
    let squares = |marks: &str| -> Vec<_> {
        (0..n * n).filter(|&at| marks.contains(cells[at as usize])).map(|at| (at / n, at % n)).collect()
    };
    let mut board = made(n, &squares("Qq"), &squares("*#xX"));
    // A grid with no free square is in doubt.
    if rng.bool() && cells.contains(&".") {
        let between = pick(rng, &["", " ", "\t", ",", "; "]);
        let rows: String = cells.chunks(n as usize).map(|row| row.join(between) + "\n").collect();
        return (board, if rng.bool() { format!("{n}\n{rows}") } else { rows });
    }
    let diagonals: Vec<_> =
        (0..rng.u32(..4)).map(|_| [rng.i64(..).rem_euclid(2 * i64::from(n) - 1), rng.i64(0..2)]).collect();
    for &[value, direction] in &diagonals {
        let shifted = Diagonal::Difference(value - i64::from(n - 1));
        board.exclude(if direction == 1 { Diagonal::Sum(value) } else { shifted }).unwrap();
    }
    let pairs = |squares: &[Square], first| -> Vec<_> {
        squares.iter().map(|at| [at.row + first, at.column + first]).collect()
    };
    let (init, blocks) = (pairs(board.queens(), 0), pairs(board.blocked(), 1));
    let text = match rng.u8(..3) {
        0 => format!(
            "letting n = {n}\nletting init = {init:?}\nletting blocks = {blocks:?}\ndiags = {diagonals:?}\n"
        ),
        1 => format!("n = {n}\ndiags = {diagonals:#?}\ninit = {init:#?}\nblocks = {blocks:#?}\n")
            .to_uppercase(),
        _ => {
            let notation = notation(rng);
            let object = serde_json::Value::from(json_object(&board, notation));
            if rng.bool() { format!("{object}\n") } else { format!("{object:#}\n") }
        }
    };
    (board, text)
}

/// Random permutations, with their text in some format.
fn solution_file(rng: &mut Rng, n: u32) -> (Vec<Vec<u32>>, Notation, String) {
    let formats = [Format::Lines, Format::Json, Format::JsonSingle, Format::Svg, Format::Grid];
    let (format, notation) = (formats[rng.usize(..if n > 200 { 4 } else { 5 })], notation(rng));
    let mut all =
        vec![(0..n).collect::<Vec<_>>(); if format == Format::JsonSingle { 1 } else { rng.usize(1..5) }];
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, &made(n, &[], &[(0, n - 1)]), format, notation).unwrap();
    for rows in &mut all {
        rng.shuffle(rows);
        writer.write(rows).unwrap();
    }
    writer.finish(true).unwrap();
    (all, notation, String::from_utf8(text).unwrap())
}

#[test]
fn a_board_reads_the_same_however_it_is_saved() {
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let (expected, text) = board_file(&mut rng);
        let bytes = saved(&text, &mut rng);
        assert_eq!(read_board(Trickle(&bytes, rng), None), Ok(expected), "seed {seed}: {text}");
    }
}

#[test]
fn written_solutions_read_back_however_they_are_saved() {
    let large = [99, 100, 101, 1000, 4095, 4096, 4097, 10_000, 30_000];
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let n = large.get(seed as usize / 4).copied().unwrap_or_else(|| rng.u32(1..20));
        // Lines of two numbers may be pairs, but n = 2 has no solution to write.
        let n = if n == 2 { 4 } else { n };
        let (expected, notation, text) = solution_file(&mut rng, n);
        let bytes = saved(&text, &mut rng);
        let read = if n < 20 {
            placements(Trickle(&bytes, rng), notation)
        } else {
            placements(&bytes[..], notation)
        };
        let read = read.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(read.into_iter().map(|(_, rows)| rows.unwrap()).eq(expected), "seed {seed}");
    }
}

#[test]
fn boards_read_back_from_every_form() {
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let (expected, Spelling { form, text, is_plain }) = spellings::board(&mut rng);
        let bytes = saved(&text, &mut rng);
        let stated = Reader::new().form(Some(form)).board(Trickle(&bytes, rng));
        assert_eq!(stated.as_ref(), Ok(&expected), "seed {seed}, stated:\n{text}");
        match board(&bytes) {
            Err(error) if !is_plain => {
                assert!(error.to_string().contains(form.name()), "seed {seed}: {error}")
            }
            read => assert_eq!(read, Ok(expected), "seed {seed}:\n{text}"),
        }
    }
}

#[test]
fn placements_read_back_from_every_form() {
    let mut unseen: Vec<_> = Form::ALL.iter().filter(|&&form| form != Form::Csplib).collect();
    for seed in 0..6000 {
        let mut rng = Rng::with_seed(seed);
        let notation = Notation::default().one_based(rng.bool());
        let (expected, Spelling { form, text, is_plain }) = spellings::placements(&mut rng, notation);
        unseen.retain(|&&other| other != form);
        let text = text + pick(&mut rng, &["", "", "92\n", "Solutions found: 92\n"]);
        let bytes = saved(&text, &mut rng);
        for stated in [Some(form), None] {
            match placements_as(stated, &bytes[..], notation) {
                Ok(read) => {
                    let rows: Vec<_> = read.into_iter().map(|(_, rows)| rows.ok()).collect();
                    assert!(
                        rows.iter().map(Option::as_ref).eq(expected.iter().map(Some)),
                        "seed {seed}, {stated:?}: {rows:?}\n{text}"
                    );
                }
                Err(error) => {
                    let is_named = stated.is_none() && !is_plain && error.to_string().contains(form.name());
                    assert!(is_named, "seed {seed}, {stated:?}: {error}\n{text}");
                }
            }
        }
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn damaged_text_gives_a_result_or_names_its_line() {
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let mut bytes =
            if rng.bool() { board_file(&mut rng).1 } else { solution_file(&mut rng, 5).2 }.into_bytes();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..=bytes.len());
            let end = (at + rng.usize(..3)).min(bytes.len());
            let slip = pick(
                &mut rng,
                &["", "\n", "[", "]", "{", "\"", ",", "-", "9999999999", "Q", "word", "é", "$"],
            );
            bytes.splice(at..end, slip.bytes());
        }
        for error in
            [board(&bytes).err(), placements(&bytes[..], notation(&mut rng)).err()].into_iter().flatten()
        {
            let message = error.to_string();
            assert!(message.starts_with("line ") || message.contains("is empty"), "seed {seed}: {message}");
        }
    }
}
