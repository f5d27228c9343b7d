//! What a journal survives, and what is refused.

use std::fs;

use nqueens::{Error, Options, Plan};

use crate::{FIXTURE, Folder, assert_fails, forged, ledger, record, unit_lines};

/// Neither a count nor a merge takes `bytes`, and they stay as they are.
#[track_caller]
fn assert_refused(folder: &Folder, bytes: impl AsRef<[u8]>, cause: &str) {
    let path = folder.write("bad.journal", &bytes);
    assert_fails(folder.count(10, "bad.journal"), Error::Journal, cause);
    assert_fails(ledger(std::slice::from_ref(&path)), Error::Journal, "bad.journal");
    assert_eq!(fs::read(path).unwrap(), bytes.as_ref());
}

#[test]
fn a_journal_cut_anywhere_resumes() {
    let (folder, plan) = (Folder::new(), Plan::new(10).unwrap());
    for length in 0..=FIXTURE.len() {
        let (text, rest) = FIXTURE.split_at(length);
        let is_whole = text.is_empty() || text.ends_with('\n') || rest.starts_with('\n');
        // A power cut can leave zeros where the last bytes were to be.
        for zeros in [0, if text.contains('\n') { 5000 } else { 1 }] {
            let path = folder.write("j", [text.as_bytes(), &vec![0; zeros]].concat());
            let state = plan.inspect_journal(&path, &Options::new()).unwrap();
            assert_eq!(state.torn.is_none(), is_whole && zeros == 0, "{length} {zeros}");
            assert!(state.recorded + 1 >= unit_lines(text) as u64);
            if is_whole || length % 29 == 0 {
                assert_eq!(folder.count(10, "j"), Ok(724));
                let ledger = ledger(&[path]).unwrap();
                assert_eq!((ledger.total(), ledger.notices().count()), (Some(724), 0));
                assert_eq!(unit_lines(&folder.read("j")), 10);
            }
        }
    }
}

#[test]
fn any_changed_byte_is_refused() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    for at in 0..FIXTURE.len() {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        // Bit 5 is only the letter case in a checksum.
        bytes[at] ^= 1 << random.choice([0, 3, 4, 6, 7]).unwrap();
        assert_refused(&folder, bytes, "bad.journal");
    }
}

#[test]
fn damage_is_named() {
    let folder = Folder::new();
    let lines: Vec<_> = FIXTURE.split_inclusive('\n').collect();
    let cut_in_the_middle = [lines[0], &lines[2][..30], "\n", lines[3]].concat();
    for (text, cause) in [
        (FIXTURE.replacen("subtotal=", "subtotal=1", 1), "line 3 is damaged: its checksum is wrong"),
        (cut_in_the_middle, "line 2 is damaged: it has no checksum"),
        (FIXTURE.to_owned() + "my notes", "line 14 is damaged"),
        (FIXTURE.to_owned() + &record("bonus n=10"), "line 14 is a record of an unknown kind"),
        (FIXTURE.to_owned() + &record("shard n=11 shard=0/2"), "line 14 is of n = 11"),
        (FIXTURE.to_owned() + &record("shard n=10 shard=0/2 plan=2"), "line 14 is of plan 2, not plan 1"),
        (forged(FIXTURE, "time=", "microseconds=-1 time="), "no valid `microseconds`"),
        (FIXTURE.to_owned() + "my notes" + FIXTURE, "line 14 is damaged"),
        (FIXTURE.to_owned() + &"unit ".repeat(1 << 20), "line 14 is damaged"),
        (lines[1..].concat(), "lost its first line"),
        (forged(FIXTURE, "number=9 ", "number=10 "), "has no unit 10"),
        (forged(FIXTURE, "subtotal=", "subtotal=-"), "no valid `subtotal`"),
        (forged(FIXTURE, "host=", "subtotal=1 host="), "no valid `subtotal`"),
        (forged(FIXTURE, "units=10", "units=11"), "11 units)"),
        (forged(FIXTURE, "n=10", "n=33"), "n = 33"),
        (forged(FIXTURE, "plan=1", "plan=9"), "unknown version, plan 9"),
        ("nqueens-journal format=2 and whatever follows\n".into(), "unknown version, format 2"),
        ("nqueens-journal format=2 and whatever follows".into(), "unknown version, format 2"),
        (FIXTURE.replace('\n', "\r"), "convert the line ends"),
        ("dear diary".into(), "is not a journal"),
        ("unit tests to write".into(), "is not a journal"),
        ("nqueens count 10\n".into(), "is not a journal"),
        ("\0".repeat(4096), "is not a journal"),
    ] {
        assert_refused(&folder, text, cause);
    }
}

