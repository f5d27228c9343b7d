//! Estimates. Their accuracy is a matter for `benches/long.rs`.

use std::ops::ControlFlow;
use std::time::Duration;

use nqueens::{Error, Method, Options, Plan, Stop};

use crate::{Folder, assert_fails};

#[test]
fn the_smallest_boards_have_estimates_which_write_no_journal() {
    let folder = Folder::new();
    for n in [0, 1, 2, 3, 10] {
        let plan = Plan::new(n).unwrap();
        let estimate = plan.estimate(&folder.options("j").threads(1)).unwrap();
        assert_eq!((estimate.workers, estimate.shards, estimate.is_rough), (1, 1, false));
        assert_eq!(estimate.core_time, estimate.time);
        assert!(estimate.longest_unit <= estimate.time);
    }
    assert!(!folder.path("j").exists());
}

#[test]
fn a_longer_count_is_sampled_within_the_options() {
    let plan = Plan::new(19).unwrap();
    let estimate = plan.estimate(&Options::new().threads(2).memory_limit(32 << 20)).unwrap();
    assert!(estimate.sampled_units > 0 && estimate.longest_unit < estimate.time, "{estimate:?}");
    assert!(estimate.workers <= 2 && (1..=32 << 20).contains(&estimate.memory.unwrap()), "{estimate:?}");
    assert_fails(plan.estimate(&Options::new().method(Method::Scan)), Error::Unsupported, "scan");
    assert_fails(plan.estimate(&Options::new().memory_limit(1)), Error::OutOfMemory, "memory limit");
}

#[test]
fn more_threads_than_the_machine_has_stand_for_a_larger_machine() {
    let options = Options::new().threads(64).time_limit(Duration::from_secs(4));
    let estimate = Plan::with_version(22, 2).unwrap().estimate(&options).unwrap();
    assert_eq!(estimate.workers, 64);
    assert!((estimate.core_time.div_duration_f64(estimate.time) - 64.0).abs() < 0.01, "{estimate:?}");
    assert!(
        estimate.range[0] <= estimate.core_time && estimate.core_time <= estimate.range[1],
        "{estimate:?}"
    );
    assert!(estimate.memory <= estimate.full_speed_memory, "{estimate:?}");
}

#[test]
fn an_estimate_can_be_stopped() {
    let plan = Plan::new(26).unwrap();
    let brief = Options::new().time_limit(Duration::from_micros(400));
    assert_eq!(plan.estimate(&brief), Err(Error::Stopped(Stop::TimeLimit)));
    let unwilling = Options::new().progress(|_| ControlFlow::Break(()));
    assert_eq!(plan.estimate(&unwilling), Err(Error::Stopped(Stop::Cancelled)));
}
