//! Which plan a count follows, and journals of both plans together.

use nqueens::long::{Ledger, Shard};
use nqueens::{Board, Error, JoinKind, Options, Plan};

use crate::common::known_total;
use crate::{Folder, assert_fails, ledger, made_up};

fn second(n: u32) -> Plan {
    Plan::with_version(n, 2).unwrap()
}

#[test]
fn a_new_journal_takes_the_fastest_plan_unless_asked_and_then_keeps_its_plan() {
    let (folder, board) = (Folder::new(), Board::new(14).unwrap());
    let version = |name| ledger(&[folder.path(name)]).unwrap().plan().version();
    assert_eq!((folder.count(14, "new"), version("new")), (Ok(known_total(14)), 2));
    assert_eq!(Plan::for_options(14, &folder.options("1")).unwrap().version(), 1);
    assert_eq!(nqueens::count(&board, &folder.options("1").plan(1)), Ok(known_total(14)));
    assert_eq!((folder.count(14, "1"), version("1")), (Ok(known_total(14)), 1));
    second(14).count_shard(Shard::new(0, 2).unwrap(), &folder.options("2")).unwrap();
    assert_eq!(Plan::for_options(14, &folder.options("2")).unwrap().version(), 2);
    assert_eq!((folder.count(14, "2"), version("2")), (Ok(known_total(14)), 2));

    let before = folder.read("1");
    assert_fails(
        nqueens::count(&board, &folder.options("1").plan(2)),
        Error::Journal,
        "follows plan 1, not plan 2",
    );
    assert_fails(second(14).count(0..1, &folder.options("1")), Error::Journal, "(plan 1, ");
    assert_fails(second(14).count(0..1, &Options::new().plan(1)), Error::InvalidArgument, "ask for plan 1");
    assert_eq!(folder.read("1"), before);
}

#[test]
fn records_name_the_join_that_was_forced_and_a_merge_compares_both() {
    let (folder, plan) = (Folder::new(), second(14));
    let paths = [(JoinKind::Lists, "lists"), (JoinKind::Tables, "tables")].map(|(join, name)| {
        assert_eq!(plan.count(0..plan.units(), &folder.options(name).join(join)), Ok(known_total(14)));
        // A unit that needs no join names none.
        let journal = folder.read(name);
        for line in journal.lines().filter(|line| line.starts_with("unit ")) {
            let needs_none = line.contains(" subtotal=0 ") && !line.contains(" join=");
            assert!(line.contains(&format!(" join={name} ")) || needs_none, "{line}");
        }
        folder.path(name)
    });
    let both = ledger(&paths).unwrap();
    let joins: Vec<_> = both.sources().iter().filter_map(|(source, _)| source.join.clone()).collect();
    assert_eq!(joins, ["lists", "tables"]);
    assert_eq!(both.total(), Some(known_total(14)));
}

#[test]
fn units_of_two_plans_are_never_mixed() {
    let (folder, options) = (Folder::new(), Options::new());
    second(14).count_shard(Shard::new(1, 2).unwrap(), &folder.options("2")).unwrap();
    let paths = [folder.shard(14, 0, 2), folder.path("2")];
    assert_fails(ledger(&paths), Error::Journal, "never mix");
    assert_eq!(Ledger::read(&paths, &Options::new().plan(2)).unwrap().plan().version(), 2);
    assert_eq!(Ledger::merge(&Ledger::read_by_plan(&paths, &options).unwrap(), &options), Ok(None));
    let joined = folder.write("joined", folder.read("0-of-2.journal") + &folder.read("2"));
    assert_fails(ledger(&[joined]), Error::Journal, "is of plan 2, not plan 1");
}

#[test]
#[cfg(all(feature = "cli", unix))]
fn the_command_names_each_plan_and_compares_their_totals() {
    let folder = Folder::new();
    let run = folder.run("count 16 --plan 2 --shard 0/2 --checkpoint 0.journal");
    assert!(run.out.starts_with("shard 0/2 of n = 16 by plan 2 is done"), "{run:?}");
    assert_eq!(folder.run("count 16 --shard 0/2 --checkpoint 0.journal --json").json()["plan"], 2);
    let rerun = "nqueens count 16 --plan 2 --shard 1/2 --checkpoint 1.journal";
    folder.run("merge 0.journal").assert_ends(3, rerun);
    folder.shell(rerun);

    folder.run("count 16 --shard 0/2 --checkpoint old");
    let run = folder.run("merge 0.journal old 1.journal");
    run.assert_total(16);
    assert!(
        run.err.contains("never mixed: plan 1 lacks") && run.err.contains("no totals were compared"),
        "{run:?}"
    );
    let run = folder.run("status 0.journal old");
    assert!(
        run.out.contains("plan 1\n") && run.out.contains("plan 2\n") && run.err.contains("never mixed"),
        "{run:?}"
    );
    folder.run("verify 0.journal old").assert_ends(2, "give --plan");
    assert_eq!(folder.run("verify 0.journal old --plan 1 --sample 1").status, Some(0));

    folder.run("count 16 --checkpoint old").assert_total(16);
    let run = folder.run("merge 0.journal old 1.journal --json");
    assert!(run.json()["plans"] == serde_json::json!([1, 2]) && run.err.contains("totals agree"), "{run:?}");
    let plan = second(16);
    folder.write("zeros", made_up(&plan, 0..plan.units(), |_| "subtotal=0 time=0".into()));
    folder.run("merge old zeros").assert_ends(1, "plan 1 gives 14772512, but plan 2 gives 0");
}

#[test]
#[cfg(feature = "cli")]
fn a_slow_plan_that_nobody_asked_for_gets_a_notice() {
    let folder = Folder::new();
    for (arguments, is_noticed) in
        [("22", true), ("22 --plan 1", false), ("22 --plan 2", false), ("23", true), ("20", false)]
    {
        // This shard has no unit.
        let run = folder.run(&format!("count {arguments} --shard 999999/1000000"));
        assert_eq!((run.status, run.err.contains("--plan 2 is faster")), (Some(0), is_noticed), "{run:?}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_whole_count_gets_that_notice_only_if_its_journal_holds_it_to_the_slow_plan() {
    let folder = Folder::new();
    folder.write("old", made_up(&Plan::new(23).unwrap(), [], |_| String::new()));
    for (journal, is_noticed) in [("old", true), ("new", false)] {
        let run = folder.run(&format!("count 23 --checkpoint {journal} --time-limit 200ms"));
        assert_eq!((run.status, run.err.contains("--plan 2 is faster")), (Some(3), is_noticed), "{run:?}");
    }
    folder.run("merge old").assert_ends(3, "nqueens count 23 --plan 1 --checkpoint old");
}
