//! Compares the two back ends on parts of boards whose whole units would take hours without a GPU.

use std::io::Write;
use std::sync::OnceLock;

use super::{Outline, Requests, cpu, opencl};
use crate::plan::Strip;
use crate::runtime::Watch;
use crate::{Options, Plan};

fn on_device(strip: &Strip<'_>, options: &Options) -> Vec<u128> {
    let (sums, windows) = (OnceLock::new(), strip.windows.len());
    let requests = Requests {
        grid: strip.grid,
        outlines: &[Outline { queens: strip.queens, extent: strip.extent(), windows, nanos: 1.0 }],
        strip: &|_| Ok(strip.clone()),
        done: &|_, own, _, _| {
            sums.set(own.to_vec()).unwrap();
            Ok(())
        },
    };
    Watch::run(options, |poll| opencl::count(requests, options, poll)).unwrap();
    sums.into_inner().unwrap()
}

/// On a device that shares the host's memory, the low limits leave each level a few thousand slots. Lists then
/// outgrow their buffers, and the last case's roots are cut too.
#[test]
fn parts_of_the_largest_boards_are_the_same_on_a_device_even_in_tiny_buffers() {
    if let Err(cause) = opencl::devices() {
        assert!(std::env::var_os("NQUEENS_TEST_NO_SKIP").is_none(), "a test may not skip here");
        return writeln!(std::io::stderr(), "SKIPPED: {cause}").unwrap();
    }
    let mut random = fastrand::Rng::with_seed(1);
    let cases =
        [(26, 2, 7, 2), (29, 1, 8, 999), (30, 2, 8, 7), (31, 2, 8, 999), (32, 2, 9, 999), (26, 2, 9, 2)];
    for (size, version, queens, mebibytes) in cases {
        let plan = Plan::with_version(size, version).unwrap();
        let term = plan.term_units().find(|units| plan.queens(units.start)[0][0] == queens).unwrap();
        let units: Vec<u64> = ((term.start + term.end) / 2..).take(12).collect();
        let whole = plan.strip(plan.strips(&units).nth(1).unwrap()).unwrap();
        let [a, b, d] =
            whole.extent().map(|sets| random.choose_multiple(0..sets, if queens > size / 3 { 6 } else { 2 }));
        let strip = whole.part([&a, &b, &d]).unwrap();
        let expected = Watch::run(&Options::new(), |poll| cpu::sums_of(strip.clone(), poll)).unwrap();
        assert!(expected.iter().any(|&sum| sum > 0), "n = {size} tests little");
        let options = Options::new().device(0).memory_limit(mebibytes << 20);
        assert_eq!(on_device(&strip, &options), expected, "n = {size}");
    }
}
