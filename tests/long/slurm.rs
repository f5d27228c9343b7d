//! The Slurm scripts against mock commands, for what `slurm.sh` cannot make a real Slurm do.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::command::Run;
use crate::{FIXTURE, Folder};

const TASK: &str = "SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0";

impl Folder {
    /// A command that adds its arguments to `NAME.calls`, and then runs `body`.
    fn mock(&self, name: &str, body: &str) {
        let path = self.write(name, format!("#!/bin/sh\necho \"$*\" >>{name}.calls\n{body}\n"));
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }

    fn calls(&self, name: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.path(&format!("{name}.calls"))).unwrap_or_default();
        calls.lines().map(Into::into).collect()
    }

    fn script(&self, variables: &str, script: &str) -> Run {
        let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/cluster");
        self.shell(&format!("PATH=$PWD:$PATH {variables} bash '{scripts}'/{script}"))
    }
}

#[test]
fn the_merge_gets_the_users_options_and_the_arrays_cluster() {
    let folder = Folder::new();
    folder.mock("sbatch", "echo '41;far'");
    let options = "-A q30 --array 0-3%2 -M near,far --hold -a0-3 --export=NONE";
    let run = folder.script("NQUEENS_COUNT_FLAGS='--backend gpu'", &format!("submit.sh 12 4 run {options}"));
    assert_eq!((run.status, run.out.as_str()), (Some(0), "shards: job 41\nmerge: job 41\n"), "{run:?}");
    let [shards, merge] = &folder.calls("sbatch")[..] else { panic!() };
    assert!(shards.contains(options) && shards.ends_with("/nqueens --backend gpu --plan 2"), "{shards}");
    let forwarded = "/run -A q30 -M near,far --export=NONE --clusters=far --dependency=afterany:41 ";
    assert!(merge.contains(forwarded) && merge.ends_with("/nqueens"), "{merge}");
}

#[test]
fn a_refused_merge_does_not_hide_the_array() {
    let folder = Folder::new();
    folder.mock("sbatch", "case $* in *merge.sbatch*) exit 1;; esac; echo 41");
    let run = folder.script("", "submit.sh 12 4 run");
    assert!(
        run.status == Some(1) && run.out == "shards: job 41\n" && run.err.contains("merge is not"),
        "{run:?}"
    );
}

#[test]
fn a_folder_keeps_its_plan() {
    let folder = Folder::new();
    folder.mock("sbatch", "echo 41");
    let flags = |variables| {
        let run = folder.script(variables, "submit.sh 10 2 .");
        let calls = folder.calls("sbatch");
        (run.status == Some(0)).then(|| calls[calls.len() - 2].rsplit_once("/nqueens").unwrap().1.to_owned())
    };
    assert_eq!(flags("NQUEENS_COUNT_FLAGS=--plan=1").unwrap(), " --plan=1");
    folder.write("0.journal", FIXTURE);
    assert_eq!(flags("").unwrap(), "");
    folder.write("1.journal", FIXTURE.replace("plan=1", "plan=2"));
    assert_eq!(flags(""), None);
    folder.write("0.journal", "");
    assert_eq!(flags("").unwrap(), " --plan 2");
}

#[test]
fn a_killed_count_is_requeued_unless_slurm_is_ending_it() {
    let flaky = "[ $(wc -l <squeue.calls) = 2 ] && echo RUNNING";
    let filtered = "[ -n \"$SQUEUE_PARTITION$SLURM_CLUSTERS\" ] || echo RUNNING";
    for (squeue, requeues) in [(flaky, 1), (filtered, 1), ("exit 1", 1), ("echo COMPLETING", 0)] {
        let folder = Folder::new();
        for (name, body) in [("squeue", squeue), ("scontrol", ""), ("sleep", ""), ("count", "kill -9 $$")] {
            folder.mock(name, body);
        }
        let run =
            folder.script(&format!("{TASK} SQUEUE_PARTITION=a SLURM_CLUSTERS=b"), "shard.sbatch 10 2 count");
        assert_eq!(
            (run.status, folder.calls("scontrol")),
            (Some(137), vec!["requeue 7_0".into(); requeues]),
            "{squeue}"
        );
    }
}

#[test]
fn a_task_waits_for_a_lock_and_is_requeued_if_it_stays() {
    let folder = Folder::new();
    folder.mock("squeue", "echo RUNNING");
    folder.mock("scontrol", "");
    let lock = File::create(folder.path("0.journal")).unwrap();
    lock.lock().unwrap();
    let run = folder.script(&format!("{TASK} NQUEENS_LOCK_SECONDS=0.05"), "shard.sbatch 10 2");
    assert_eq!((run.status, folder.calls("scontrol").len()), (Some(75), 1), "{run:?}");

    let run = std::thread::scope(|scope| {
        let task =
            scope.spawn(|| folder.script(&format!("{TASK} NQUEENS_COUNT_FLAGS=--json"), "shard.sbatch 10 2"));
        std::thread::sleep(std::time::Duration::from_millis(300));
        lock.unlock().unwrap();
        task.join().unwrap()
    });
    assert_eq!((run.status, &run.json()["subtotal"]), (Some(0), &"360".into()), "{run:?}");
}

#[test]
fn a_folder_may_start_with_a_dash() {
    let folder = Folder::new();
    folder.mock("sbatch", "echo 41");
    assert_eq!(folder.script("", "submit.sh 12 4 -run").status, Some(0));
    assert!(folder.path("-run").is_dir() && folder.calls("sbatch")[0].contains("/-run --array"));
}

#[test]
fn a_task_of_an_audit_takes_its_part_of_the_records_sample() {
    let folder = Folder::new();
    folder.write("0.journal", FIXTURE);
    let run = folder.script(&format!("{TASK} SLURM_JOB_NAME=even"), "verify.sbatch 2 --sample 6");
    let direct = folder.run("verify 0.journal --sample 6 --seed-from-records --shard 0/2");
    assert_eq!((run.status, run.out), (Some(0), direct.out));
    assert_eq!(crate::unit_lines(&folder.read("even-0.audit")), 3);
    let seeded = folder.script(&format!("{TASK} SLURM_JOB_NAME=own"), "verify.sbatch 2 --seed 7");
    assert!(seeded.out.ends_with("--seed 7\n"), "{seeded:?}");
}
