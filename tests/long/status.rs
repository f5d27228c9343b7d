//! `nqueens status`.

use std::time::{Duration, SystemTime};

use nqueens::long::Shard;
use nqueens::{Options, Plan};
use serde_json::json;

use crate::{FIXTURE, Folder, forged, made_up, record};

#[test]
fn a_thousand_shards_fit_a_screen() {
    let (folder, plan) = (Folder::new(), Plan::new(22).unwrap());
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    // Ten shards are done, twenty stopped a day ago, thirty have just started, and the rest have no journal.
    let names: Vec<_> = (0..60).map(|index| index.to_string()).collect();
    for (index, name) in (0..).zip(&names) {
        let mut units = plan.shard_units(Shard::new(index, 1000).unwrap(), &Options::new()).unwrap();
        let (kept, time) = match index {
            0..10 => (usize::MAX, now - 100 * u64::from(index)),
            10..30 => (1, now - 86_400),
            _ => (0, now),
        };
        units.truncate(kept);
        let text = made_up(&plan, units, |_| format!("subtotal=0 time={time} microseconds=1000000"));
        folder.write(name, text + &record(&format!("shard n=22 shard={index}/1000 time={time}")) + "unit n=");
    }
    let status = format!("status {}", names.join(" "));
    let run = folder.run(&status);
    assert!(run.status == Some(0) && run.out.lines().chain(run.err.lines()).count() <= 20, "{run:?}");
    assert!(run.out.lines().all(|line| line.len() <= 80), "{run:?}");
    for part in [
        "990 of 1000 shards",
        "running:       30 (shard 30, 31,",
        "silent:        20, for 24 hours or more (shard 10, 11,",
        "not started:   940 (shard 60,",
        "core-hours",
        "at that rate",
    ] {
        assert!(run.out.contains(part), "{part}: {}", run.out);
    }

    let value = &folder.run(&format!("{status} --json --silent-after 2d")).json()["plans"][0];
    let figure = |name: &str| value[name].as_f64().unwrap();
    assert_eq!(figure("core_seconds"), figure("recorded"));
    assert!((figure("done") + figure("seconds_left") * figure("done_per_second") - 1.0).abs() < 1e-6);
    assert_eq!(
        (&value["unfinished"][0]["shard"], &value["unfinished"][0]["activity"]),
        (&json!("10/1000"), &json!("running"))
    );
    assert_eq!((value["unfinished"].as_array().unwrap().len(), &value["complete"]), (990, &json!(false)));
}

#[test]
fn old_and_new_records_mix_and_a_copy_is_no_second_count() {
    let folder = Folder::new();
    folder.write("old", FIXTURE);
    let again = folder.run("count 10 --shard 0/2 --checkpoint new");
    assert_eq!((again.status, folder.read("new").matches(" microseconds=").count()), (Some(0), 5));
    let start: String = FIXTURE.split_inclusive('\n').take(3).collect();
    folder.write("gpu", forged(&start, "device=cpu_portable", "microseconds=2500000 device=card"));
    let status = |journals: &str| folder.run(&format!("status {journals} --json")).json()["plans"][0].clone();
    assert_eq!(
        (&status("old old")["counted_twice"], &status("old old")["untimed_records"]),
        (&json!(0), &json!(10))
    );
    assert_eq!((&status("old new")["counted_twice"], &status("old new")["done"]), (&json!(5), &json!(1.0)));
    assert_eq!(
        (&status("gpu")["device_seconds"], &status("gpu")["core_seconds"]),
        (&json!(2.5), &json!(0.0))
    );
    assert!(folder.run("status old").out.contains("100% of the work, in 10 of 10 units"));
}

#[test]
fn a_count_that_has_ended_no_unit_is_running_as_long_as_it_leaves_signs_of_life() {
    let folder = Folder::new();
    let long_ago = made_up(&Plan::with_version(30, 2).unwrap(), [0], |_| {
        "subtotal=0 time=1 microseconds=9000000000".into()
    });
    folder.write("j", long_ago);
    let status = || {
        let value = &folder.run("status j --json").json()["plans"][0];
        (value["unfinished"][0]["activity"].clone(), value["silent_after_seconds"].clone())
    };
    assert_eq!(status(), (json!("silent"), json!(18_000.0)));
    let mut count = folder.nqueens("count 30 --checkpoint j --threads 1 --quiet").spawn().unwrap();
    while !folder.read("j").contains(" alive=") && count.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    count.kill().and_then(|()| count.wait()).unwrap();
    assert_eq!(status(), (json!("running"), json!(900.0)));
}

#[test]
fn a_gpu_is_known_by_its_back_end_whatever_its_name() {
    let (folder, plan) = (Folder::new(), Plan::new(10).unwrap());
    folder.write("j", made_up(&plan, [0], |_| "subtotal=0 time=0 microseconds=1000000 backend=gpu".into()));
    assert!(folder.read("j").contains("device=cpu_"));
    assert_eq!(folder.run("status j --json").json()["plans"][0]["device_seconds"], 1.0);
}