#[test]
fn utf_16_with_its_mark_is_read_but_never_added_to() {
    let folder = Folder::new();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let marked = encoded(&format!("\u{feff}{FIXTURE}"));
        let path = [folder.write("j", &marked)];
        assert_eq!(ledger(&path).unwrap().total(), Some(724));
        assert_fails(folder.count(10, "j"), Error::Journal, "iconv -f UTF-16");
        assert_eq!(fs::read(&path[0]).unwrap(), marked);
        assert_refused(&folder, encoded(FIXTURE), "is not a journal");
    }
}

#[test]
fn a_journal_of_another_n_is_left_as_it_is_even_if_torn() {
    let (folder, torn) = (Folder::new(), &FIXTURE[..FIXTURE.len() - 20]);
    folder.write("j", torn);
    assert_fails(
        folder.count(11, "j"),
        Error::Journal,
        "is a journal of n = 10 (plan 1, 10 units), not of n = 11",
    );
    assert_eq!(folder.read("j"), torn);
}

#[test]
fn what_editors_and_transfers_do_is_harmless() {
    let folder = Folder::new();
    let start: String = FIXTURE.split_inclusive('\n').take(6).collect();
    for text in [
        start.replace('\n', "\r\n"),
        start.replace('\n', "\r\r\n"),
        start.replace('\n', "\r\n").trim_end_matches('\n').into(),
        start.replace('\n', " \n\n"),
        format!("\u{feff}{start}"),
        start.repeat(2),
        forged(&start, " n=10", " n=10 later=field"),
    ] {
        let path = folder.write("j", &text);
        assert_eq!(ledger(std::slice::from_ref(&path)).unwrap().recorded(), 4);
        assert_eq!(folder.count(10, "j"), Ok(724));
        assert!(folder.read("j").starts_with(&text));
        assert_eq!(ledger(&[path]).unwrap().total(), Some(724));
    }
}

#[test]
fn a_journal_cut_anywhere_and_another_can_be_joined_with_cat() {
    let folder = Folder::new();
    let other = &FIXTURE[..FIXTURE.find("unit n=10 number=3").unwrap()];
    for length in 0..=FIXTURE.len() {
        let (text, rest) = FIXTURE.split_at(length);
        let is_whole = text.is_empty() || text.ends_with('\n') || rest.starts_with('\n');
        let whole_units =
            unit_lines(text) - usize::from(!is_whole && text.lines().last().unwrap().starts_with("unit "));
        for (second, has_unit) in [(other, true), (&format!("\u{feff}{other}"), true), (&other[..70], false)]
        {
            let joined = ledger(&[folder.write("j", [text, second].concat())]).unwrap();
            assert_eq!(joined.recorded(), whole_units.max(has_unit.into()) as u64, "{length}");
            assert_eq!(joined.notices().count(), usize::from(!is_whole) + usize::from(!has_unit), "{length}");
        }
        if length % 61 == 0 {
            folder.write("j", [text, &FIXTURE[..40]].concat());
            assert_eq!(folder.count(10, "j"), Ok(724), "{length}");
            assert_eq!(ledger(&[folder.path("j")]).unwrap().total(), Some(724));
        }
    }
}
