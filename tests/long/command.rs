//! The subcommands and flags.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::known_total;
use crate::{FIXTURE, Folder, forged};

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn assert_total(&self, n: u32) {
        assert_eq!((self.status, &self.out), (Some(0), &format!("{}\n", known_total(n))), "{self:?}");
    }

    #[track_caller]
    pub fn assert_ends(&self, status: i32, remark: &str) {
        assert!(
            self.status == Some(status) && self.out.is_empty() && self.err.contains(remark),
            "{remark}: {self:?}"
        );
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Folder {
    pub fn nqueens(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.nqueens(arguments))
    }

    /// Runs a script that finds the command on its `PATH`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let programs = std::path::Path::new(env!("CARGO_BIN_EXE_nqueens")).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        Run::of(Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(self.0.path()))
    }
}

#[test]
fn a_shard_does_not_look_like_a_total() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("count 8 --shard 0/1").out,
        "shard 0/1 of n = 8 is done: subtotal 92 (not the total)\n"
    );
    assert_eq!(
        folder.run("count 8 --shard 0/1 --json").json(),
        json!({"n": 8, "shard": "0/1", "subtotal": "92"})
    );
}

#[test]
fn a_torn_record_gets_a_notice() {
    let folder = Folder::new();
    folder.write("j", &FIXTURE[..FIXTURE.len() - 20]);
    folder.run("merge j").assert_ends(3, "j: dropped a torn last record, on line 13");
    let run = folder.run("count 10 --checkpoint j");
    run.assert_total(10);
    assert!(run.err.contains("j: dropped a torn last record") && run.err.contains("resuming"), "{run:?}");
    assert_eq!(folder.run("count 10 --checkpoint j --fundamental -q").out, "92\n");
    assert_eq!(
        folder.run("merge j --json").json(),
        json!({"n": 10, "complete": true, "count": "724", "plans": [1]})
    );
    assert_eq!(folder.run("merge j --fundamental").out, "92\n");
    assert_eq!(folder.run("merge j --fundamental --json").json()["half_turn"], "12");
}

#[test]
#[cfg(unix)]
fn what_merge_says_to_run_completes_the_count() {
    let folder = Folder::new();
    folder.shell(
        "nqueens count 14 --shard 0/3 --checkpoint 1.journal; nqueens count 14 --shard 2/3 --checkpoint j",
    );
    folder.write("it's 2.journal", folder.read("j").split_inclusive('\n').take(5).collect::<String>());

    let run = folder.shell("nqueens merge *.journal");
    run.assert_ends(3, "no total: n = 14 lacks");
    let commands: Vec<_> = run.err.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let value = folder.shell("nqueens merge *.journal --json").json();
    assert_eq!(
        (&value["run"], &value["complete"], &value["count"]),
        (&json!(commands), &json!(false), &Value::Null)
    );
    assert_eq!(commands[0], "nqueens count 14 --shard 1/3 --checkpoint 1-of-3.journal");
    folder.shell(&commands.join("\n"));
    folder.shell("nqueens merge *.journal").assert_total(14);
    assert!(crate::unit_lines(&folder.read("it's 2.journal")) == crate::unit_lines(&folder.read("j")));
}

#[test]
#[cfg(unix)]
fn a_faulty_machine_is_found_and_its_work_redone() {
    let folder = Folder::new();
    let spoil = |line: &str| match line.contains("number=4 ") {
        true => forged(&forged(line, "subtotal=", "subtotal=1"), "node1", "node12"),
        false => line.into(),
    };
    folder.write("17.journal", FIXTURE.split_inclusive('\n').map(spoil).collect::<String>());
    folder.write("good", FIXTURE);

    folder.run("merge good 17.journal").assert_ends(1, "unit 4 has two subtotals");
    folder.run("merge 17.journal").assert_ends(1, "add up to 824");
    folder.run("merge 17.journal --fundamental").assert_ends(1, "add up to 824");
    assert!(folder.run("merge 17.journal --sources").out.contains("1\thost=node12 device=cpu_portable"));
    assert_eq!(folder.run("merge 17.journal --sources --json").json()["sources"][0]["records"], 9);
    assert_eq!(folder.run("verify 17.journal --source host=node1").status, Some(0));
    folder.run("verify 17.journal --source host=node12").assert_ends(1, "unit 4 recounts to");
    let run = folder.run("verify 17.journal --unit 3,4 --json");
    assert_eq!(
        (run.status, &run.json()["passed"], &run.json()["confirmed"][0]["unit"]),
        (Some(1), &json!(false), &json!(3))
    );

    folder.shell(&documented("sed -i"));
    folder.run("merge 17.journal").assert_ends(3, "lacks 1 of its 10 units: 4\n");
    folder.run("count 10 --checkpoint 17.journal").assert_total(10);
}

/// The line of the guide that starts so.
#[cfg(unix)]
pub fn documented(start: &str) -> String {
    let mut lines = include_str!("../../docs/long-counts.md").lines().map(str::trim);
    lines.find(|line| line.starts_with(start)).unwrap().into()
}

