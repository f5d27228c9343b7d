//! A short comparison with the CPU, which a device must pass before its sums go into a journal.

use std::sync::OnceLock;

use super::device::Found;
use super::feeder::Feeder;
use crate::plan::Strip;
use crate::runtime::Poll;
use crate::split::cpu;
use crate::split::request::{Outline, Requests};
use crate::{Error, Options, Plan, Result};

/// Large enough for keys of three queens and for several blocks, and small enough to take a moment.
const SIZE: u32 = 20;
/// The windows and the sets A that are taken of a strip in each of the first two terms.
const TAKEN: usize = 3;

pub(super) fn compare_with_cpu(feeder: &mut Feeder<'_>, found: &Found, poll: Poll<'_>) -> Result<()> {
    let plan = Plan::with_version(SIZE, 2)?;
    for term in plan.term_units().take(2) {
        let whole = plan.strip(&term.take(TAKEN).collect::<Vec<_>>())?;
        let [a, b, d] = whole.extent().map(|sets| (0..sets).collect::<Vec<_>>());
        let strip = whole.part([&a[a.len() / 2..][..TAKEN], &b, &d])?;
        if on_cpu(&strip, poll)? != feeder.sums(strip)? {
            return Err(Error::Device(format!(
                "{} disagrees with the CPU on a part of n = {SIZE}, so none of its work is recorded",
                found.label()
            )));
        }
    }
    Ok(())
}

fn on_cpu(strip: &Strip<'_>, poll: Poll<'_>) -> Result<Vec<u128>> {
    let (sums, windows) = (OnceLock::new(), strip.windows.len());
    let requests = Requests {
        grid: strip.grid,
        outlines: &[Outline { queens: strip.queens, extent: strip.extent(), windows, nanos: 1.0 }],
        strip: &|_| Ok(strip.clone()),
        done: &|_, own, _, _| {
            sums.get_or_init(|| own.to_vec());
            Ok(())
        },
    };
    cpu::count(requests, &Options::new().threads(1), poll.part(0.0, 0.0))?;
    Ok(sums.into_inner().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::runtime::Watch;
    use crate::split::opencl::device::chosen;

    /// Whole units of these would take hours without a GPU.
    #[test]
    fn parts_of_the_largest_boards_are_those_of_the_cpu() {
        let Ok(devices) = chosen(&Options::new().device(0)) else {
            assert!(std::env::var_os("NQUEENS_TEST_NO_SKIP").is_none(), "a test may not skip here");
            return writeln!(std::io::stderr(), "SKIPPED: there is no OpenCL device").unwrap();
        };
        let (watch, mut random) = (Watch::new(&Options::new()), fastrand::Rng::with_seed(1));
        let compare = |feeder: &mut Feeder<'_>| {
            for (size, version) in [(26, 2), (29, 1), (30, 2), (31, 2), (32, 2)] {
                let plan = Plan::with_version(size, version)?;
                let term = plan.term_units().find(|units| plan.queens(units.start)[0][0] == size / 4 + 1);
                let term = term.unwrap();
                let first = (term.start + term.end) / 2;
                let units: Vec<u64> = (first..first + 12).collect();
                let whole = plan.strip(plan.strips(&units).nth(1).unwrap())?;
                let [a, b, d] = whole.extent().map(|sets| random.choose_multiple(0..sets, 2));
                let strip = whole.part([&a, &b, &d]).unwrap();
                let expected = on_cpu(&strip, watch.worker())?;
                assert!(expected.iter().any(|&sum| sum > 0), "n = {size} tests little");
                assert_eq!(feeder.sums(strip)?, expected, "n = {size}");
            }
            Ok(())
        };
        Feeder::run(&devices[0], 1e9, watch.worker(), compare).unwrap();
    }
}
