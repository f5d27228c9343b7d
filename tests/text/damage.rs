//! A damaged file reads as it did before, or is refused. A slip that makes another good file, such as
//! one digit for another, is past any reader, so none is made here.

use fastrand::Rng;
use nqueens::text::{Form, Notation};

use crate::spellings::{self, Spelling};
use crate::{board, placements};

fn damaged(Spelling { form, text, .. }: &Spelling, is_board: bool, rng: &mut Rng) -> String {
    let mut text = text.clone();
    let places =
        |marks: &str| text.match_indices(|mark| marks.contains(mark)).map(|(at, _)| at).collect::<Vec<_>>();
    let (brackets, cells) = (places("[](){}"), places(".Q*_"));
    let is_drawn = matches!(form, Form::Grid | Form::Marks | Form::Matrix) && !text.starts_with([',', '[']);
    match rng.u8(..6) {
        0 if !brackets.is_empty() => drop(text.remove(rng.choice(brackets).unwrap())),
        1 if !brackets.is_empty() => {
            let at = rng.choice(brackets).unwrap();
            text.replace_range(at..=at, rng.choice(["[", "]", "(", ")", "{", "}"]).unwrap());
        }
        // Cut off, where brackets hold all of it.
        2 if *form == Form::Json || text.starts_with('[') && text.lines().count() == 1 => {
            text.truncate(rng.usize(1..text.len()))
        }
        3 if is_drawn && !cells.is_empty() => {
            let at = rng.choice(cells).unwrap();
            text.insert(at, text.as_bytes()[at].into());
        }
        // A line lost or doubled.
        4 if is_drawn && (is_board || text.lines().count() < 8) => {
            let mut lines: Vec<_> = text.lines().collect();
            let at = rng.usize(..lines.len());
            if rng.bool() {
                lines.insert(at, lines[at])
            } else {
                _ = lines.remove(at)
            }
            text = lines.join("\n");
        }
        _ => text
            .insert_str(rng.usize(..text.len()), rng.choice(["?", "@", "!", "[", "]", "é", "\0"]).unwrap()),
    }
    text
}

#[test]
fn a_damaged_board_is_the_same_or_refused() {
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let (expected, spelling) = spellings::board(&mut rng);
        let text = damaged(&spelling, true, &mut rng);
        if let Ok(read) = board(&text) {
            assert_eq!(read, expected, "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn damaged_placements_are_the_same_or_refused() {
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let notation = Notation::default().one_based(rng.bool());
        let (expected, spelling) = spellings::placements(&mut rng, notation);
        let text = damaged(&spelling, false, &mut rng);
        // A file with no placement is no verdict either.
        if let Some(read) = placements(text.as_bytes(), notation).ok().filter(|read| !read.is_empty()) {
            let rows: Vec<_> = read.into_iter().map(|(_, rows)| rows.ok()).collect();
            assert_eq!(rows, expected.into_iter().map(Some).collect::<Vec<_>>(), "seed {seed}:\n{text}");
        }
    }
}
