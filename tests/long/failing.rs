//! Counts whose system calls fail, as those on a network file system can. `strace` makes them fail.

use crate::command::Run;
use crate::common::skip;
use crate::{Folder, ledger, unit_lines};

/// Counts n = 14 into the journal `j`, with this fault in the calls on that file. `None` if it cannot be made.
fn count_with(folder: &Folder, fault: &str, flags: &str) -> Option<Run> {
    if folder.shell("strace -o /dev/null true").status != Some(0) {
        skip("strace is not installed, or may not trace");
        return None;
    }
    let strace = format!("strace -f -o trace -P \"$PWD/j\" -e inject={fault}");
    let run = folder.shell(&format!("{strace} nqueens count 14 -j1 --checkpoint \"$PWD/j\" {flags}"));
    assert!(folder.read("trace").contains("INJECTED"), "{fault}: {run:?}");
    Some(run)
}

#[test]
fn a_count_outlasts_a_failure_that_passes_and_names_it() {
    for (fault, cause) in [
        ("write:error=EIO:when=5", "cannot write"),
        ("write:error=EIO:when=5..6", "cannot write"),
        ("fdatasync:error=EIO:when=2", "cannot sync"),
        ("statx:error=ESTALE:when=9", "cannot examine"),
    ] {
        let folder = Folder::new();
        let Some(run) = count_with(&folder, fault, "") else { return };
        run.assert_total(14);
        assert!(run.err.contains(cause) && run.err.contains("holds all the records again"), "{run:?}");
        assert!(!run.err.contains("changed"), "{run:?}");
        let ledger = ledger(&[folder.path("j")]).unwrap();
        assert_eq!(
            (ledger.total(), ledger.recorded()),
            (Some(365_596), unit_lines(&folder.read("j")) as u64)
        );
    }
}

#[test]
fn a_failure_that_stays_is_named_and_the_records_are_saved() {
    for (fault, flags, cause) in [
        ("fdatasync:error=EIO:when=2+", "--time-limit 2", "j: Input/output error"),
        ("write:error=ENOSPC:when=9+", "", "j: No space left"),
    ] {
        let folder = Folder::new();
        let Some(run) = count_with(&folder, fault, flags) else { return };
        run.assert_ends(2, cause);
        assert!(run.err.contains("j.rescued") && !run.err.contains("changed"), "{run:?}");
        assert!(ledger(&[folder.path("j.rescued")]).unwrap().recorded() >= 8);
        folder.run("count 14 --checkpoint j.rescued").assert_total(14);
    }
}