#[test]
fn verify_prints_the_seed_that_repeats_it() {
    let folder = Folder::new();
    folder.write("j", FIXTURE);
    let run = folder.run("verify j --sample 3");
    let (_, seed) =
        run.out.trim().split_once("verified 3 of 10 recorded units of n = 10, with --seed ").unwrap();
    assert_eq!((run.status, run.out.matches("confirmed").count()), (Some(0), 3));
    assert_eq!(folder.run(&format!("verify j --sample 3 --seed {seed}")).out, run.out);

    let run = folder.run("verify j --sample 2 --by-subtotal --seed-from-records");
    let (_, flags) = run.out.trim().split_once(", with ").unwrap();
    assert_eq!(folder.run(&format!("verify j --sample 2 {flags}")).out, run.out);
    assert_eq!(flags, format!("--by-subtotal --seed {}", crate::ledger(&[folder.path("j")]).unwrap().seed()));
    assert!(folder.run("verify j --unit 2,2,0").out.contains("covered 56.4% of the sum"));
}

#[test]
fn the_shards_of_an_audit_make_up_the_sample_that_is_listed() {
    let folder = Folder::new();
    folder.write("j", FIXTURE);
    let verify = |flags: &str| folder.run(&format!("verify j --sample 4 --seed 7 {flags}"));
    assert_eq!(verify("--list").out, "9\t0\n5\t48\n4\t68\n2\t232\n");
    assert_eq!(verify("--list --shard 1/3 --json").json()["sample"], json!([{"unit": 5, "subtotal": "48"}]));
    let mut all = String::new();
    for (index, units) in [2, 1, 1].into_iter().enumerate() {
        let run = verify(&format!("--shard {index}/3 --checkpoint {index}.audit"));
        assert!(
            run.out.contains(&format!("verified {units} of 10 recorded units of n = 10, in shard {index}/3"))
        );
        all += &folder.read(&format!("{index}.audit"));
    }
    folder.write("all.audit", &all);
    assert_eq!(verify("--checkpoint all.audit").out, verify("-q").out);
    assert_eq!(folder.read("all.audit"), all);
}

#[test]
fn estimate_reports_time_memory_and_units() {
    let folder = Folder::new();
    let report = folder.run("estimate 10 --threads 1 --plan 1").out;
    assert!(
        [" on 1 thread\n", "core-hours, likely ", "memory: ", "shards:        1,", "units:         10,"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
    let value = folder.run("estimate 10 --json --plan 1").json();
    assert!(value["seconds"].as_f64().unwrap() > 0.0 && value["units"] == 10, "{value}");

    let value = folder.run("estimate 18 --json --threads 3 --time-limit 60").json();
    let (work, range) = (value["worker_seconds"].as_f64(), &value["worker_seconds_range"]);
    assert!(
        range[0].as_f64() <= work && work <= range[1].as_f64() && range[0].as_f64() > Some(0.0),
        "{value}"
    );
    assert!(
        value["plan"] == nqueens::Plan::fastest_version(18) && value["full_speed_memory_bytes"].is_u64(),
        "{value}"
    );
}

#[test]
fn bad_usage_is_named_and_leaves_no_file() {
    let folder = Folder::new();
    folder.write("j", FIXTURE);
    for (arguments, cause) in [
        ("count 8..9 --checkpoint new", "not a range"),
        ("count 8 --queen 0,0 --checkpoint new", "plain boards"),
        ("count 8 --queen 0,0 --shard 0/2", "plain boards"),
        ("count 8 --method scan --checkpoint new", "default method"),
        ("count 8 --shard 2/2 --checkpoint new", "count from 0"),
        ("count 8 --shard 0/2 --fundamental", "cannot be used with"),
        ("count 33 --checkpoint new", "n = 32"),
        ("count 11 --checkpoint j", "j is a journal of n = 10"),
        ("estimate 33", "n = 32"),
        ("merge new", "cannot open new"),
        ("count 30..34", "n = 33 is past"),
        ("count 8 --plan 9 --checkpoint new", "no plan 9"),
        ("count 8 --plan 0", "--plan"),
        ("count 8 --plan 1 --queen 0,0", "plain boards"),
        ("merge j --plan 2", "no journal follows plan 2"),
        ("status new", "cannot open new"),
        ("verify j --seed 1 --seed-from-records", "cannot be used with"),
        ("verify j --sample 0", "a sample is a whole number of units, 1 or more"),
        ("verify j --unit 10", "no journal has unit 10"),
        ("verify j --source host=nobody", "no record has host=nobody"),
        ("verify j --shard 0/2", "--seed-from-records"),
        ("verify j --checkpoint new", "--seed-from-records"),
        ("verify j --seed 1 --checkpoint j", "a checkpoint of its own"),
        ("verify j --backend gpu", "not on a GPU"),
    ] {
        folder.run(arguments).assert_ends(2, cause);
    }
    assert!(!folder.path("new").exists());
}
