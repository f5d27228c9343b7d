//! Journals that another program changes under a running count.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use nqueens::{Board, Error, Plan, Result};

use crate::common::known_total;
use crate::{FIXTURE, Folder, assert_fails, forged, ledger, unit_lines};

/// Counts n = 13 on a journal with some units, and has `disturb` change it as the count resumes.
/// Returns the result and the notices.
fn count_disturbed(folder: &Folder, disturb: fn(&Path, String)) -> (Result<u128>, String) {
    Plan::new(13).unwrap().count(0..5, &folder.options("j")).unwrap();
    let (path, notices) = (folder.path("j"), Arc::new(Mutex::new(String::new())));
    let seen = Arc::clone(&notices);
    let options = folder.options("j").notices(move |notice| {
        seen.lock().unwrap().push_str(notice);
        if notice.contains("resuming") {
            disturb(&path, fs::read_to_string(&path).unwrap());
        }
    });
    let result = nqueens::count(&Board::new(13).unwrap(), &options);
    (result, notices.lock().unwrap().clone())
}

fn replace(path: &Path, text: String) {
    fs::write(path.with_extension("new"), text).unwrap();
    fs::rename(path.with_extension("new"), path).unwrap();
}

#[test]
fn a_journal_that_is_replaced_emptied_or_removed_gets_every_record_back() {
    let disturbances: [fn(&Path, String); 6] = [
        replace,
        |path, text| replace(path, text.replace('\n', "\r\n")),
        |path, _| fs::write(path, "").unwrap(),
        |path, text| fs::write(path, &text[..text.len() / 2]).unwrap(),
        |path, _| fs::remove_file(path).unwrap(),
        // The same file, at the same length.
        |path, text| {
            let line = text.lines().nth(2).unwrap();
            fs::write(path, text.replace(line, &" ".repeat(line.len()))).unwrap();
        },
    ];
    for disturb in disturbances {
        let folder = Folder::new();
        let (total, notices) = count_disturbed(&folder, disturb);
        assert_eq!(total, Ok(known_total(13)));
        assert!(notices.contains("was changed during the count"), "{notices}");
        assert_eq!(ledger(&[folder.path("j")]).unwrap().total(), Some(known_total(13)));
        assert_eq!(unit_lines(&folder.read("j")) as u64, Plan::new(13).unwrap().units());
    }
}

#[test]
fn a_file_that_cannot_take_the_records_is_left_alone_and_they_are_saved_beside_it() {
    let disturbances: [fn(&Path, String); 2] = [
        |path, _| fs::write(path, "dear diary\n").unwrap(),
        |path, text| replace(path, forged(&text, "subtotal=", "subtotal=1")),
    ];
    for disturb in disturbances {
        let folder = Folder::new();
        assert_fails(count_disturbed(&folder, disturb).0, Error::Journal, "j.rescued");
        assert!(unit_lines(&folder.read("j")) <= 5);
        assert!(ledger(&[folder.path("j.rescued")]).unwrap().recorded() > 5);
        assert_eq!(folder.count(13, "j.rescued"), Ok(known_total(13)));
    }
}

#[test]
fn the_rescued_records_of_another_count_are_left_alone() {
    let folder = Folder::new();
    folder.write("j.rescued", FIXTURE);
    let (result, _) = count_disturbed(&folder, |path, _| replace(path, FIXTURE.into()));
    assert_fails(result, Error::Journal, "j.rescued.2");
    assert_eq!([folder.read("j"), folder.read("j.rescued")], [FIXTURE; 2]);
    assert!(ledger(&[folder.path("j.rescued.2")]).unwrap().recorded() > 5);
}

#[test]
fn the_records_of_a_deleted_folder_are_saved_in_the_one_above() {
    let above = Folder::new();
    let folder = Folder(tempfile::tempdir_in(above.path("")).unwrap());
    let (result, _) = count_disturbed(&folder, |path, _| fs::remove_dir_all(path.parent().unwrap()).unwrap());
    assert_fails(result, Error::Journal, &format!("saved in {}", above.path("j.rescued").display()));
    assert!(ledger(&[above.path("j.rescued")]).unwrap().recorded() > 5);
    assert_eq!(above.count(13, "j.rescued"), Ok(known_total(13)));
}
